// The guide's two examples, in a project that has the packed package and its own Playwright.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { build } from "rolldown";
import manifest from "../package.json" with { type: "json" };
import { executablePath } from "../playwright.config.ts";
import { test } from "./support/browser.ts";
import { mouse } from "./support/drag.ts";
import { Project } from "./support/project.ts";
import { fling } from "./support/tape.ts";

const [RECORD = "", TEST = ""] = [...readFileSync("../docs/web-testing.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(
  ([, code]) => code,
);
const CONFIG = {
  use: { baseURL: "file:///", launchOptions: { executablePath, args: ["--disable-gpu"] } },
  timeout: 120_000,
  expect: { timeout: 60_000 },
};

/** The card swings for long enough to be in flight at any tick. */
const main = (stiffness: number): string => `import { createWorld } from "wobble-physics";
  window.body = createWorld().body({ views: ["card"], anchor: { to: "layout", spring: { stiffness: ${stiffness}, damping: 0.2 } } });
  body.draggable();
  body.impulse(300, 0);
  body.world.onFrame(() => (window.frameCount = (window.frameCount ?? 0) + 1));`;

test("the guide's test passes, fails for a changed spring, and passes again once its golden is updated", async ({
  page,
}) => {
  test.setTimeout(600_000);
  const project = new Project(`@playwright/test@${manifest.devDependencies["@playwright/test"]}`);
  const buildPage = (source: string): Promise<unknown> => {
    project.write({ "main.js": source });
    return build({
      input: project.path("main.js"),
      output: { file: project.path("bundle.js"), format: "iife" },
      logLevel: "silent",
    });
  };
  const runTests = (...flags: string[]): string =>
    project.run("node", "node_modules/@playwright/test/cli.js", "test", ...flags);
  project.write({
    "index.html":
      '<!doctype html><div id="card" style="margin:200px;width:80px;height:80px;background:teal"></div><script src="bundle.js"></script>',
    "playwright.config.js": `module.exports = ${JSON.stringify(CONFIG)};`,
    "card.spec.js": TEST,
  });
  await buildPage(RECORD + main(180));
  await page.goto(`file://${project.path("index.html")}`);
  await fling(page, await mouse(page), [248, 240], [150, -60]);
  await expect.poll(() => page.evaluate("frameCount")).toBeGreaterThan(200);
  const saved: Promise<void>[] = [];
  page.on("download", (download) => void saved.push(download.saveAs(project.path(download.suggestedFilename()))));
  await page.evaluate("saveRecording()");
  await expect.poll(() => saved.length).toBe(2);
  await Promise.all(saved);
  await page.close();
  const tape = readFileSync(project.path("throw.ops"), "utf8");
  const snapshots = (): string[] =>
    readdirSync(project.path("card.spec.js-snapshots"))
      .map((name) => name.split(".")[1]!)
      .sort();

  await buildPage(main(180));
  expect(runTests("--update-snapshots")).toContain("1 passed");
  expect(snapshots()).toEqual(["png"]);

  await buildPage(main(240));
  expect(() => runTests()).toThrow(
    /another command came first, at tick 1, for #card\s+recorded: body body1 … stiffness=180 …\s+replayed: body body1 … stiffness=240 …/,
  );
  expect(runTests("--update-snapshots")).toContain("1 passed");
  expect(snapshots()).toEqual(["hashes", "ops", "png"]);
  expect(runTests()).toContain("1 passed");
  expect(readFileSync(project.path("throw.ops"), "utf8")).toBe(tape);

  // The replays that need no golden must leave that of the stiff page alone, though their files have its name.
  const hashes = readFileSync(project.path("throw.hashes"), "utf8");
  project.write({
    "stiff.html": readFileSync(project.path("index.html"), "utf8").replace("bundle.js", "stiff.js"),
    "stiff.js": readFileSync(project.path("bundle.js"), "utf8"),
    "mobile/throw.ops": tape,
    "mobile/throw.hashes": hashes,
    "names.spec.js": `import { test } from "wobble-physics/playwright";
      const url = ${JSON.stringify(`file://${project.path("stiff.html")}`)};
      test("one", async ({ context, replay }) => {
        await replay("throw.ops", { url });
        await replay("mobile/throw.ops", { page: await context.newPage() });
      });
      test("two", ({ replay }) => replay("throw.ops"));`,
  });
  await buildPage(main(180));
  expect(runTests("names", "--update-snapshots")).toContain("2 passed");
  expect(readdirSync(project.path("names.spec.js-snapshots"))).toHaveLength(2);
  expect(runTests("names")).toContain("2 passed");
  project.remove();
});

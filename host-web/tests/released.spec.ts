// Programs that were written against the first release still work with today's packed package.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { expect, type Page } from "@playwright/test";
import { centreOf, test } from "./support/browser.ts";
import { runFor, stopTime } from "./support/clock.ts";

const ENTRIES = ["wobble-physics", "wobble-physics/solid", "wobble-physics/text"];
/** An example reads `offsetWidth` from what this selector finds, and the DOM's types cannot know that it may. */
const DOM_TYPES = 'interface ParentNode { querySelectorAll(selectors: ".card"): NodeListOf<HTMLElement> }';

/** A temporary npm project that holds the released programs, with the packed package installed. */
let project: string;

function run(program: string, ...args: string[]): string {
  // Playwright forces colour on, and Node would then colour the numbers that it prints.
  const env = { ...process.env, FORCE_COLOR: "0" };
  return execFileSync(program, args, { cwd: project, env, encoding: "utf8" }).trim();
}

test.beforeAll(() => {
  project = realpathSync(mkdtempSync(join(tmpdir(), "wobble-released-")));
  const programs = readFileSync("tests/samples/release-0.1.0.md", "utf8");
  for (const [, name = "", code = ""] of programs.matchAll(/^## (\S+).*?```\w+\n(.*?)```/gms)) {
    writeFileSync(join(project, name), code);
  }
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const tarball = run("npm", "pack", "--silent", "--ignore-scripts", resolve("."));
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);
});

test.afterAll(() => rmSync(project, { recursive: true }));

/** Opens a page that runs `program`. An import map leads to the files that the package's `exports` name. */
async function openProgram(page: Page, program: string, markup: string): Promise<void> {
  const require = createRequire(join(project, "package.json"));
  const urls = ENTRIES.map((entry) => [entry, `./${relative(project, require.resolve(entry))}`] as const);
  const body = `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify({ imports: Object.fromEntries(urls) })}</script>
    <script type="module" src="${program}"></script><body style="margin:0">${markup}`;
  await page.route("**/released/**", (route) => {
    const file = route.request().url().split("/released/")[1];
    return route.fulfill(file ? { path: join(project, file) } : { body, contentType: "text/html" });
  });
  await stopTime(page);
  await page.goto("released/");
  await page.locator("[style*=touch-action]").first().waitFor({ state: "attached" });
  await runFor(page, 0.05);
}

/** An element with a fixed place and size. */
const box = (id: string, inset: string): string => `<div id="${id}" style="position:fixed;inset:${inset}"></div>`;

test("the released programs and names pass a strict type check", () => {
  writeFileSync(join(project, "dom.d.ts"), DOM_TYPES);
  for (const example of ["letters", "basket", "cards", "node"]) {
    const code = readFileSync(join(project, `${example}.js`), "utf8");
    // In TypeScript, options that are kept in a variable need `as const` to keep their exact type.
    writeFileSync(join(project, `${example}.ts`), code.replace(/(const \w+ = \{.*\});/g, "$1 as const;"));
  }
  const files = readdirSync(project).filter((file) => file.endsWith(".ts"));
  expect(files).toEqual(expect.arrayContaining(["contract-names.ts", "solid-names.ts"]));
  const options = ["--noEmit", "--strict", "--module", "nodenext"];
  const tsc = spawnSync("node", [resolve("node_modules/typescript/bin/tsc"), ...options, ...files], { cwd: project });
  expect(tsc.stdout.toString()).toBe("");
  expect(tsc.status).toBe(0);
});

test("the released Node example prints the ball's speed", () => {
  expect(run("node", "node.js")).toBe("980");
});

test("the released headline's letter follows a drag and springs home", async ({ page }) => {
  await openProgram(page, "letters.js", "<h1>Wobble</h1>");
  const letter = page.locator("h1 [style*=transform]").first();
  const height = async (): Promise<number> => (await centreOf(letter))[1];
  await page.mouse.move(...(await centreOf(letter)));
  await page.mouse.down();
  await page.mouse.move(200, 400);
  await runFor(page, 0.2);
  expect(await height()).toBeGreaterThan(350);
  await page.mouse.up();
  await runFor(page, 1.5);
  expect(await height()).toBeLessThan(60);
});

test("the released ball falls through the basket and stays on the shelf", async ({ page }) => {
  const ball = '<div id="ball" style="width:40px;height:40px"></div>';
  await openProgram(page, "basket.js", ball + box("basket", "100px 600px 400px 0") + box("shelf", "300px 0 250px"));
  await runFor(page, 4);
  await expect(page).toHaveTitle("Goal!");
  expect((await centreOf(page.locator("#ball")))[1]).toBeCloseTo(300 - 20, 0);
});

test("the released cards stack, and the sign hangs on its rope", async ({ page }) => {
  const cards = '<div class="card" style="width:80px;height:40px;margin:30px"></div>'.repeat(2);
  const sign = '<div id="sign" style="width:120px;height:40px"></div>';
  const room = box("floor", "400px 0 0") + box("left-wall", "0 795px 0 0") + box("right-wall", "0 0 0 795px");
  await openProgram(page, "cards.js", cards + sign + room);
  const heights = async (): Promise<number[]> => {
    const bodies = await page.locator(".card, #sign").all();
    return Promise.all(bodies.map(async (body) => Math.round((await centreOf(body))[1])));
  };
  await runFor(page, 3);
  expect(await heights()).toEqual([340, 380, 120]);
});

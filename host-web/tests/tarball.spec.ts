import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type * as Vite from "vite";
import { version } from "vite";
import { centreOf, test } from "./support/browser.ts";
import { runFor, stopTime } from "./support/clock.ts";

const firstExample = (page: string): string => /```js\n(.*?)```/s.exec(readFileSync(page, "utf8"))![1]!;

test("the tarball, in an empty Vite project, runs the manual's first example", async ({ page, log }) => {
  const example = firstExample("../docs/web.md");
  expect(firstExample("README.md")).toBe(example);
  expect(example.split("\n").filter(Boolean).length).toBeLessThanOrEqual(10);

  const root = mkdtempSync(join(tmpdir(), "wobble-vite-"));
  const run = (command: string, cwd = root): string => execSync(command, { cwd, encoding: "utf8" }).trim();
  const tarball = run(`npm pack --silent --ignore-scripts --pack-destination "${root}"`, ".");
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  writeFileSync(join(root, "main.js"), example);
  writeFileSync(
    join(root, "index.html"),
    '<link rel="icon" href="data:,"><h1>Wobble</h1><script type="module" src="main.js"></script>',
  );
  run(`npm install --silent --prefer-offline --no-audit ./${tarball} vite@${version}`);

  // The types are whole, for the strictest of users.
  writeFileSync(
    join(root, "typed.ts"),
    'import { createWorld } from "wobble-physics";\nexport const x: number = createWorld().body().x;',
  );
  run(`node "${process.cwd()}/node_modules/typescript/bin/tsc" --noEmit --strict --module nodenext typed.ts`);

  const vite = (await import(join(root, "node_modules/vite/dist/node/index.js"))) as typeof Vite;
  const options = { root, logLevel: "warn" } as const;
  await vite.build(options);
  await stopTime(page);
  for (const serve of [() => vite.preview(options), async () => (await vite.createServer(options)).listen()]) {
    const server = await serve();
    await page.goto(server.resolvedUrls!.local[0]!);
    const letter = page.locator("h1 [style*=touch-action]").first();
    await letter.waitFor();
    await runFor(page, 0.05);
    await page.mouse.move(...(await centreOf(letter)));
    await page.mouse.down();
    await page.mouse.move(300, 300);
    await runFor(page, 0.2);
    expect((await centreOf(letter))[1]).toBeGreaterThan(250);
    await page.mouse.up();
    await runFor(page, 1.5);
    expect((await centreOf(letter))[1]).toBeLessThan(60);
    await page.goto("about:blank");
    await server.close();
  }
  log.splice(0, Infinity, ...log.filter((line) => !line.startsWith("[vite] connect")));
  rmSync(root, { recursive: true });
});

// The packed package works with each tool's default settings.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, type Page } from "@playwright/test";
import type * as Vite from "vite";
import { version } from "vite";
import { centreOf, test } from "./support/browser.ts";
import { runFor, stopTime } from "./support/clock.ts";
import { Project } from "./support/project.ts";

const example = (page: string, language: string): string =>
  new RegExp("```" + language + "\n(.*?)```", "s").exec(readFileSync(page, "utf8"))![1]!;

const HEADLINE = example("../docs/web.md", "js");
/** Falls for a second, which gives a speed of 980. */
const FALL = `const ball = solid.createWorld().body({ shape: { circle: 10 }, linearDamping: 0 });
  solid.step(60);
  const speed = Math.round(ball.vy);`;
/** These pages name no character set, so the browser does not read their classic scripts as UTF-8. */
const HEAD = '<!doctype html><link rel="icon" href="data:,">';
const html = (script: string): string => `${HEAD}<h1>Wobble</h1><script ${script}></script>`;

let project: Project;

test.beforeAll(() => {
  const tools = [`vite8@npm:vite@${version}`, "vite5@npm:vite@5.4.21", "webpack@5.114.4", "esbuild@0.28.2"];
  project = new Project(...tools, "react@18.3.1", "react-dom@18.3.1", "@types/react@18");
  project.write({
    "main.js": `import * as solid from "wobble-physics/solid";\n${HEADLINE}\n${FALL}\ndocument.title = speed;`,
    "index.html": html('type="module" src="main.js"'),
  });
});

test.afterAll(() => project.remove());

test.beforeEach(({ page }) => stopTime(page));

async function expectDraggableHeadline(page: Page): Promise<void> {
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
}

async function expectMainToRun(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page).toHaveTitle("980");
  await expectDraggableHeadline(page);
}

/** A page that needs no server. */
function fileUrl(name: string, markup: string): string {
  project.write({ [name]: markup });
  return `file://${project.path(name)}`;
}

test("the README's example is the manual's first, and is short", () => {
  expect(example("README.md", "js")).toBe(HEADLINE);
  expect(HEADLINE.split("\n").filter(Boolean).length).toBeLessThanOrEqual(10);
});

for (const name of ["vite5", "vite8"]) {
  test(`${name}: the build and the dev server`, async ({ page, log }) => {
    const vite = (await import(project.path(`node_modules/${name}/dist/node/index.js`))) as typeof Vite;
    // The two versions must not share a cache. Both would remark on the size of a chunk that has both engines.
    const options = { root: project.root, cacheDir: `node_modules/.${name}`, logLevel: "error" } as const;
    await vite.build(options);
    for (const serve of [() => vite.preview(options), async () => (await vite.createServer(options)).listen()]) {
      const server = await serve();
      await expectMainToRun(page, server.resolvedUrls!.local[0]!);
      await page.goto("about:blank");
      await server.close();
    }
    log.splice(0, Infinity, ...log.filter((line) => !line.startsWith("[vite] connect")));
  });
}

test("webpack 5", async ({ page }) => {
  const build = `require("webpack")({ entry: "./main.js" }, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? stats.toString();
  })`;
  project.run("node", "--eval", build);
  await expectMainToRun(page, fileUrl("webpack.html", html('src="dist/main.js"')));
});

test("esbuild's default format", async ({ page }) => {
  project.run("node_modules/esbuild/bin/esbuild", "main.js", "--bundle", "--outfile=esbuild.js", "--log-level=warning");
  await expectMainToRun(page, fileUrl("esbuild.html", html('src="esbuild.js"')));
});

test("the manual's script tag, and the same with the solid solver", async ({ page }) => {
  const markup = HEAD + example("../docs/web-setup.md", "html");
  for (const [file, hasJoints] of [["wobble.global.js", false] as const, ["wobble-solid.global.js", true] as const]) {
    await page.goto(
      fileUrl("tag.html", markup.replace("wobble.global.js", `node_modules/wobble-physics/dist/${file}`)),
    );
    await expectDraggableHeadline(page);
    expect(await page.evaluate('"joint" in Wobble.createWorld()')).toBe(hasJoints);
  }
});

test("the scripts are ASCII, so no server's character set can damage them", () => {
  const folder = project.path("node_modules/wobble-physics/dist");
  const scripts = readdirSync(folder).filter((file) => file.endsWith(".js"));
  expect(scripts).toContain("wobble.global.js");
  for (const file of scripts) expect(readFileSync(`${folder}/${file}`, "utf8").match(/[^\t\n -~]/g), file).toBeNull();
});

test("require() works, whether or not Node can require an ES module", () => {
  for (const entry of ["wobble-physics", "wobble-physics/solid", "wobble-physics/soft"]) {
    const program = `const solid = require("${entry}"); ${FALL}
      console.log(speed, typeof require("wobble-physics/text").letters);`;
    expect(project.run("node", "--eval", program)).toBe("980 function");
    expect(project.run("node", "--no-experimental-require-module", "--eval", program)).toBe("980 function");
  }
});

test("a program that both imports and requires the package has one engine", () => {
  const program = 'import("wobble-physics").then(({ step }) => console.log(step === require("wobble-physics").step))';
  expect(project.run("node", "--eval", program)).toBe("true");
});

test("the React entry is for the client, and renders on a server with the project's own React 18", () => {
  const program = `const { createElement } = require("react");
    const { Body, World } = require("wobble-physics/react");
    const page = createElement(World, {}, createElement(Body, { as: "p", draggable: true }, "Hello"));
    console.log(require("react-dom/server").renderToStaticMarkup(page));`;
  for (const flags of [[], ["--no-experimental-require-module"]]) {
    expect(project.run("node", ...flags, "--eval", program)).toMatch(/<p.*>Hello<\/p>/);
    const entry = project.run("node", ...flags, "--print", 'require.resolve("wobble-physics/react")');
    expect(readFileSync(entry, "utf8")).toMatch(/^"use client";/);
  }
});

test("the wasm files are exported, and have no imports", () => {
  for (const file of ["contract.wasm", "solid.wasm"]) {
    const bytes = readFileSync(project.run("node", "--print", `require.resolve("wobble-physics/${file}")`));
    expect(WebAssembly.Module.imports(new WebAssembly.Module(bytes))).toEqual([]);
  }
});

test("the types are whole, for each way in which TypeScript finds a package", () => {
  const program = `import { createWorld, ready } from "wobble-physics";
    import { createWorld as createSolidWorld } from "wobble-physics/solid";
    import { letters } from "wobble-physics/text";
    export { Body } from "wobble-physics/react";
    export { createWorld as createSoftWorld } from "wobble-physics/soft";
    export { record } from "wobble-physics/tape";
    export { reorderable } from "wobble-physics/reorder";
    export { showOverlay } from "wobble-physics/overlay";
    export { restore, save } from "wobble-physics/snapshot";
    export const used: [number, number, Promise<boolean>, HTMLElement[]] =
      [createWorld().body().x, createSolidWorld().joints.length, ready(), letters("title")];`;
  project.write({ "typed.mts": program, "typed.cts": program, "typed.ts": program });
  // The tools' own types are in this project too, and are not under test.
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--skipDefaultLibCheck"];
  const check = (...args: string[]) =>
    project.run("node", ...tsc, "--typeRoots", "none", "--target", "es2022", ...args);
  expect(check("--module", "node16", "typed.mts", "typed.cts")).toBe("");
  expect(check("--module", "commonjs", "typed.ts")).toBe("");
});

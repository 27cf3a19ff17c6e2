import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, defineConfig, type OutputOptions, type Plugin, type RolldownOptions } from "rolldown";
import { encode } from "./src/wasm-text.ts";

/** ASCII, because a classic script is read in the character set of its page. */
const MINIFIED: OutputOptions = { minify: { codegen: { asciiOnly: true } }, comments: false };

/** Each entry is one whole file, so that a page loads nothing it does not use. */
const modules = (name: string): OutputOptions[] => [
  { ...MINIFIED, file: `dist/${name}.js`, sourcemap: true },
  { ...MINIFIED, file: `dist/cjs/${name}.js`, format: "cjs" },
];

const script = (name: string): OutputOptions => ({
  ...MINIFIED,
  file: `dist/${name}.global.js`,
  format: "iife",
  name: "Wobble",
});

/** The newest syntax that the oldest browsers in docs/web-setup.md can read. */
const target = "es2022";

/** The wasm builds of the engine, each of which has an inspector. */
const ENGINES = ["contract", "solid", "soft"];

const readWasm = (name: string): Buffer => readFileSync(`generated/${name}.wasm`);

/** An inspector shares its engine's memory, so it must know that very build. */
const buildOf = (name: string): string =>
  `${name}-${createHash("sha256").update(readWasm(name)).digest("hex").slice(0, 8)}`;

function withEngine(name: string): RolldownOptions {
  const EMBEDDED_WASM = JSON.stringify(encode(readWasm(name)));
  return { transform: { target, define: { EMBEDDED_WASM, ENGINE_BUILD: JSON.stringify(buildOf(name)) } } };
}

function withInspectors(): RolldownOptions {
  const inspectors = ENGINES.map((name) => [buildOf(name), encode(readWasm(`${name}-inspector`))] as const);
  return { transform: { target, define: { INSPECTORS: JSON.stringify(Object.fromEntries(inspectors)) } } };
}

/** The entries that work on whichever engines a page has, through src/inspector. */
const TOOLS = ["overlay", "snapshot", "tape"];

/** The entries that others build on, by their source. */
const SHARED = new Map([
  [resolve("src/index.ts"), "./index.js"],
  [resolve("src/inspector/index.ts"), "./inspector.js"],
  [resolve("src/reorder/index.ts"), "./reorder.js"],
  [resolve("src/text/index.ts"), "./text.js"],
]);

/** Makes an entry import those and not copy them, so that a page has one engine. */
const shareEntries: Plugin = {
  name: "share-entries",
  async resolveId(source, importer) {
    const id = (await this.resolve(source, importer))?.id ?? "";
    if (id === resolve("src/engine.ts")) this.error(`${importer} needs the engine: reach it through src/index.ts`);
    const shared = importer && SHARED.get(id);
    return shared ? { id: shared, external: "absolute" } : null;
  },
};

/** The fixture carries the script that it puts in a page, so the page need import nothing. */
async function withPlayer(): Promise<RolldownOptions> {
  const output: OutputOptions = { ...MINIFIED, format: "iife", name: "WobblePlayer" };
  const built = await build({ ...withInspectors(), input: "src/playwright/page/index.ts", output, write: false });
  return { transform: { target, define: { PLAYER_SCRIPT: JSON.stringify(built.output[0].code) } } };
}

const contract = withEngine("contract");
const solid = withEngine("solid");
const soft = withEngine("soft");

export default defineConfig([
  { ...contract, input: "src/index.ts", output: modules("index") },
  { ...contract, input: "src/global.ts", output: script("wobble") },
  { ...solid, input: "src/solid/index.ts", output: modules("solid") },
  { ...solid, input: "src/solid/global.ts", output: script("wobble-solid") },
  { ...soft, input: "src/soft/index.ts", output: modules("soft") },
  { ...soft, input: "src/soft/global.ts", output: script("wobble-soft") },
  { transform: { target }, input: "src/text/index.ts", output: modules("text") },
  { transform: { target }, input: "src/reorder/index.ts", plugins: [shareEntries], output: modules("reorder") },
  { ...withInspectors(), input: "src/inspector/index.ts", output: modules("inspector") },
  ...TOOLS.map((name) => ({
    transform: { target },
    input: `src/${name}/index.ts`,
    plugins: [shareEntries],
    output: modules(name),
  })),
  {
    ...(await withPlayer()),
    input: "src/playwright/index.ts",
    platform: "node",
    external: "@playwright/test",
    output: modules("playwright"),
  },
  {
    transform: { target },
    input: "src/react/index.ts",
    external: /^react(-dom)?(\/|$)/,
    plugins: [shareEntries],
    // The entry's "use client" is kept, which is all that matters in one file.
    checks: { moduleLevelDirective: false },
    output: modules("react"),
  },
]);

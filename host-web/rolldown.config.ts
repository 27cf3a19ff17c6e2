import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type RolldownOptions } from "rolldown";

/** Each entry is one whole file, so that a page loads nothing it does not use. */
const bundle = (name: string, input: string, assets: Record<string, Uint8Array> = {}): RolldownOptions => ({
  input: { [name]: input },
  output: { dir: "dist", minify: true, comments: false, sourcemap: true },
  plugins: [
    {
      name: "modules",
      buildStart() {
        for (const [fileName, source] of Object.entries(assets)) this.emitFile({ type: "asset", fileName, source });
      },
    },
  ],
});

/** The entries that hold state, by their source. React's entry imports them, so that a page has one engine. */
const SHARED = new Map([
  [resolve("src/index.ts"), "./index.js"],
  [resolve("src/text/index.ts"), "./text.js"],
]);

const react: RolldownOptions = {
  input: { react: "src/react/index.ts" },
  external: /^react(\/|$)/,
  output: { dir: "dist", minify: true, comments: false, sourcemap: true },
  plugins: [
    {
      name: "one-engine",
      async resolveId(source, importer) {
        const id = (await this.resolve(source, importer))?.id ?? "";
        if (id === resolve("src/engine.ts")) this.error(`${importer} needs the engine: reach it through src/index.ts`);
        const shared = SHARED.get(id);
        return shared ? { id: shared, external: "absolute" } : null;
      },
    },
  ],
};

export default defineConfig([
  bundle("index", "src/index.ts", { "contract.wasm": readFileSync("generated/contract.wasm") }),
  bundle("solid", "src/solid/index.ts", { "solid.wasm": readFileSync("generated/solid.wasm") }),
  bundle("text", "src/text/index.ts"),
  react,
]);

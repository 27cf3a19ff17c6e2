import { readFileSync } from "node:fs";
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

export default defineConfig([
  bundle("index", "src/index.ts", { "contract.wasm": readFileSync("generated/contract.wasm") }),
  bundle("solid", "src/solid/index.ts", { "solid.wasm": readFileSync("generated/solid.wasm") }),
  bundle("text", "src/text/index.ts"),
]);

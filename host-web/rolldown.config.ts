import { readFileSync } from "node:fs";
import { defineConfig, type RolldownOptions } from "rolldown";
import { deal } from "./src/streams.ts";

/** Each entry is one whole file, so that a page loads nothing it does not use. */
const bundle = (name: string, input: string, beside: Record<string, Uint8Array> = {}): RolldownOptions => ({
  input: { [name]: input },
  output: { dir: "dist", minify: true, comments: false, sourcemap: true },
  plugins: [
    {
      name: "modules",
      buildStart() {
        for (const [fileName, source] of Object.entries(beside)) this.emitFile({ type: "asset", fileName, source });
      },
    },
  ],
});

const contract = readFileSync("generated/contract.wasm");

export default defineConfig([
  // Named .wasm, because servers compress that type and leave an unknown one as it is.
  bundle("index", "src/index.ts", { "contract.wasm": contract, "contract.dealt.wasm": deal(contract) }),
  bundle("solid", "src/solid/index.ts", { "solid.wasm": readFileSync("generated/solid.wasm") }),
  bundle("text", "src/text/index.ts"),
]);

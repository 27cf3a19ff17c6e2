// The last step of the package's build: the files that are copied into dist/ as they are.
import { cpSync, writeFileSync } from "node:fs";

for (const name of ["contract.wasm", "solid.wasm", "soft.wasm"]) cpSync(`generated/${name}`, `dist/${name}`);

// Node and TypeScript take a file's module format from the nearest package.json, so CommonJS needs its own types.
writeFileSync("dist/cjs/package.json", JSON.stringify({ type: "commonjs", sideEffects: false }));
cpSync("dist/types", "dist/cjs/types", { recursive: true });

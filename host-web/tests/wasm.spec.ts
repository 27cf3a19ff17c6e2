import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { runScript } from "./support/op-script.ts";

const CASES = "../tests/cases";

/** The contract's tolerances, as in `tests/src/compare.rs`. */
function tolerance(key: string, wanted: number, line: string): number {
  if (/^(vx|vy|spin|speed)$/.test(key) || (/^n[xy]$/.test(key) && line.startsWith("enter ")))
    return 0.5 + 0.001 * Math.abs(wanted);
  if (/^(x|y|anchor.|translate.)$/.test(key)) return 0.05;
  if (/^(angle|rotate|skewX)$/.test(key)) return 0.1;
  return /^(scale.|originY|opacity|n[xy]|grounded)$/.test(key) ? 0.002 : 0;
}

/** `got`, with each number that is near enough written as `wanted` has it. */
function forgiven(got: string, wanted = ""): string {
  const words = got.split(" ").map((word, index) => {
    const other = wanted.split(" ")[index] ?? "";
    const [[key = "", given], [otherKey, value]] = [word.split("="), other.split("=")];
    const error = Math.abs(Number(given) - Number(value));
    const isNear =
      (key === "rotate" ? Math.min(error, Math.abs(error - 360)) : error) <= tolerance(key, Number(value), got);
    return key === otherKey && isNear ? other : word;
  });
  return words.join(" ");
}

for (const file of ["contract.wasm", "solid.wasm", "soft.wasm"]) {
  test(`the shared cases pass through the exports of ${file}`, () => {
    const scripts = readdirSync(CASES).filter((name) => name.endsWith(".ops"));
    expect(scripts).toHaveLength(46);
    for (const name of scripts) {
      const wanted = readFileSync(`${CASES}/${name.replace(".ops", ".out")}`, "utf8")
        .trimEnd()
        .split("\n");
      const got = runScript(`dist/${file}`, readFileSync(`${CASES}/${name}`, "utf8"));
      expect(
        got.map((line, index) => forgiven(line, wanted[index])),
        name,
      ).toEqual(wanted);
    }
  });
}

test("contract.wasm, which wasm-opt has rewritten, gives exactly the numbers of solid.wasm, which it has not", () => {
  for (const name of readdirSync(CASES).filter((name) => name.endsWith(".ops"))) {
    const script = readFileSync(`${CASES}/${name}`, "utf8");
    expect(runScript("dist/contract.wasm", script), name).toEqual(runScript("dist/solid.wasm", script));
  }
});

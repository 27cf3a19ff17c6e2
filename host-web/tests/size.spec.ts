import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { openBlank, test } from "./support/browser.ts";

/** The size in docs/web-setup.md, plus about 3%. Raise it only on purpose. */
const CEILING = 81_000;
const ENTRIES = ["index", "solid", "soft", "text", "reorder", "react", "snapshot", "overlay", "tape", "inspector"];

function compressedSizes(entry: string): { gzip: number; brotli: number } {
  const script = readFileSync(`dist/${entry}.js`);
  return { gzip: gzipSync(script, { level: 9 }).length, brotli: brotliCompressSync(script).length };
}

test("with the contract's solver alone, what a page downloads stays under its ceiling", async ({ page }) => {
  const files: string[] = [];
  page.on("request", (request) => files.push(request.url().split("/").at(-1)!));
  await openBlank(page, "");
  expect(await page.evaluate(() => wobble.createWorld().body({ position: [3, 0] }).x)).toBe(3);
  expect(files).toEqual(["", "index.js"]);

  const sizes = Object.fromEntries(ENTRIES.map((entry) => [entry, compressedSizes(entry)]));
  console.table(sizes);
  expect(sizes.index!.gzip).toBeLessThan(CEILING);
});

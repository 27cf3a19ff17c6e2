import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { openBlank, test } from "./support/browser.ts";

/** The size in docs/web-setup.md, plus about 3%. Raise it only on purpose. */
const CEILING = 69_000;

test("with the contract's solver alone, what a page downloads stays under its ceiling", async ({ page }) => {
  const files: string[] = [];
  page.on("request", (request) => files.push(request.url().split("/").at(-1)!));
  await openBlank(page, "");
  expect(await page.evaluate(() => wobble.createWorld().body({ position: [3, 0] }).x)).toBe(3);
  expect(files).toEqual(["", "index.js"]);

  const script = readFileSync("dist/index.js");
  const gzipped = gzipSync(script, { level: 9 }).length;
  console.log(`index.js: ${gzipped} bytes with gzip, ${brotliCompressSync(script).length} with brotli`);
  expect(gzipped).toBeLessThan(CEILING);
});

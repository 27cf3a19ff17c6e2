import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { openBlank, test } from "./support/browser.ts";

/** The measured size, 58.4 KB, plus about 3%. Raise it only on purpose. */
const CEILING = 60_000;

test("with the contract's solver alone, what a page downloads stays under its ceiling", async ({ page }) => {
  const files: string[] = [];
  page.on("request", (request) => files.push(request.url().split("/").at(-1)!));
  await openBlank(page, "");
  expect(await page.evaluate(() => wobble.createWorld().body({ position: [3, 0] }).x)).toBe(3);

  expect(files).toEqual(["", "index.js", "contract.wasm"]);
  const sizes = files.slice(1).map((file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`script and wasm, gzipped: ${sizes.join(" + ")} = ${total} bytes`);
  expect(total).toBeLessThan(CEILING);
});

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { openBlank, test } from "./support/browser.ts";

const BUDGET = 40_000;

test("with the contract's solver alone, all that a page downloads is under 40 KB gzipped", async ({ page }) => {
  const files: string[] = [];
  page.on("request", (request) => files.push(request.url().split("/").at(-1)!));
  await openBlank(page, "");
  expect(await page.evaluate(() => wobble.createWorld().body({ position: [3, 0] }).x)).toBe(3);

  expect(files).toEqual(["", "index.js", "contract.dealt.wasm"]);
  const sizes = files.slice(1).map((file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`script and wasm, gzipped: ${sizes.join(" + ")} = ${total} bytes`);
  expect(total).toBeLessThan(BUDGET);
});

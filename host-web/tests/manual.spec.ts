// The manual's later examples, as they are printed. The first is run from the tarball.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { centreOf, openBlank, test } from "./support/browser.ts";

const examples = [...readFileSync("../docs/web.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code = ""]) => code);

/** Runs the example that has `words` in it, and then `more`, and lets five seconds pass. */
async function run(page: Page, words: string, more = ""): Promise<void> {
  const code = examples.find((example) => example.includes(words))!;
  await page.evaluate(`{ ${code.replace(/import (.*) from .*/, "const $1 = wobble;")}${more} wobble.step(300); }`);
}

test("a ball that is thrown off its shelf stays in the window", async ({ page }) => {
  const shelf = '<div id="shelf" style="margin-top:200px;width:300px;height:10px"></div>';
  await openBlank(page, `<div id="ball" style="width:40px;height:40px"></div>${shelf}<div id="basket"></div>`);
  await run(page, '"basket"', "ball.impulse(1500, 0);");
  expect((await centreOf(page.locator("#ball")))[1]).toBeCloseTo(600 - 20, -1);
});

test("cards stack on the floor, and the sign hangs on its rope", async ({ page }) => {
  const walls = { floor: "500px 0 0", "left-wall": "0 790px 0 0", "right-wall": "0 0 0 790px" };
  const markup = [
    '<div class="card" style="width:100px;height:50px;margin:20px"></div>'.repeat(3),
    '<div id="sign" style="width:120px;height:40px"></div>',
    ...Object.entries(walls).map(([id, inset]) => `<div id="${id}" style="position:fixed;inset:${inset}"></div>`),
  ];
  await openBlank(page, markup.join(""), "solid");
  await run(page, '".card"');
  const places = await Promise.all((await page.locator(".card, #sign").all()).map(centreOf));
  expect(places.map(([, y]) => Math.round(y))).toEqual([375, 425, 475, 120]);
});

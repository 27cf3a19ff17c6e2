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

test("the crate rides the conveyor, and a key lifts it on to the shelf, even once it has come to rest", async ({
  page,
}) => {
  await openBlank(page, '<div id="crate" style="width:40px;height:40px"></div>', "solid");
  await run(page, '"crate"');
  const crate = page.locator("#crate");
  const step = (ticks: number) => page.evaluate((count) => wobble.step(count), ticks);
  expect((await centreOf(crate))[0]).toBeCloseTo(100 + 5 * 40, -1);
  await expect(crate).toHaveClass("touching");
  await page.keyboard.down("Space");
  await step(30);
  await expect(crate).not.toHaveClass("touching");
  await page.keyboard.up("Space");
  await step(300);
  expect((await centreOf(crate))[1]).toBeCloseTo(300 - 20, 0);
  await expect(crate).toHaveClass("touching");

  expect(await page.evaluate(() => [frame(), frame()])).toEqual([true, false]);
  await page.keyboard.down("Space");
  // Half a second on a 120 Hz display, where only every other frame has a tick.
  await page.evaluate(() => Array.from({ length: 60 }, () => frame(1000 / 120)));
  const rise = 280 - (await centreOf(crate))[1];
  expect(rise / (0.5 * (2000 - 980) * 0.5 ** 2)).toBeCloseTo(1, 1);
});

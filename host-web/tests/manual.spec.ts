// The manual's later examples, as they are printed. The first is run from the tarball.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { centreOf, openBlank, test } from "./support/browser.ts";
import { cornerOf, drag, finger, fling, mouse, play } from "./support/drag.ts";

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

test.describe(() => {
  test.use({ hasTouch: true });

  for (const makePointer of [mouse, finger]) {
    test(`by ${makePointer.name}, the sheet, the carousel, the cards and the slider work on one page`, async ({
      page,
    }) => {
      const markup = `<style>.swipe { position: absolute; inset: 150px 300px 300px } #slides p { flex: 0 0 100%; margin: 0 }</style>
        <div id="carousel" style="width:400px;overflow:hidden">
          <div id="slides" style="display:flex;height:80px">${"<p>Slide</p>".repeat(3)}</div>
        </div>
        <div id="track" style="width:440px"><div id="thumb" style="width:40px;height:40px"></div></div>
        <div class="swipe"></div><div class="swipe"></div><button id="open">Open</button>
        <div id="sheet" style="position:fixed;top:calc(100% - 60px);width:200px;height:360px"></div>`;
      await openBlank(page, markup);
      for (const words of ['"sheet"', '"carousel"', '".swipe"', '"thumb"']) await run(page, words);
      const pointer = await makePointer(page);

      await drag(page, pointer, [100, 570], [100, 400]);
      expect(await cornerOf(page, "#sheet")).toEqual([0, 390]);
      await page.evaluate(() => document.getElementById("open")!.click());
      await fling(page, pointer, [300, 40], [210, 40]);
      await play(page);
      expect([await cornerOf(page, "#sheet"), await cornerOf(page, "#slides")]).toEqual([
        [0, 240],
        [-400, 0],
      ]);
      await expect(page).toHaveTitle("Slide 2");

      await drag(page, pointer, [20, 100], [120, 100]);
      await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "25");

      await drag(page, pointer, [400, 200], [500, 200]);
      expect(await cornerOf(page, ".swipe + .swipe")).toEqual([300, 150]);
      await fling(page, pointer, [400, 200], [490, 200]);
      await play(page);
      expect(await page.locator(".swipe").count()).toBe(1);
    });
  }
});

test("tags pile up in their footer, and stay in it when the window narrows", async ({ page }) => {
  const tags = '<span class="tag" style="display:inline-block;width:120px;height:30px;border-radius:15px"></span>';
  await openBlank(page, `<footer style="height:400px">${tags.repeat(8)}</footer>`, "solid");
  await run(page, '".tag"');
  await page.setViewportSize({ width: 320, height: 600 });
  await play(page);
  for (const [x, y] of await Promise.all((await page.locator(".tag").all()).map(centreOf))) {
    expect(Math.abs(x - 160)).toBeLessThan(160 - 14);
    expect(Math.abs(y - 280)).toBeLessThan(120 - 14);
  }
});

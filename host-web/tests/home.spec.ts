// Playing with the homepage's letters and toys.
import { expect, type Page } from "@playwright/test";
import { centreOf, test } from "./support/browser.ts";
import { runFor } from "./support/clock.ts";
import {
  AT_HOME,
  grab,
  holdOverPocket,
  moveTo,
  open,
  openAndSkip,
  pocketOf,
  pop,
  resize,
  worstStray,
  LAPTOP,
  PHONE,
  PHONE_ON_ITS_SIDE,
  SMALL_PHONE,
} from "./support/home.ts";

/** The toys that a finger would miss: a press at most of nine points near their middle lands on something else. */
const unreachableToys = (page: Page): Promise<string[]> =>
  page.locator(".toy").evaluateAll((toys: HTMLElement[]) =>
    toys.flatMap((toy) => {
      const { x, y, width, height } = toy.getBoundingClientRect();
      const offsets = [-1, 0, 1].map((side) => (side * toy.offsetWidth) / 5);
      const pressed = offsets.flatMap((dx) =>
        offsets.map((dy) => document.elementFromPoint(x + width / 2 + dx, y + height / 2 + dy)),
      );
      const hits = pressed.filter((element) => toy.contains(element));
      return hits.length < 5 ? [`${toy.dataset.kind} at ${x}, ${y}`] : [];
    }),
  );

test("the spill starts by itself, and lands", async ({ page }) => {
  await page.addInitScript(() => {
    const mark = () => document.querySelectorAll("[data-state=flying]").forEach((it) => it.classList.add("flown"));
    new MutationObserver(mark).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
  await open(page);
  await runFor(page, 4.1);
  await expect(page.locator(".flown")).toHaveCount(11);
  await expect(page.locator(".letter[data-state=home]")).toHaveCount(11);
  expect(await worstStray(page)).toBeLessThan(AT_HOME);
  await expect(page.getByRole("link", { name: "Play me!" })).toHaveAttribute("href", "try/");
});

for (const [when, seconds] of [
  ["once it hangs still", 0.5],
  ["while it still swings", 0.1],
] as const) {
  test(`a toy is dragged and swallowed, if it is let go ${when}`, async ({ page }) => {
    await openAndSkip(page);
    const toy = page.locator("[data-kind=mystery]");
    await holdOverPocket(page, toy, 55, seconds);
    await expect(page.locator(".pocket.gaping")).toHaveCount(1);
    await page.mouse.up();
    await runFor(page, 1);
    await expect(toy).toHaveCount(0);
    await expect(page.locator(".pocket.gaping")).toHaveCount(0);
  });
}

test("a letter makes the pocket gape, is gulped, and comes home", async ({ page }) => {
  await openAndSkip(page);
  const letter = page.locator(".letter").nth(8);
  await holdOverPocket(page, letter, 30);
  await expect(page.locator(".pocket.gaping")).toHaveCount(1);
  const states = await letter.evaluateHandle((element: HTMLElement) => {
    const seen = new Set<string | undefined>();
    new MutationObserver(() => seen.add(element.dataset.state)).observe(element, { attributeFilter: ["data-state"] });
    return seen;
  });
  await page.mouse.up();
  await runFor(page, 3);
  expect(await states.evaluate((seen) => [...seen])).toEqual(["gulped", "inside", "flying", "home"]);
  expect(await worstStray(page)).toBeLessThan(AT_HOME);
});

for (const selector of [".letter.yellow", "[data-kind=mystery]"]) {
  test(`the pocket closes if the phone is turned while ${selector} is held over it`, async ({ page }) => {
    await openAndSkip(page, PHONE);
    await holdOverPocket(page, page.locator(selector).first(), 50);
    await expect(page.locator(".pocket.gaping")).toHaveCount(1);
    await resize(page, PHONE_ON_ITS_SIDE);
    await runFor(page, 0.1);
    await page.mouse.up();
    await runFor(page, 0.1);
    await expect(page.locator(".pocket.gaping")).toHaveCount(0);
  });
}

test("a resize moves the letters' homes, and a phone has no sideways scroll", async ({ page }) => {
  await openAndSkip(page);
  const first = page.locator(".letter").first();
  const [before] = await centreOf(first);
  await resize(page, [340, 640]);
  await runFor(page, 2);
  expect((await centreOf(first))[0]).toBeLessThan(before - 100);
  expect(await worstStray(page)).toBeLessThan(AT_HOME);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
});

test("on a short phone, the first toys get out of the pocket", async ({ page }) => {
  await open(page, [375, 553]);
  const { x, width } = (await pocketOf(page).boundingBox())!;
  await runFor(page, 7);
  for (const kind of ["handheld", "mystery"]) {
    const [toyX] = await centreOf(page.locator(`[data-kind=${kind}]`));
    expect(Math.abs(toyX - x - width / 2)).toBeGreaterThan(width / 2 + 10);
  }
});

for (const size of [PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE, LAPTOP]) {
  test(`at ${size.join("x")}, a toy that is thrown at a letter hits it`, async ({ page }) => {
    await openAndSkip(page, size);
    const toy = page.locator("[data-kind=mystery]");
    const letter = page.locator("h1 .row").last().locator(".letter").first();
    const [[x, y], home] = [await centreOf(toy), await centreOf(letter)];
    // A flick of a tenth of a second, over half of the way.
    await grab(page, toy);
    for (let frame = 1; frame <= 6; frame++) {
      await moveTo(page, x + ((home[0] - x) * frame) / 12, y + ((home[1] - y) * frame) / 12, 0.016);
    }
    await page.mouse.up();
    let knock = 0;
    for (let sample = 0; sample < 8; sample++) {
      await runFor(page, 0.05);
      knock = Math.max(knock, await worstStray(page));
    }
    expect(knock).toBeGreaterThan(2 * AT_HOME);
  });
}

for (const [size, count, turned] of [
  [SMALL_PHONE, 9, PHONE_ON_ITS_SIDE],
  [PHONE_ON_ITS_SIDE, 22, PHONE],
] as const) {
  test(`${count} toys at ${size.join("x")} can all be reached, and again at ${turned.join("x")}`, async ({ page }) => {
    await openAndSkip(page, size);
    await pop(page, count);
    for (const next of [size, turned]) {
      await resize(page, next);
      await runFor(page, 5);
      expect(await page.locator(".toy").count()).toBeGreaterThan(7);
      expect(await unreachableToys(page)).toEqual([]);
    }
  });
}

// The homepage when it is calm, or out of view.
import { expect, type Page } from "@playwright/test";
import { centreOf, test } from "./support/browser.ts";
import { runFor } from "./support/clock.ts";
import { countFrames, grab, moveTo, open, openAndSkip, PHONE, pop } from "./support/home.ts";

const KEY = "wobble/:calm";

const calmSwitch = (page: Page) => page.getByRole("button", { name: "Calm" });
const runningAnimations = (page: Page): Promise<number> =>
  page.evaluate(
    () => document.getAnimations().filter((it) => it instanceof CSSAnimation && it.playState === "running").length,
  );

async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator("[data-phase]").waitFor();
}

test("with reduced motion there is no spill, all comes to rest, and the keyboard still plays", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page);
  await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", "play");
  expect(await runningAnimations(page)).toBe(0);
  const letter = page.locator(".letter").nth(8);
  await runFor(page, 2);
  for (const key of ["x", "Space"]) {
    expect(await countFrames(page, 10)).toBe(0);
    const [, home] = await centreOf(letter);
    await page.keyboard.press(key);
    await runFor(page, key === "x" ? 0.12 : 0.66);
    expect((await centreOf(letter))[1]).toBeLessThan(home - 3);
    await runFor(page, 2.5);
  }
  expect(await countFrames(page, 10)).toBe(0);
  await page.getByRole("button", { name: "Pop a toy" }).press("Enter");
  await expect(page.locator(".toy")).toHaveCount(3);
});

test("on a calm page a pile of toys comes to rest, and wakes to a hand", async ({ page }) => {
  await openAndSkip(page, PHONE);
  await pop(page, 6);
  await calmSwitch(page).press("Enter");
  await pop(page, 6);
  await runFor(page, 6);
  expect(await countFrames(page, 30)).toBe(0);
  await expect(page.locator(".toy:visible")).toHaveCount(await page.locator(".toy").count());

  const toy = page.locator("[data-kind=handheld]");
  const [x, y] = await centreOf(toy);
  await grab(page, toy);
  await moveTo(page, x, y - 150, 1.5);
  expect((await centreOf(toy))[1]).toBeCloseTo(y - 150, -1);
  await page.mouse.up();
  await runFor(page, 5);
  expect(await countFrames(page, 30)).toBe(0);
});

test("out of view the scene asks for no frames, and it goes on when it is back", async ({ page }) => {
  const scroll = (top: number) => page.evaluate((y) => scrollTo({ top: y, behavior: "instant" }), top);
  await openAndSkip(page, PHONE);
  await pop(page, 5);
  await scroll(PHONE[1]);
  await runFor(page, 1);
  expect(await countFrames(page, 30)).toBe(0);
  expect(await runningAnimations(page)).toBe(0);

  const letter = page.locator(".pitch h2 [style*=transform]").first();
  const [x, y] = await centreOf(letter);
  await moveTo(page, x, y, 0.2);
  expect((await centreOf(letter))[1], "the heading below still hops").toBeLessThan(y - 15);

  const places = async () => Promise.all((await page.locator(".toy").all()).map(centreOf));
  await scroll(0);
  const before = await places();
  expect(await countFrames(page, 0.5)).toBeGreaterThan(25);
  expect(await places()).not.toEqual(before);
  expect(await runningAnimations(page)).toBeGreaterThan(0);
});

test("the Calm switch is remembered, either way", async ({ page }) => {
  const stored = () => page.evaluate(() => Object.entries(localStorage));
  await open(page);
  await calmSwitch(page).press("Enter");
  expect(await stored()).toEqual([[KEY, "wobble-calm 1 on"]]);
  await reload(page);
  await expect(calmSwitch(page)).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", "play");
  await calmSwitch(page).press("Enter");
  expect(await stored()).toEqual([]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(calmSwitch(page)).toHaveAttribute("aria-pressed", "true");
  await calmSwitch(page).press("Enter");
  expect(await stored()).toEqual([[KEY, "wobble-calm 1 off"]]);
  await reload(page);
  await expect(calmSwitch(page)).toHaveAttribute("aria-pressed", "false");
});

for (const [trouble, script] of [
  ["holds a later version", `localStorage["${KEY}"] = "wobble-calm 2 on"`],
  ["is denied", `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied") } })`],
]) {
  test(`the Calm switch works when storage ${trouble}`, async ({ page }) => {
    await page.addInitScript(script!);
    await open(page);
    await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", "spill");
    await calmSwitch(page).press("Enter");
    await expect(calmSwitch(page)).toHaveAttribute("aria-pressed", "true");
  });
}

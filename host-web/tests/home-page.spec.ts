// The homepage as a page: how it loads, how it fits a window, and where its links are.
import { expect, type Page } from "@playwright/test";
import { centreOf, shareThatDiffers, test } from "./support/browser.ts";
import { rendered, runFor, stopTime } from "./support/clock.ts";
import { open, openAndSkip, PHONE, pocketOf, resize } from "./support/home.ts";

/** Whether the whole title, the tagline and the buttons can be seen at this moment. */
const areWordsShown = (page: Page): Promise<boolean> =>
  page
    .locator("h1 b, .tagline, .actions a")
    .evaluateAll((all) => all.every((it) => it.checkVisibility({ opacityProperty: true, visibilityProperty: true })));

test.describe("with no script", () => {
  test.use({ javaScriptEnabled: false });

  test("the words can be seen and heard", async ({ page }) => {
    await page.goto("");
    expect(await areWordsShown(page)).toBe(true);
    await expect(page.getByRole("heading", { level: 1 })).toHaveAccessibleName("Pocket Nexus");
    await expect(page.getByRole("link", { name: "Try the 3DS apps" })).toBeVisible();
  });
});

test("if the engine cannot run, the words are shown at once", async ({ page }) => {
  await page.addInitScript("delete globalThis.WebAssembly");
  await stopTime(page);
  await page.goto("");
  // Time stands still, so no timer or animation can be what shows them.
  await expect.poll(() => areWordsShown(page)).toBe(true);
});

for (const slow of ["*.js", "scene-*.js", "*.ttf"]) {
  test(`if ${slow} is slow, the words are shown within a second, and stay`, async ({ page }) => {
    let deliver = (): void => {};
    const delivery = new Promise<void>((done) => (deliver = done));
    await page.route(`**/${slow}`, (route) => delivery.then(() => route.continue()));
    await stopTime(page);
    const requested = page.waitForRequest(slow === "*.js" ? "**/*.js" : "**/scene-*.js");
    await page.goto("", { waitUntil: "commit" });
    await requested;
    await expect(page.locator(".billing")).toHaveCSS("visibility", "hidden");
    await page.evaluate(() => document.getAnimations().forEach((animation) => (animation.currentTime = 1000)));
    expect(await areWordsShown(page)).toBe(true);

    deliver();
    await page.locator("[data-phase]").waitFor();
    for (const seconds of [0, 0.02, 0.5]) {
      await runFor(page, seconds);
      expect(await areWordsShown(page)).toBe(true);
    }
    await expect(page.locator(".toy")).toHaveCount(2);
  });
}

test.describe("with a finger", () => {
  test.use({ hasTouch: true });

  test("a tap that skips the opening follows no link, and the next tap does", async ({ page }) => {
    await open(page, PHONE);
    await runFor(page, 1);
    const place = await centreOf(page.getByRole("link", { name: "Get Wobble" }));
    const clicks = await page.evaluateHandle(() => {
      const seen = { count: 0 };
      addEventListener("click", () => seen.count++);
      return seen;
    });
    await page.touchscreen.tap(...place);
    await expect.poll(() => clicks.jsonValue()).toEqual({ count: 1 });
    await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", "play");
    expect(await page.evaluate(() => location.hash)).toBe("");
    await page.touchscreen.tap(...place);
    await expect(page).toHaveURL(/#use$/);
  });

  test("a link in the header works during the opening", async ({ page }) => {
    await open(page, PHONE);
    await page.touchscreen.tap(...(await centreOf(page.getByRole("link", { name: "Manual", exact: true }))));
    await expect(page).toHaveURL(/manual\/$/);
  });
});

test("in any window the pocket is above the fold, and every target is 44 px or more", async ({ page }) => {
  await openAndSkip(page);
  const sizes =
    "320x480 320x568 360x520 375x553 390x844 480x480 500x400 568x260 600x560 667x331 844x340 1024x521 1366x560 1920x400 1920x1080";
  for (const size of sizes.split(" ")) {
    const [width = 0, height = 0] = size.split("x").map(Number);
    await resize(page, [width, height]);
    await rendered(page);
    const bottom = await pocketOf(page).evaluate(
      (it: HTMLElement) => it.parentElement!.offsetTop + it.offsetTop + it.offsetHeight,
    );
    expect.soft(bottom, size).toBeLessThanOrEqual(height);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), size).toBe(width);
    const small = await page
      .locator("a, button")
      .evaluateAll((targets: HTMLElement[]) =>
        targets.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.textContent),
      );
    expect.soft(small, size).toEqual([]);
  }
});

test("forced colours leave the title's letters as they are drawn", async ({ page }) => {
  await openAndSkip(page);
  // Forced colours have a white ground, so the first picture gets one too.
  await page.addStyleTag({
    content: "body { opacity: 1; background: white } .backdrop, h1::before, .spark { opacity: 0 !important }",
  });
  const picture = async () => (await page.locator("h1").screenshot()).toString("base64");
  const before = await picture();
  await page.emulateMedia({ forcedColors: "active" });
  expect(await shareThatDiffers(page, [before, await picture()])).toBeLessThan(0.005);
});

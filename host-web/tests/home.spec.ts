import { expect, type Locator, type Page } from "@playwright/test";
import { centreOf, test } from "./support/browser.ts";

/** How far the farthest letter is drawn from where the browser lays it out, in px. */
const worstStray = (page: Page): Promise<number> =>
  page.locator(".letter").evaluateAll((letters: HTMLElement[]) => {
    const offsets = letters.map((letter) => {
      const drawn = letter.getBoundingClientRect();
      const parent = letter.offsetParent!.getBoundingClientRect();
      const x = drawn.x + drawn.width / 2 - (parent.x + letter.offsetLeft + letter.offsetWidth / 2);
      return Math.hypot(x, drawn.y + drawn.height / 2 - (parent.y + letter.offsetTop + letter.offsetHeight / 2));
    });
    return Math.max(...offsets);
  });
/** A letter rests tilted about its foot, which moves its middle by this much. */
const AT_HOME = 5;

async function openAndSkip(page: Page): Promise<void> {
  await page.goto("");
  await page.locator("[data-phase]").waitFor();
  await page.keyboard.press("Escape");
  await expect(page.locator(".letter[data-state=home]")).toHaveCount(11);
}

/** Takes hold of something at rest, and holds it over the pocket's mouth. */
async function holdOverPocket(page: Page, thing: Locator, height: number): Promise<void> {
  // Not `hover()`: a box on a floor trembles by hundredths of a px, and a bored toy may jump away.
  await expect(async () => {
    await page.mouse.up();
    await page.mouse.move(...(await centreOf(thing)));
    await page.mouse.down();
    expect(await thing.evaluate((element) => element.matches(":active"))).toBe(true);
  }).toPass();
  const pocket = (await page.locator(".pocket.front").boundingBox())!;
  const x = pocket.x + pocket.width / 2;
  const y = pocket.y - height;
  const [fromX] = await centreOf(thing);
  for (const across of [fromX, x]) {
    await page.mouse.move(across, y, { steps: 4 });
    await expect
      .poll(async () => Math.hypot(...(await centreOf(thing)).map((at, axis) => at - [across, y][axis]!)))
      .toBeLessThan(14);
  }
}

test("the spill starts by itself, and lands", async ({ page }) => {
  await page.addInitScript(() => {
    const mark = () => document.querySelectorAll("[data-state=flying]").forEach((it) => it.classList.add("flown"));
    new MutationObserver(mark).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
  await page.goto("");
  await expect(page.locator(".flown")).toHaveCount(11);
  await expect(page.locator(".letter[data-state=home]")).toHaveCount(11);
  await expect.poll(() => worstStray(page)).toBeLessThan(AT_HOME);
  await expect(page.getByRole("link", { name: "Play me!" })).toHaveAttribute("href", "try/");
});

test("a toy is dragged and swallowed", async ({ page }) => {
  await openAndSkip(page);
  const toy = page.locator("[data-kind=mystery]");
  await holdOverPocket(page, toy, 55);
  await page.mouse.up();
  await expect(toy).toHaveCount(0);
});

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
  await expect.poll(() => states.evaluate((seen) => [...seen])).toEqual(["gulped", "inside", "flying", "home"]);
  await expect.poll(() => worstStray(page)).toBeLessThan(AT_HOME);
});

test("a resize moves the letters' homes, and a phone has no sideways scroll", async ({ page }) => {
  await openAndSkip(page);
  const first = page.locator(".letter").first();
  const [before] = await centreOf(first);
  await page.setViewportSize({ width: 340, height: 640 });
  await expect.poll(async () => (await centreOf(first))[0]).toBeLessThan(before - 100);
  await expect.poll(() => worstStray(page)).toBeLessThan(AT_HOME);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
});

test("on a short phone, the first toys get out of the pocket", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await page.goto("");
  const { x, width } = (await page.locator(".pocket.front").boundingBox())!;
  for (const kind of ["handheld", "mystery"]) {
    const fromTheMiddle = async () =>
      Math.abs((await centreOf(page.locator(`[data-kind=${kind}]`)))[0] - x - width / 2);
    await expect.poll(fromTheMiddle).toBeGreaterThan(width / 2 + 10);
  }
});

test("with reduced motion there is no spill, all comes to rest, and the keyboard still plays", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("");
  await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", "play");
  const isStill = () =>
    page.evaluate(async () => {
      const before = document.body.innerHTML;
      await new Promise((done) => setTimeout(done, 500));
      return before === document.body.innerHTML && !document.getAnimations().length;
    });
  await expect.poll(isStill).toBe(true);

  for (const key of ["x", "Space"]) {
    const moved = await page
      .locator(".letter")
      .nth(8)
      .evaluateHandle((element) => {
        const seen = { moved: false };
        new MutationObserver(() => (seen.moved = true)).observe(element, { attributeFilter: ["style"] });
        return seen;
      });
    await page.keyboard.press(key);
    await expect.poll(() => moved.jsonValue()).toEqual({ moved: true });
    await expect.poll(isStill).toBe(true);
  }
  await page.getByRole("button", { name: "Pop a toy" }).press("Enter");
  await expect(page.locator(".toy")).toHaveCount(3);
});

test.describe("with no script", () => {
  test.use({ javaScriptEnabled: false });

  test("the words can be seen and heard", async ({ page }) => {
    await page.goto("");
    await expect(page.getByRole("heading", { level: 1 })).toHaveAccessibleName("Pocket Nexus");
    await expect(page.locator(".billing")).toHaveCSS("opacity", "1", { timeout: 2000 });
    await expect(page.getByText("the same on every screen")).toBeVisible();
    await expect(page.getByRole("link", { name: "Try the 3DS apps" })).toBeVisible();
  });
});

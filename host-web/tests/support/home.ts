// The homepage, with its time stopped.
import { expect, type Locator, type Page } from "@playwright/test";
import { centreOf } from "./browser.ts";
import { runFor, stopTime } from "./clock.ts";

export type Size = readonly [width: number, height: number];
export const PHONE: Size = [390, 844];
export const SMALL_PHONE: Size = [360, 640];
export const PHONE_ON_ITS_SIDE: Size = [844, 340];
export const LAPTOP: Size = [1280, 720];

export const pocketOf = (page: Page): Locator => page.locator(".pocket.front");

export async function resize(page: Page, [width, height]: Size): Promise<void> {
  await page.setViewportSize({ width, height });
  await page.waitForFunction(`innerWidth === ${width} && innerHeight === ${height}`);
}

export async function open(page: Page, size: Size = [800, 600]): Promise<void> {
  await resize(page, size);
  await stopTime(page);
  await page.goto("");
  await page.locator("[data-phase]").waitFor();
  // With no GPU, painting is most of a test's cost. A clear page is still laid out, and can still be pressed.
  await page.addStyleTag({ content: "body { opacity: 0 }" });
}

export async function openAndSkip(page: Page, size?: Size): Promise<void> {
  await open(page, size);
  await page.keyboard.press("Escape");
  await runFor(page, 0.3);
  await expect(page.locator(".letter[data-state=home]")).toHaveCount(11);
}

export async function pop(page: Page, count: number, interval = 0.15): Promise<void> {
  for (let popped = 0; popped < count; popped++) {
    await pocketOf(page).dispatchEvent("click");
    await page.clock.runFor(1000 * interval);
  }
}

export async function grab(page: Page, thing: Locator): Promise<void> {
  await page.mouse.move(...(await centreOf(thing)));
  await page.mouse.down();
}

export async function moveTo(page: Page, x: number, y: number, seconds: number): Promise<void> {
  await page.mouse.move(x, y);
  await runFor(page, seconds);
}

/** Lifts something, carries it over the pocket's mouth, and holds it there for `seconds`. */
export async function holdOverPocket(page: Page, thing: Locator, height: number, seconds = 0.3): Promise<void> {
  const pocket = (await pocketOf(page).boundingBox())!;
  const [fromX] = await centreOf(thing);
  await grab(page, thing);
  await moveTo(page, fromX, pocket.y - height, 0.3);
  await moveTo(page, pocket.x + pocket.width / 2, pocket.y - height, seconds);
}

/** How far the farthest letter is drawn from where the browser lays it out, in px. */
export const worstStray = (page: Page): Promise<number> =>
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
export const AT_HOME = 5;

/** How many frames the page asks for in the next `seconds`. */
export async function countFrames(page: Page, seconds: number): Promise<number> {
  const counter = await page.evaluateHandle(() => {
    const counter = { frames: 0 };
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => {
      counter.frames++;
      return request(callback);
    };
    return counter;
  });
  await runFor(page, seconds);
  return (await counter.jsonValue()).frames;
}

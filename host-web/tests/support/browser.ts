import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type * as Wobble from "wobble-physics";

declare global {
  /** The package, in a page from `openBlank`. */
  const wobble: typeof Wobble;
  /** Runs the waiting frame, `milliseconds` after the last. Returns whether one was waiting. */
  const frame: (milliseconds?: number) => boolean;
}

/** Chromium's own remark on drawing WebGL with no GPU. */
const NO_GPU = /GL Driver Message .*GPU stall/;

/** Every test fails if its page logs or throws anything that the test does not take from `log`. */
export const test = base.extend<{ log: string[] }>({
  log: [
    async ({ page }, use) => {
      const log: string[] = [];
      page.on("console", (message) => NO_GPU.test(message.text()) || log.push(message.text()));
      page.on("pageerror", (error) => log.push(error.message));
      await use(log);
      expect(log, "the console stays clean").toEqual([]);
    },
    { auto: true },
  ],
});

/** A page with this markup and the built package, whose frames come only from `frame()`. */
export async function openBlank(page: Page, markup: string, entry = "index"): Promise<void> {
  await page.route("**/blank/*", (route) => {
    const file = route.request().url().split("/").at(-1);
    const body = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">${markup}`;
    return route.fulfill(file ? { path: `dist/${file}` } : { body, contentType: "text/html; charset=utf-8" });
  });
  await page.goto("blank/");
  await page.evaluate(async (file) => {
    let waiting: FrameRequestCallback | undefined;
    let now = 0;
    Object.assign(window, {
      wobble: (await import(file)) as unknown,
      requestAnimationFrame: (callback: FrameRequestCallback) => ((waiting = callback), 1),
      cancelAnimationFrame: () => (waiting = undefined),
      frame(milliseconds = 1000 / 60) {
        const callback = waiting;
        waiting = undefined;
        callback?.((now += milliseconds));
        return !!callback;
      },
    });
  }, `/blank/${entry}.js`);
}

export async function centreOf(locator: Locator): Promise<[number, number]> {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** How much two PNGs in base64 differ, as a share of the ink of the first. */
export const shareThatDiffers = (page: Page, files: string[]): Promise<number> =>
  page.evaluate(async (both) => {
    const decode = async (file: string) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d")!;
      context.drawImage(bitmap, 0, 0);
      return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
    };
    const [first, second] = await Promise.all(both.map(decode));
    const differing = first!.filter((level, index) => Math.abs(level - second![index]!) > 128);
    return differing.length / first!.filter((level) => level < 128).length;
  }, files);

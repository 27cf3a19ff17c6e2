// Time and luck under a test's control, so that no result depends on the machine's speed.
import { type Page, test } from "@playwright/test";

/**
 * Stops the page's timers, frames and CSS animations, and seeds `Math.random`. Call it before `goto`.
 * Each repeat of `--repeat-each` has another seed.
 */
export async function stopTime(page: Page): Promise<void> {
  // The clock runs from zero until it is paused, and cannot go back.
  await page.clock.pauseAt("2030-01-01");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Animation.enable");
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await page.addInitScript((state) => {
    // Mulberry32.
    Math.random = () => {
      state = (state + 0x6d2b79f5) | 0;
      let bits = Math.imul(state ^ (state >>> 15), state | 1);
      bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
      return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
    };
  }, test.info().repeatEachIndex);
}

/** Waits until the browser has laid the page out, and has told its observers. The page's clock stands still. */
export function rendered(page: Page): Promise<void> {
  return page.evaluate(
    () =>
      new Promise<void>((done) => {
        const observer = new IntersectionObserver(() => {
          observer.disconnect();
          done();
        });
        observer.observe(document.documentElement);
      }),
  );
}

/** Lets time pass for the page's timers and frames, once it has seen all that the test has done. */
export async function runFor(page: Page, seconds: number): Promise<void> {
  await rendered(page);
  await page.clock.runFor(1000 * seconds);
}

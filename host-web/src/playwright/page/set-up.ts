// Brings a freshly loaded page to where a recording began.
import { engines } from "../../inspector/index.js";
import { findTarget } from "../../tape/elements.js";
import type { PageState } from "../../tape/format.js";
import type { Tape } from "../tape-file.js";
import { PATIENCE, realNow, sleep } from "./real-time.js";
import { setScroll } from "./scrolling.js";
import { FRAME_TIME, type Stage } from "./stage.js";

/** A page that had been open for longer than this, in ms, is given this long. */
const LONGEST_WAIT = 20_000;
/** Its objects may come this much later than they did. */
const GRACE = 1000;
/** The browser draws the page for its observers in the first few rounds, and then once in this many. */
const RENDER_INTERVAL = 60;

export const hasObjectsOf = (tape: Tape): boolean =>
  engines().reduce((sum, { objects }) => sum + objects.size, 0) >= tape.objects.length;

export function restoreScrollAndFocus({ scrolls, focus }: PageState): void {
  scrolls.forEach(setScroll);
  if (focus) (findTarget(focus) as HTMLElement | undefined)?.focus({ preventScroll: true });
}

/** Lets the page run for as long as it had been open, or until `hasBegun`. */
export async function runUpToStart(stage: Stage, tape: Tape, hasBegun: () => boolean): Promise<void> {
  const { t, page, hasLayout } = tape.start;
  const time = Math.min(t, LONGEST_WAIT);
  const isBeforeFirstFrame = !hasLayout && tape.objects.length > 0 && page.isLoading;
  const isReady = (): boolean => hasBegun() || (isBeforeFirstFrame && hasObjectsOf(tape));
  const deadline = realNow() + PATIENCE;
  restoreScrollAndFocus(page);
  for (let round = 0; !isReady(); round++) {
    await stage.settle(round < 3 || round % RENDER_INTERVAL === 0);
    if (isReady()) break;
    const isComplete = hasObjectsOf(tape);
    const limit = isComplete ? Math.max(time, 3 * FRAME_TIME) : time + GRACE;
    // Nothing says where in its period a repeating timer was, so it waits once there is nothing more to make.
    if (await stage.runNext(limit, limit, ({ repeats }) => !(repeats && isComplete))) continue;
    if (isComplete || realNow() > deadline) break;
    // A script may be on its way.
    await sleep(20);
  }
  if (isReady()) return;
  // The page may have grown since, and its observers must see where it is scrolled to.
  restoreScrollAndFocus(page);
  stage.moveTo(Math.max(stage.clock.now + FRAME_TIME, time));
  await stage.settle(true);
  if (hasBegun()) return;
  for (const engine of engines()) engine.relayout();
  await stage.runFrame();
  await stage.settle(true);
}

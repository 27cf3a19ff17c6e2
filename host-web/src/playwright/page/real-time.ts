// The browser's own clock and event loop, kept for the player before the page's are replaced.
import { LOAD_SCRIPTS } from "../protocol.js";

export { PATIENCE } from "../protocol.js";

export const realNow = performance.now.bind(performance);
const realTimeout = setTimeout.bind(window);
const RealIntersectionObserver = IntersectionObserver;
const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()!();

/** Waits for the promises' callbacks, and for whatever the browser has queued. */
export function nextTask(): Promise<void> {
  channel.port2.postMessage(0);
  return new Promise((done) => waiting.push(done));
}

export const sleep = (milliseconds: number): Promise<void> => new Promise((done) => realTimeout(done, milliseconds));

/** Lets the scripts that the page has asked for since it was set up arrive and run. */
export const loadScripts = async (): Promise<void> =>
  (window as { [LOAD_SCRIPTS]?: () => Promise<void> })[LOAD_SCRIPTS]?.();

/** Waits until the browser has laid the page out, and has told its observers. */
export async function render(): Promise<void> {
  const observer = await new Promise<IntersectionObserver>((done) => {
    new RealIntersectionObserver((_, itself) => done(itself)).observe(document.documentElement);
  });
  observer.disconnect();
  await nextTask();
}

/** Runs the page's code. What it throws is reported as the browser would. */
export function runGuarded(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}

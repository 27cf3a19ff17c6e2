// Timers that keep step with the physics: they stand still in a hidden tab, and slow down in a stall.

/** The most that one frame counts for, in seconds, as in the engine. */
const LONGEST_FRAME = 5 / 60;

const timers = new Set<{ left: number; run: () => void }>();
let last: number | undefined;
let isRunning = false;
let isPaused = false;

/** Runs something later. Returns what cancels it. */
export function after(seconds: number, run: () => void): () => void {
  const timer = { left: seconds, run };
  timers.add(timer);
  requestFrame();
  return () => timers.delete(timer);
}

export function setClockPaused(pause: boolean): void {
  isPaused = pause;
  requestFrame();
}

function requestFrame(): void {
  if (isRunning) return;
  isRunning = timers.size > 0 && !isPaused;
  if (isRunning) requestAnimationFrame(frame);
  else last = undefined;
}

function frame(now: number): void {
  const passed = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
  last = now;
  for (const timer of isPaused ? [] : [...timers]) {
    timer.left -= passed;
    if (timer.left <= 0 && timers.delete(timer)) timer.run();
  }
  isRunning = false;
  requestFrame();
}

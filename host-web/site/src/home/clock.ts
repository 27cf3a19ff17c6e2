// Timers that keep step with the physics: they stand still in a hidden tab, and slow down in a stall.

/** The most that one frame counts for, in seconds, as in the engine. */
const LONGEST_FRAME = 5 / 60;

const timers = new Set<{ left: number; run: () => void }>();
let last: number | undefined;
let isRunning = false;

/** Runs something later. Returns what cancels it. */
export function after(seconds: number, run: () => void): () => void {
  const timer = { left: seconds, run };
  timers.add(timer);
  if (!isRunning) requestAnimationFrame(frame);
  isRunning = true;
  return () => timers.delete(timer);
}

function frame(now: number): void {
  const passed = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
  for (const timer of [...timers]) {
    timer.left -= passed;
    if (timer.left <= 0 && timers.delete(timer)) timer.run();
  }
  isRunning = timers.size > 0;
  last = isRunning ? now : undefined;
  if (isRunning) requestAnimationFrame(frame);
}

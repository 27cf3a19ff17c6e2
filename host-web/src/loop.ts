// One loop for every world: deliver events, read layout, tick at a fixed rate, draw.
import { EVENT_WORDS, FRAME_RATE } from "../generated/wire.js";
import { number } from "./check.js";
import { wasm, words } from "./engine.js";
import { type Watcher, watchLayout } from "./layout.js";
import type { PhysicsObject } from "./physics-object.js";
import { draw, measure, savePreviousPoses, viewRecords } from "./views.js";
import type { World } from "./world.js";

/** Time lost in a longer stall is dropped, not caught up. */
const MAX_TICKS_A_FRAME = 5;
/** This many ticks without a frame mean that the tab was hidden. */
const HIDDEN_TAB_TICKS = 30;
/**
 * How far past a tick the loop starts. At 0, the frames of a 60 Hz or 120 Hz display would fall right on the ticks,
 * and rounding would give one frame none and the next two, which upsets the measured speed of a fling.
 */
const START_PHASE = 0.25;

/** Everything that is alive, by its handle. */
export const objects = new Map<number, PhysicsObject>();
export const worlds = new Set<World>();

/** What handlers have thrown since it was last reported. */
let errors: unknown[] = [];
let watcher: Watcher | undefined;
let viewsChanged = false;
let layoutChanged = false;
/** A view has moved, and no tick has seen it yet. */
let awaitsTick = false;
/** Whether any world had a handler when events were last dispatched. */
let hasListeners = false;
export let paused = false;
let request = 0;
/** When the last frame was, in ticks; NaN if the loop has been stopped since. */
let lastFrameTime = NaN;
/** How far time has got past the last tick, in ticks. */
let accumulator = 0;
/** The share of a tick that the last frame was drawn at. */
export let lastShare = 1;
let hasTickEvents = false;

/** Only the solid entry calls this, so the bundler leaves tick events out of the other. */
export function enableTickEvents(): void {
  hasTickEvents = true;
}

/** Runs a handler. If it throws, the others still run. */
export function guard(handler: () => void): void {
  try {
    handler();
  } catch (error) {
    errors.push(error);
  }
}

function report(): void {
  const thrown = errors;
  errors = [];
  if (thrown.length) throw thrown[0];
}

/** Asks for a frame, where there are frames. */
export function requestFrame(): void {
  if (!request && !paused && "requestAnimationFrame" in globalThis) request = requestAnimationFrame(frame);
}

/** Measures the views again before the next tick. Call it after a change that the page does not announce. */
export function relayout(): void {
  layoutChanged = true;
  requestFrame();
}

export function invalidateViews(): void {
  viewsChanged = true;
  relayout();
}

function dispatchEvents(): void {
  // Drain once more after the last handler is removed, so that a later handler gets no stale events.
  const hadListeners = hasListeners;
  hasListeners = [...worlds].some((world) => world.listening);
  if (!hadListeners && !hasListeners) return;
  const start = wasm.ui_physics_events_ptr() / 8;
  const records = [...words.subarray(start, start + wasm.ui_physics_take_events())];
  for (let at = 0; at < records.length; at += EVENT_WORDS) {
    const [kind, a, b, ...numbers] = records.slice(at, at + EVENT_WORDS);
    objects.get(a!)?.receive?.(kind!, objects.get(b!), numbers);
  }
}

/** An object, so that a recorder can see when the views are measured, and a replay can decide it. */
export const layoutReader = {
  /** Returns whether any view has moved, or nothing if they were not measured. */
  read: (isDue: boolean): boolean | undefined => (isDue ? measure() : undefined),
};

/** Reads the layout if it may have changed. Returns whether it has. */
function readLayout(): boolean {
  if (viewsChanged) {
    if (viewRecords.size) (watcher ??= watchLayout(relayout)).refresh();
    else {
      watcher?.stop();
      watcher = undefined;
    }
    viewsChanged = false;
  }
  let moved: boolean | undefined;
  watcher?.withoutObserving(() => {
    moved = layoutReader.read(layoutChanged);
    if (moved === undefined) return;
    // Handlers see the elements where they are laid out, since their poses are off until the next drawing.
    for (const world of worlds) world.emit("layout");
  });
  layoutChanged = false;
  return !!moved;
}

function advance(ticks: number, share: number): void {
  do {
    dispatchEvents();
    if (hasTickEvents && ticks >= 1) for (const world of worlds) world.emit("tick");
    awaitsTick = readLayout() || awaitsTick;
    if (ticks >= 1) {
      for (const world of worlds) world.emit("update");
      savePreviousPoses();
      wasm.ui_tick();
      awaitsTick = false;
    }
  } while (--ticks >= 1);
  for (const world of worlds) world.emit("draw");
  lastShare = share;
  repaint();
  for (const world of worlds) world.emit("frame");
}

/** The points of each SVG path's drawing at an earlier tick. */
export type PastPoints = Map<object, Float32Array>;

/** Writes the poses to the elements, and runs none of the page's handlers. */
export function repaint(share = lastShare, past?: PastPoints): void {
  watcher?.withoutObserving(() => draw(share));
  for (const world of worlds) world.emit("paint", share, past);
}

/** Reads the layout if it may have changed, and draws the last frame again. No time passes. */
export function redraw(): void {
  awaitsTick = readLayout() || awaitsTick;
  repaint();
}

export function frame(milliseconds: number): void {
  const now = (milliseconds * FRAME_RATE) / 1000;
  const elapsed = now - lastFrameTime;
  // After a rest or a hidden tab there is nothing to catch up with.
  accumulator = elapsed < HIDDEN_TAB_TICKS ? accumulator + Math.min(elapsed, MAX_TICKS_A_FRAME) : 1 + START_PHASE;
  const ticks = Math.floor(accumulator);
  accumulator -= ticks;
  lastFrameTime = now;
  advance(ticks, accumulator);
  // A handler that has restarted the clock has asked for a frame of its own.
  cancelAnimationFrame(request);
  request = 0;
  if (awaitsTick || layoutChanged || [...worlds].some((world) => !world.resting)) requestFrame();
  else lastFrameTime = NaN;
  report();
}

/**
 * Runs `ticks` sixtieths of a second of every world at once, and draws. This is how time passes in
 * Node, and while paused. Events reach their handlers at the start of the next tick.
 */
export function step(ticks = 1): void {
  advance(number(ticks, "step's ticks"), 1);
  report();
}

/** Stops or restarts the clock of every world. */
export function setPaused(pause: boolean): void {
  paused = pause;
  if (request) cancelAnimationFrame(request);
  request = 0;
  lastFrameTime = NaN;
  requestFrame();
}

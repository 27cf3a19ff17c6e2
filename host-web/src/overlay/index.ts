// wobble-physics/overlay: draws what the engine sees over the page, and pauses, steps and scrubs it.
import { engines, type Hook } from "../inspector/index.js";
import { Kind, unpack } from "./figures.js";
import type { Layer } from "./layers.js";
import { paint } from "./paint.js";
import { type Counts, Panel } from "./panel.js";
import { Projection } from "./projection.js";
import type { Capture } from "./capture.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

export interface Overlay {
  /** Resolves when it has been closed, from its panel or by `close()`. */
  readonly closed: Promise<void>;
  /** Takes it off the page, and restarts the clock if it had stopped it. */
  close(): void;
}

let shown: Overlay | undefined;

/**
 * Draws the shapes, homes and contacts of every world over the page, with a panel that can pause, step and scrub
 * back. Call it before or after worlds exist. If it is showing already, this returns the same overlay. On a server it
 * does nothing.
 */
export function showOverlay(): Overlay {
  if (!("document" in globalThis)) return { closed: Promise.resolve(), close() {} };
  return (shown ??= open());
}

function open(): Overlay {
  const timeline = new Timeline();
  const hidden = new Set<Layer>();
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const close = (): void => lifetime.abort();

  let hasScrolled = false;
  for (const type of ["scroll", "resize"]) {
    addEventListener(type, () => (hasScrolled = true), { capture: true, passive: true, signal });
  }

  const stage = new Stage((document) => {
    const panel = new Panel(document, timeline, hidden, { close, flip: () => stage.flip() });
    // The frame's callbacks run after the page's own, and a page's stepped clock does not stop them.
    const view = document.defaultView!;
    const frame = (): void => {
      if (signal.aborted) return;
      view.requestAnimationFrame(frame);
      if (hasScrolled) followLayout();
      hasScrolled = false;
      panel.update(draw(stage.clear(), timeline, hidden));
    };
    frame();
  });

  const closed = new Promise<void>((resolve) => {
    signal.onabort = () => {
      shown = undefined;
      stage.remove();
      timeline.close();
      resolve();
    };
  });
  return { closed, close };
}

/** A paused engine reads no layout by itself, so its elements would scroll away from their bodies. */
function followLayout(): void {
  for (const { paused, worlds } of engines()) if (paused) [...worlds][0]?.redraw();
}

function draw(context: CanvasRenderingContext2D, timeline: Timeline, hidden: ReadonlySet<Layer>): Counts {
  const counts = { awake: 0, bodies: 0 };
  for (const [engine, capture] of timeline.moment) {
    const drawWorlds = (): void => drawEngine(context, engine, capture, hidden, counts);
    if (timeline.rewound) capture.show(drawWorlds);
    else {
      // A paused page shows the tick itself, and not a time between two ticks.
      if (engine.paused) engine.repaint(1);
      drawWorlds();
    }
  }
  return counts;
}

function drawEngine(
  context: CanvasRenderingContext2D,
  engine: Hook,
  capture: Capture,
  hidden: ReadonlySet<Layer>,
  counts: Counts,
): void {
  for (const [world, words] of capture.figures) {
    const figures = [...unpack(words)];
    const count = (kind: Kind): number =>
      new Set(figures.filter((it) => it.kind === kind && it.owners[0]).map((it) => it.owners[0])).size;
    counts.awake += count(Kind.Awake);
    counts.bodies += count(Kind.Awake) + count(Kind.Resting);
    paint(context, figures, new Projection(engine, world, 0), hidden);
    if (world.roots[1]) paint(context, figures, new Projection(engine, world, 1), hidden);
  }
}

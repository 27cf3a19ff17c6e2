// How an engine's worlds and views looked after one tick.
import type { Hook } from "../inspector/index.js";
import { Row } from "../view-row.js";
import type { ViewRecord } from "../views.js";
import type { World } from "../world.js";
import { readFigures } from "./figures.js";

export class Capture {
  readonly figures: ReadonlyMap<World, Uint32Array>;
  /** About how much memory it holds. */
  readonly bytes: number;
  readonly #engine: Hook;
  readonly #views: readonly ViewRecord[];
  readonly #rows: Float32Array;

  constructor(engine: Hook) {
    this.#engine = engine;
    this.figures = new Map([...engine.worlds].map((world) => [world, readFigures(engine, world.handle)]));
    this.#views = [...engine.viewRecords];
    const lastId = this.#views.reduce((last, { id }) => Math.max(last, id), 0);
    this.#rows = engine.rows.slice(0, (lastId + 1) * Row.Length);
    this.bytes = [...this.figures.values()].reduce((sum, { byteLength }) => sum + byteLength, this.#rows.byteLength);
  }

  /** Poses the elements as they were then, and runs `work`. The engine is left as it was. */
  show(work: () => void): void {
    const { rows, viewRecords, repaint } = this.#engine;
    const present = rows.slice(0, this.#rows.length);
    for (const view of this.#views.filter((it) => viewRecords.has(it))) {
      const at = view.id * Row.Length;
      rows.set(this.#rows.subarray(at + Row.Pose, at + Row.Length), at + Row.Pose);
      // A pose is measured from the layout box, which may have moved since.
      for (const axis of [0, 1])
        rows[at + Row.Pose + axis]! += centre(this.#rows, at, axis) - centre(present, at, axis);
    }
    try {
      repaint(1);
      work();
    } finally {
      rows.set(present);
    }
  }
}

/** The x or the y of the centre of the layout box in the row that starts at `at`. */
export const centre = (rows: Float32Array, at: number, axis: number): number =>
  rows[at + Row.X + axis]! + rows[at + Row.Width + axis]! / 2;

// How an engine's worlds and views looked after one tick.
import type { Hook } from "../inspector/index.js";
import type { PastPoints } from "../loop.js";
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
  readonly #points: PastPoints = new Map();

  constructor(engine: Hook) {
    this.#engine = engine;
    this.figures = new Map([...engine.worlds].map((world) => [world, readFigures(engine, world.handle)]));
    this.#views = [...engine.viewRecords];
    const lastId = this.#views.reduce((last, { id }) => Math.max(last, id), 0);
    this.#rows = engine.rows.slice(0, (lastId + 1) * Row.Length);
    for (const world of engine.worlds) world.emit("capture", this.#points);
    const arrays = [this.#rows, ...this.figures.values(), ...this.#points.values()];
    this.bytes = arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  /** Poses the elements and shapes the paths as they were then, and runs `work`. The engine is left as it was. */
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
      repaint(1, this.#points);
      work();
    } finally {
      rows.set(present);
    }
  }
}

/** The x or the y of the centre of the layout box in the row that starts at `at`. */
export const centre = (rows: Float32Array, at: number, axis: number): number =>
  rows[at + Row.X + axis]! + rows[at + Row.Width + axis]! / 2;

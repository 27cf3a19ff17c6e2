import { Command, FRAME_RATE, Key, Query } from "../../generated/wire.js";
import * as check from "../check.js";
import type { Group } from "../encode.js";
import { wasm } from "../engine.js";
import { lastShare } from "../loop.js";
import { watchRefusal } from "../solid/refusal.js";
import { requireSolid } from "../solid/solver.js";
import type { Node, Unsubscribe } from "../types.js";
import { countDrops, withZone } from "./area.js";
import { closedCurve } from "./curve.js";
import { Drawing } from "./drawing.js";
import { POURING, ranged } from "./options.js";
import { readPoints } from "./points.js";
import { surfaceOf } from "./surface.js";
import type { Area, PourOptions } from "./types.js";
import type { World } from "./world.js";

/** @internal */
export const DEFAULT_DROP_SIZE = 8;
const DEFAULT_LANES = 3;
const MAX_LANES = 1024;
/** A pour leaves out a drop that would be within this fraction of its size from another. */
const CLEARANCE = 0.8;

/** @internal */
export const WATER_OPTIONS: Group = {
  dropSize: ranged(Key.DropSize, 1, 256),
  density: ranged(Key.Density, 1e-6, 1e6),
  viscosity: ranged(Key.Viscosity, 0, 100),
  layer: Key.Layer,
  mask: Key.Mask,
};

function isClear(positions: Float32Array, x: number, y: number, distance: number): boolean {
  for (let at = 0; at < positions.length; at += 2) {
    if ((positions[at]! - x) ** 2 + (positions[at + 1]! - y) ** 2 < distance ** 2) return false;
  }
  return true;
}

/** All the water of one world, which is its `water`. */
export class Water {
  /** The distance between drops, in px. */
  readonly dropSize: number;
  readonly #world: World;
  readonly #drawing: Drawing;

  /** @internal */
  constructor(world: World, dropSize: number) {
    this.#world = world;
    this.dropSize = dropSize;
    this.#drawing = new Drawing(world, {
      pointsAt: (share) => this.#positionsAt(share),
      trace: (positions) => surfaceOf(positions, dropSize).map(closedCurve).join(""),
      isFrozen: () => !!world.isFrozen,
    });
  }

  /** How many drops there are. */
  get count(): number {
    return this.#world.query(Query.Drops);
  }

  /** Where the drops are in the world, oldest first, as x, y, x, y… */
  get positions(): Float32Array<ArrayBuffer> {
    return readPoints(this.#world, wasm.wobble_read_drop_positions);
  }

  /** In px/s, in the same order. */
  get velocities(): Float32Array<ArrayBuffer> {
    return readPoints(this.#world, wasm.wobble_read_drop_velocities);
  }

  /** Its smooth surface, for the `d` of an SVG path or for `new Path2D()`. Like a view, it moves between ticks. */
  get path(): string {
    return this.#drawing.pathAt(lastShare);
  }

  /** Keeps an SVG `<path>` in its shape. The path is emptied when that stops, or when the world is destroyed. */
  drawTo(element: Node): Unsubscribe {
    return this.#drawing.drawTo(element);
  }

  #positionsAt(share: number): Float32Array {
    const { positions, velocities } = this;
    const secondsAgo = (1 - share) / FRAME_RATE;
    return positions.map((value, at) => value - velocities[at]! * secondsAgo);
  }

  /** Whether it has been still for long enough to cost nothing. */
  get sleeping(): boolean {
    return !!this.#world.query(Query.Sleeping);
  }

  /** How hard it was struck in the last tick, for choosing a sound: the sum of its sudden changes of speed, in px/s. */
  get splash(): number {
    return this.#world.query(Query.Splash);
  }

  /** How many drops are in an area. */
  countIn(area: Area): number {
    requireSolid(this.#world, "water.countIn()");
    return this.#world.destroyed ? 0 : countDrops(this.#world, area);
  }

  /** Fills the part of an area that nothing else takes up, and returns how many drops that took. */
  fill(area: Area): number {
    return this.#change("fill", () =>
      withZone(this.#world, area, (zone) => {
        const cause = watchRefusal();
        zone.command(Command.Fill, "");
        if (cause()) check.fail(`cannot fill the area: ${cause()}`, RangeError);
      }),
    );
  }

  /** Removes the drops in an area, or all of them, and returns how many there were. */
  remove(area?: Area): number {
    return this.#change("remove", () => {
      if (area === undefined) this.#world.command(Command.Drain, "");
      else withZone(this.#world, area, (zone) => zone.command(Command.Drain, ""));
    });
  }

  /**
   * Adds a row of drops at a point of the world, and returns how many had room. For a steady stream that follows a
   * pointer, call it from `world.onTick`.
   */
  pour(x: number, y: number, options: PourOptions = {}): number {
    const { dropSize } = this;
    const { velocity = POURING, width = DEFAULT_LANES * dropSize } = check.options(options, "pour", {
      velocity: 0,
      width: 0,
    });
    const [vx, vy] = check.pair(velocity, "pour.velocity");
    const lanes = Math.max(1, Math.round(check.within(width, "pour.width", 0, MAX_LANES * dropSize) / dropSize));
    const middle = [check.number(x, "pour's x"), check.number(y, "pour's y")] as const;
    // `Math.hypot` may round differently in another browser.
    const speed = Math.sqrt(vx * vx + vy * vy);
    const [acrossX, acrossY] = speed ? [vy / speed, -vx / speed] : [1, 0];
    const { positions } = this;
    return this.#change("pour", () => {
      for (let lane = 0; lane < lanes; lane++) {
        const offset = (lane - (lanes - 1) / 2) * dropSize;
        const place = [middle[0] + acrossX * offset, middle[1] + acrossY * offset] as const;
        if (isClear(positions, ...place, CLEARANCE * dropSize))
          this.#world.command(Command.AddDrop, "pour", ...place, vx, vy);
      }
    });
  }

  /** Returns how many drops a change has added or removed. */
  #change(method: string, change: () => void): number {
    requireSolid(this.#world, `water.${method}()`);
    const before = this.count;
    if (!this.#world.destroyed) change();
    return Math.abs(this.count - before);
  }
}

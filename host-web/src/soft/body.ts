import { Key, Query, ShapeKind, SOFT_POINTS } from "../../generated/wire.js";
import { bodyShape } from "../body-options.js";
import { encode, type Encoder, type Group, list, POINT, POSITION, SHAPES, withRequired } from "../encode.js";
import { wasm } from "../engine.js";
import { lastShare } from "../loop.js";
import { Body, BODY_OPTIONS } from "../solid/body.js";
import type { BodyOptions } from "../solid/types.js";
import type { Node, Unsubscribe } from "../types.js";
import { closedCurve } from "./curve.js";
import { Drawing } from "./drawing.js";
import { boxInWorld } from "./measure.js";
import { ranged } from "./options.js";
import { readPoints } from "./points.js";
import type { SoftBodyOptions } from "./types.js";
import type { World } from "./world.js";

/** The wire makes a body soft by giving it a softness, so it has no default of its own. This is the core's. */
const DEFAULT_SOFTNESS = 0.04;

const outline = bodyShape({ ...SHAPES, polygon: [ShapeKind.Polygon, { polygon: list(SOFT_POINTS, POINT) }] });

/** A mesh is made once, so `"view"` becomes the element's present box. A later key wins, such as a `position`'s. */
const softShape: Encoder = (value, path, request) => {
  outline(value, path, request);
  if (value !== "view") return;
  const { centre, half } = boxInWorld(request.viewRecords[0]!.element, request.world);
  encode({ half: [Key.HalfWidth, Key.HalfHeight], centre: POSITION }, { half, centre }, path, request);
  request.pairs.push(Key.Shape, ShapeKind.Box);
};

const INHERITED: Group = Object.fromEntries(
  Object.entries(BODY_OPTIONS).filter(([name]) => name !== "parts" && name !== "kinematic"),
);
const OPTIONS = withRequired(
  { ...INHERITED, shape: softShape, softness: ranged(Key.Softness, 0.002, 0.25), damping: ranged(Key.SoftDamping, 0) },
  "shape",
);

/**
 * A body that squashes and bends. Its position and its angle, which its views follow, are those that fit it best.
 * Make one with `world.softBody()`.
 */
export class SoftBody extends Body {
  /** @internal Its outline before the last tick, unless it has jumped since. */
  previousOutline: Float32Array | undefined;
  readonly #drawing = new Drawing(this, {
    pointsAt: (share) => this.#outlineAt(share),
    trace: closedCurve,
    isFrozen: () => !!(this.viewRecords[0] ?? this.world).isFrozen,
  });

  /** @internal */
  constructor(options: SoftBodyOptions, world: World) {
    super({ ...options, softness: options?.softness ?? DEFAULT_SOFTNESS } as BodyOptions, world, OPTIONS);
  }

  /** Up to 32 points of the world, clockwise, as x, y, x, y… */
  get outline(): Float32Array<ArrayBuffer> {
    return readPoints(this, wasm.wobble_read_outline);
  }

  /** What its outline encloses, in px². */
  get area(): number {
    return this.query(Query.Area);
  }

  /** A smooth outline, for the `d` of an SVG path or for `new Path2D()`. Like a view, it moves between ticks. */
  get path(): string {
    return this.#drawing.pathAt(lastShare);
  }

  /** Keeps an SVG `<path>` in its shape. The path is emptied when that stops, or when the body is destroyed. */
  drawTo(element: Node): Unsubscribe {
    return this.#drawing.drawTo(element);
  }

  #outlineAt(share: number): Float32Array {
    const { outline, previousOutline = outline } = this;
    return outline.map((value, at) => value + (previousOutline[at]! - value) * (1 - share));
  }

  override teleport(x: number, y: number, angle?: number): void {
    super.teleport(x, y, angle);
    this.previousOutline = undefined;
  }
}

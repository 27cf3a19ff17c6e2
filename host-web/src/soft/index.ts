// `wobble-physics/soft`: all of `wobble-physics/solid`, with soft bodies and water.
import { requireEngine } from "../hook.js";
import type { WorldOptions } from "./types.js";
import { World } from "./world.js";

export * from "../api.js";
export type {
  Body,
  BodyOptions,
  Break,
  Collider,
  ColliderOptions,
  Contact,
  ContactBegin,
  ContactEnd,
  Energy,
  Geometry,
  Joint,
  JointOptions,
  LinearMotor,
  Momentum,
  Motor,
  Obstacle,
  Part,
  RayHit,
  Shape,
  ShapeHit,
  ZoneOptions,
} from "../solid/index.js";
export type { SoftBody } from "./body.js";
export type { Drain, Source } from "./flow.js";
export type {
  Area,
  DrainOptions,
  Flow,
  PourOptions,
  SoftBodyOptions,
  SoftShape,
  SourceOptions,
  WaterOptions,
} from "./types.js";
export type { Water } from "./water.js";
export type { World, WorldOptions };

/**
 * Makes a world that can hold soft bodies and water.
 *
 * ```js
 * const world = createWorld({ root: "tank", bounds: "tank" });
 * const jelly = world.softBody({ shape: { circle: 40 }, position: [100, 50], density: 0.5 });
 * world.water.fill({ box: [150, 50], at: [150, 250] });
 * // These are the ids of two SVG paths.
 * jelly.drawTo("skin");
 * world.water.drawTo("sea");
 * ```
 */
export function createWorld(options: WorldOptions = {}): World {
  requireEngine();
  return new World(options);
}

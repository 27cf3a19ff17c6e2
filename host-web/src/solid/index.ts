import { requireEngine } from "../hook.js";
import type { WorldOptions } from "./types.js";
import { World } from "./world.js";

export * from "../api.js";
export type { Body } from "./body.js";
export type { Collider } from "./collider.js";
export type { Joint } from "./joint.js";
export type {
  BodyOptions,
  Break,
  ColliderOptions,
  Contact,
  ContactBegin,
  ContactEnd,
  Energy,
  Geometry,
  JointOptions,
  LinearMotor,
  Momentum,
  Motor,
  Obstacle,
  Part,
  RayHit,
  Shape,
  ShapeHit,
  WorldOptions,
  ZoneOptions,
} from "./types.js";
export type { World };

/**
 * Makes a world whose bodies stack, sleep and can be joined.
 *
 * ```js
 * const world = createWorld();
 * const sign = world.body({ views: ["sign"], shape: { box: [60, 20] }, position: [200, 120] });
 * world.joint({ type: "pin", a: sign, at: [200, 100] });
 * ```
 */
export function createWorld(options: WorldOptions = {}): World {
  requireEngine();
  return new World(options);
}

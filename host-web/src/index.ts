import { fail } from "./check.js";
import { requireEngine } from "./hook.js";
import type { WorldOptions } from "./types.js";
import { World, WORLD_OPTIONS } from "./world.js";

export * from "./api.js";
export type { Body } from "./body.js";
export type { Collider } from "./collider.js";
export type { World };

const solver = (name: unknown): unknown =>
  name === "contract" || fail('for another solver, import "wobble-physics/solid"');

/**
 * Makes a world. In a browser it runs by itself for as long as something moves.
 *
 * ```js
 * const spring = { stiffness: 200, damping: 10 };
 * const body = createWorld().body({ views: [button], anchor: { to: "layout", spring } });
 * body.draggable();
 * ```
 */
export function createWorld(options: WorldOptions = {}): World {
  requireEngine();
  return new World(options, { ...WORLD_OPTIONS, solver });
}

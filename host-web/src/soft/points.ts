import { wasm } from "../engine.js";
import type { PhysicsObject } from "../physics-object.js";

/** Calls an export that writes an object's points, and returns a copy of them as x, y, x, y… */
export function readPoints(object: PhysicsObject, read: (handle: number) => number): Float32Array<ArrayBuffer> {
  const count = object.destroyed ? 0 : read(object.handle);
  return new Float32Array(wasm.memory.buffer, wasm.wobble_points_ptr(), 2 * count).slice();
}

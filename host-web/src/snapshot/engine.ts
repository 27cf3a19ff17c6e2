// Reading and drawing a state that has just been loaded.
import { BODIES, COLLIDERS, EMITTERS, JOINTS, type Kind, WORLDS, ZONES } from "../../generated/wire.js";
import { type Hook, inspect } from "../inspector/index.js";
import { Row } from "../view-row.js";
import type { World } from "../world.js";

const MAX_OBJECTS = WORLDS + BODIES + COLLIDERS + ZONES + EMITTERS + JOINTS;

export const kindOf = (handle: number): Kind => handle >>> 28;

export function liveHandles(engine: Hook): Set<number> {
  const inspector = inspect(engine);
  const { exports, storage } = inspector;
  const { buffer, byteOffset } = inspector.buffer(4 * MAX_OBJECTS);
  const count = exports.list_objects(storage, byteOffset, MAX_OBJECTS);
  return new Set(new Uint32Array(buffer, byteOffset, count));
}

export function isListening(engine: Hook, world: World): boolean {
  const { exports, storage } = inspect(engine);
  return !!exports.is_listening(storage, world.handle);
}

/** Shows the state at once, even while paused. Particles are hidden until the next tick poses them. */
export function paint(engine: Hook, world: World): void {
  const { exports, storage } = inspect(engine);
  engine.invalidateViews();
  world.redraw();
  for (const record of engine.viewRecords) {
    record.previous = undefined;
    engine.rows[record.id * Row.Length + Row.Opacity] = 0;
  }
  exports.pose_bodies(storage, engine.wasm.wobble_views_ptr());
  engine.repaint();
}

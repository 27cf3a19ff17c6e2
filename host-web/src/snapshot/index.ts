// `wobble-physics/snapshot`: saving the state of every world, and going back to it.
import { KindNames } from "../../generated/wire.js";
import { fail, refuse } from "../check.js";
import { engines, type Hook, inspect } from "../inspector/index.js";
import type { PhysicsObject } from "../physics-object.js";
import type { World } from "../world.js";
import { kindOf, liveHandles, paint } from "./engine.js";
import { type Memo, memoOf, reconcile, revive } from "./objects.js";

/** What a snapshot knows of the page that saved it. */
interface Origin {
  readonly engine: Hook;
  readonly memos: ReadonlyMap<PhysicsObject, Memo>;
}

/** Every world as it was at one moment. Make one with `save()`. */
export interface Snapshot {
  /** The physics alone, to store or to send. Rust's `Physics::load` takes the same bytes. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** What `restore()` has done to the objects. */
export interface Restored {
  /** Those that had been destroyed, and are back. They have no handlers, and are not draggable. */
  revived: PhysicsObject[];
  /** Those that were made after the snapshot, and have been destroyed. */
  destroyed: PhysicsObject[];
}

const origins = new WeakMap<object, Origin>();

function engineOf(world: World, call: string): Hook {
  const engine = engines().find(({ worlds }) => worlds.has(world));
  return engine ?? refuse(`${call}'s world`, "a world that has not been destroyed", world);
}

function bytesOf(source: unknown): Uint8Array {
  const bytes = (source as Partial<Snapshot> | undefined)?.bytes ?? source;
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  refuse("restore's snapshot", "a snapshot, or its bytes", source);
}

/** Saves `world`, and with it every other world of the same import, since they share one engine. */
export function save(world: World): Snapshot {
  const engine = engineOf(world, "save");
  const snapshot = Object.freeze({ bytes: inspect(engine).save() });
  const memos = new Map([...engine.objects.values()].map((object) => [object, memoOf(object)]));
  origins.set(snapshot, { engine, memos });
  return snapshot;
}

/**
 * Takes `world`, and every other world of the same import, back to a snapshot. Handlers and `draggable` stay as they
 * are. Given bytes alone, the page must already have made the snapshot's objects, in the same order.
 *
 * It throws, and changes nothing, if the bytes are damaged or are of other objects.
 */
export function restore(world: World, snapshot: Snapshot | ArrayBuffer | Uint8Array): Restored {
  const engine = engineOf(world, "restore");
  const bytes = bytesOf(snapshot);
  const origin = origins.get(snapshot);
  const memos = origin?.engine === engine ? origin.memos : undefined;
  const inspector = inspect(engine);

  const before = inspector.save();
  inspector.load(bytes);
  const handles = liveHandles(engine);
  const isKept = (object: PhysicsObject): boolean => memos?.has(object) ?? handles.has(object.handle);
  const stranger = memos ? undefined : [...handles].find((handle) => !engine.objects.has(handle));
  if (stranger || !isKept(world)) {
    inspector.load(before);
    const kind = Object.entries(KindNames).find(([, number]) => number === +kindOf(stranger ?? 0))?.[0];
    fail(kind ? `the snapshot has a ${kind} that this page has not made` : "the snapshot is older than this world");
  }

  const destroyed = [...engine.objects.values()].filter((object) => !isKept(object));
  for (const object of destroyed) object.destroy();
  for (const object of engine.objects.values()) object.emit("restore");
  const revived = [...(memos?.keys() ?? [])].filter((object) => revive(engine, object));
  // A world lists its objects in this map's order, which must stay oldest first.
  for (const object of memos?.keys() ?? []) {
    if (engine.objects.get(object.handle) !== object) continue;
    engine.objects.delete(object.handle);
    engine.objects.set(object.handle, object);
  }
  // Destroying and reviving may have sent commands, which are no part of the snapshot.
  inspector.load(bytes);

  for (const handle of handles) if (!engine.objects.has(handle)) engine.wasm.ui_physics_destroy(handle);
  for (const object of engine.objects.values()) reconcile(engine, object, memos?.get(object));
  paint(engine, world);
  return { revived, destroyed };
}

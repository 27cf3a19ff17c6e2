// Brings the objects in JavaScript into line with an engine that has gone back in time.
import { Command, Kind } from "../../generated/wire.js";
import type { Body } from "../body.js";
import type { Hook } from "../inspector/index.js";
import type { PhysicsObject } from "../physics-object.js";
import type { Joint } from "../solid/joint.js";
import type { World } from "../world.js";
import { isListening, kindOf } from "./engine.js";

/** What an object remembered of its state in the engine. */
export interface Memo {
  readonly fields: Partial<Pick<Body, "anchorKind" | "restAngle"> & Pick<World, "hasGravity">>;
  readonly watchesRest?: boolean | undefined;
  /** The drag rules that the engine had been sent. */
  readonly sent?: ReadonlyMap<Command, string> | undefined;
}

const isWorld = (object: PhysicsObject): object is World => kindOf(object.handle) === Kind.World;
const isBody = (object: PhysicsObject): object is Body => kindOf(object.handle) === Kind.Body;
const isJoint = (object: PhysicsObject): object is Joint => kindOf(object.handle) === Kind.Joint;

export function memoOf(object: PhysicsObject): Memo {
  if (isWorld(object)) return { fields: { hasGravity: object.hasGravity } };
  if (!isBody(object)) return { fields: {} };
  const { anchorKind, restAngle, watchesRest, rules } = object;
  return { fields: { anchorKind, restAngle }, watchesRest, sent: rules && new Map(rules.sent) };
}

/** Brings back an object that has been destroyed, if it can. What it belongs to must have been brought back first. */
export function revive(engine: Hook, object: PhysicsObject): boolean {
  const { objects, freeIds } = engine;
  const { viewRecords } = object;
  const joined = isJoint(object) ? [object.a, object.b].filter((body) => !!body) : [];
  const canReturn =
    objects.get(object.handle) !== object &&
    ![object.world, ...joined].some((owner) => owner.destroyed) &&
    viewRecords.every(({ element, id }) => element.isConnected && freeIds.includes(id));
  if (!canReturn) return false;

  objects.set(object.handle, object);
  viewRecords.forEach(({ element, id, roots, role, textures }, index) => {
    // The engine knows the view by this id, and the last free one is the next to be taken.
    freeIds.push(...freeIds.splice(freeIds.indexOf(id), 1));
    viewRecords[index] = Object.assign(engine.attachView(element, roots, role, "a restored view"), { textures });
  });
  if (isJoint(object)) object.followBodies();
  return true;
}

/** Tells the engine of the handlers and drags that the page has now. It sends nothing if they are as they were. */
export function reconcile(engine: Hook, object: PhysicsObject, memo: Memo | undefined): void {
  Object.assign(object, memo?.fields);
  if (isWorld(object) && isListening(engine, object) !== object.listening) object.countHandlers(0);
  if (!isBody(object)) return;

  // The pointer that held it has gone.
  if (object.isDraggable && object.mode === "grabbed") object.release();
  if (!memo) return;
  if (object.watchesRest && !memo.watchesRest) object.command(Command.RestEvents, "", 1);
  const { rules } = object;
  if (memo.sent && !rules) object.command(Command.ClearDrag, "");
  // At the next layout, the rules send whatever differs from this.
  rules?.sent.clear();
  memo.sent?.forEach((args, command) => rules?.sent.set(command, args));
}

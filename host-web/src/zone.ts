import { EventKind, Key } from "../generated/wire.js";
import type { Body } from "./body.js";
import { GEOMETRIES, withRequired, shape } from "./encode.js";
import { PhysicsObject } from "./physics-object.js";
import type { Unsubscribe } from "./types.js";

/** @internal */
export const ZONE_OPTIONS = withRequired({ shape: shape(GEOMETRIES), mask: Key.Mask }, "shape");

/** An area that reports the bodies whose centres enter and leave it. Make one with `world.zone()`. */
export class Zone extends PhysicsObject {
  onEnter(handler: (body: Body) => void): Unsubscribe {
    return this.on(EventKind.Enter, handler);
  }

  /** A body that is destroyed inside does not leave. */
  onLeave(handler: (body: Body) => void): Unsubscribe {
    return this.on(EventKind.Leave, handler);
  }

  /** @internal */
  override receive(kind: EventKind, body: PhysicsObject | undefined): void {
    if (body) this.emit(kind, body);
  }
}

import { EventKind, Key } from "../generated/wire.js";
import type { Body } from "./body.js";
import { GEOMETRIES, needing, shape } from "./encode.js";
import { Thing } from "./thing.js";
import type { Unsubscribe } from "./types.js";

/** @internal */
export const ZONE_OPTIONS = needing({ shape: shape(GEOMETRIES), mask: Key.Mask }, "shape");

/** An area that tells of the bodies whose centres come and go. Make one with `world.zone()`. */
export class Zone extends Thing {
  onEnter(handler: (body: Body) => void): Unsubscribe {
    return this.on(EventKind.Enter, handler);
  }

  /** A body that is destroyed inside does not leave. */
  onLeave(handler: (body: Body) => void): Unsubscribe {
    return this.on(EventKind.Leave, handler);
  }

  /** @internal */
  override receive(kind: EventKind, body: Thing | undefined): void {
    if (body) this.emit(kind, body);
  }
}

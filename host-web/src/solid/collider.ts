import { Command, Key } from "../../generated/wire.js";
import { Collider as ContractCollider, COLLIDER_OPTIONS as CONTRACT_OPTIONS } from "../collider.js";
import { flag, GEOMETRIES, withRequired, shape } from "../encode.js";
import { KEEP } from "../physics-object.js";
import { ROUNDED } from "./shapes.js";
import { requireSolid, solidOnly } from "./solver.js";

/** @internal */
export const geometry = shape({ ...GEOMETRIES, ...ROUNDED });

/** @internal */
export const COLLIDER_OPTIONS = withRequired(
  {
    ...CONTRACT_OPTIONS,
    shape: geometry,
    angle: Key.Angle,
    surfaceSpeed: solidOnly(Key.SurfaceSpeed),
    oneWay: solidOnly(flag(Key.OneWay)),
  },
  "shape",
);

/** A wall, a floor or a paddle. Make one with `world.collider()`. */
export class Collider extends ContractCollider {
  /** Takes its middle to a point during the next tick, pushing and dragging what it touches. */
  move(x: number, y: number, angle?: number): void {
    this.command(Command.Move, "move", x, y, angle ?? KEEP);
  }

  /** Puts its middle at a point, and sweeps nothing along. */
  teleport(x: number, y: number, angle?: number): void {
    this.command(Command.Teleport, "teleport", x, y, angle ?? KEEP);
  }

  /** Replaces its `surfaceSpeed`, and wakes what lies on it. */
  setSurfaceSpeed(speed: number): void {
    requireSolid(this.world, "collider.setSurfaceSpeed()");
    this.command(Command.SurfaceSpeed, "setSurfaceSpeed", speed);
  }
}

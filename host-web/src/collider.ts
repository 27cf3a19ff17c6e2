import { Key, Kind } from "../generated/wire.js";
import { GEOMETRIES, type Group, MATERIAL, withRequired, shape, reference } from "./encode.js";
import { PhysicsObject } from "./physics-object.js";

/** @internal */
export const COLLIDER_OPTIONS: Group = {
  shape: shape(GEOMETRIES),
  ...MATERIAL,
  owner: withRequired(
    {
      body: reference(Key.Owner, Kind.Body, "body"),
      squash: Key.OwnerSquash,
      squashLimit: Key.OwnerSquashLimit,
      spin: Key.OwnerSpin,
      spinLimit: Key.OwnerSpinLimit,
      minSpeed: Key.OwnerSpeed,
    },
    "body",
  ),
};

/** A wall or a floor. Make one with `world.collider()`. */
export class Collider extends PhysicsObject {
  /** Keeps other objects from passing for a collider. */
  declare private readonly brand: never;
}

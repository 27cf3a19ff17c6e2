import { Key, Kind } from "../generated/wire.js";
import { GEOMETRIES, type Group, MATERIAL, needing, shape, thing } from "./encode.js";
import { Thing } from "./thing.js";

/** @internal */
export const COLLIDER_OPTIONS: Group = {
  shape: shape(GEOMETRIES),
  ...MATERIAL,
  owner: needing(
    {
      body: thing(Key.Owner, Kind.Body, "body"),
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
export class Collider extends Thing {
  /** Keeps other things from passing for a collider. */
  declare private readonly brand: never;
}

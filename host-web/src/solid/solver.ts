// A world of the contract's solver would ignore what only the solid solver has, so that is refused.
import { fail } from "../check.js";
import { encode, type Encoder, type Field } from "../encode.js";
import type { World as ContractWorld } from "../world.js";
import type { World } from "./world.js";

export function requireSolid(world: ContractWorld, what: string): void {
  if (!(world as World).isSolid) fail(`${what} needs the solid solver`);
}

/** An option that needs the solid solver, unless it is false or 0. */
export const solidOnly =
  (field: Field): Encoder =>
  (value, path, request) => {
    encode(field, value, path, request);
    if (value) requireSolid(request.world, path);
  };

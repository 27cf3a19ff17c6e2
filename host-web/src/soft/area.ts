// The areas that water is counted in, added to and removed from.
import { Kind, ZONES } from "../../generated/wire.js";
import * as check from "../check.js";
import { type CreateRequest, encode } from "../encode.js";
import { send, wasm } from "../engine.js";
import { geometry } from "../solid/collider.js";
import { explained, watchRefusal } from "../solid/refusal.js";
import { Zone } from "../zone.js";
import { boxInWorld } from "./measure.js";
import type { Area } from "./types.js";
import type { World } from "./world.js";

/** Replaces an element with its box. The box is sharp, because a zone ignores `corner`. */
function measured(area: Area, path: string, world: World): Area {
  const name = ["node", "inside"].find((each) => each in Object(area));
  if (!name) return area;
  const given = check.options(area, path, name === "node" ? { node: 0, pad: 0, corner: 0 } : { inside: 0, pad: 0 });
  const element = check.element(given[name], `${path}.${name}`);
  const pad = check.number(given.pad ?? 0, `${path}.pad`);
  const { centre, half } = boxInWorld(element, world);
  return { box: [Math.max(0, half[0] + pad), Math.max(0, half[1] + pad)], at: centre };
}

/** It changes nothing, so a recording does not hear of it, and a world that rests goes on resting. */
export function countDrops(world: World, area: Area): number {
  const request: CreateRequest = { pairs: [], viewRecords: [], world };
  encode(geometry, measured(area, "area", world), "area", request);
  const cause = watchRefusal();
  const count = send(request.pairs, (start, bytes) => wasm.wobble_count_drops(world.handle, start, bytes));
  if (cause()) check.fail(`cannot make the area: ${cause()}`);
  return count;
}

/** The wire changes the water in an area through a zone, so a call borrows one. */
export function withZone<T>(world: World, area: Area, use: (zone: Zone) => T): T {
  const zone = explained(
    "area",
    () => new Zone([Kind.Zone, "area", ZONES, geometry], measured(area, "area", world), world),
  );
  try {
    return use(zone);
  } finally {
    zone.destroy();
  }
}

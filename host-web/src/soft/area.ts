// The wire acts on an area of water through a zone, so a call borrows one.
import { Kind, ZONES } from "../../generated/wire.js";
import * as check from "../check.js";
import { geometry } from "../solid/collider.js";
import { explained } from "../solid/refusal.js";
import { Zone } from "../zone.js";
import { boxInWorld } from "./measure.js";
import type { Area } from "./types.js";
import type { World } from "./world.js";

/** Replaces an element with its box. */
function measured(area: Area, path: string, world: World): Area {
  const name = ["node", "inside"].find((each) => each in Object(area));
  if (!name) return area;
  const given = check.options(area, path, name === "node" ? { node: 0, pad: 0, corner: 0 } : { inside: 0, pad: 0 });
  const element = check.element(given[name], `${path}.${name}`);
  const pad = check.number(given.pad ?? 0, `${path}.pad`) * (name === "node" ? 1 : -1);
  const { centre, half } = boxInWorld(element, world);
  return { box: [Math.max(0, half[0] + pad), Math.max(0, half[1] + pad)], at: centre };
}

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

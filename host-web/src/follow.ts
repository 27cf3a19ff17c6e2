// Moves bodies with their containers. Scrolling moves a home in a panel or a fixed bar, and a spring that chased it
// would lag.
import { Command } from "../generated/wire.js";
import type { Body } from "./body.js";
import { corner, type Corrections, parentOf } from "./coordinates.js";
import { byAxis, distance } from "./points.js";
import type { Point } from "./types.js";
import { layoutOf, rootOf, shiftPose, type ViewRecord } from "./views.js";
import type { World } from "./world.js";

/** Where a view was measured. */
interface Place {
  readonly centre: Point;
  readonly size: Point;
  /** The corner of its parent's content, on its surface. */
  readonly container: Point;
  /** The sum of the scroll positions round it. */
  readonly scroll: number;
}

const places = new WeakMap<ViewRecord, Place>();

const scrollRound = (element?: Element): number =>
  element ? element.scrollLeft + element.scrollTop + scrollRound(parentOf(element)) : 0;

/** The part of a view's place that its body moves with at once, if any. A spring covers the rest. */
function followed(body: Body, { element }: ViewRecord, before: Place, now: Place): "centre" | "container" | undefined {
  if (!body.isSprung) return "centre";
  if (!body.rules && before.scroll === now.scroll) return undefined;
  const isPinned = /fixed|sticky/.test(getComputedStyle(element).position);
  return isPinned || distance(before.size, now.size) ? "centre" : "container";
}

/** Call it after the views have been measured. */
export function followContainers(world: World): void {
  const known: Corrections = new Map();
  for (const body of world.bodies) {
    const [view] = body.viewRecords;
    const layout = view && layoutOf(view);
    if (!layout) continue;
    const before = places.get(view);
    if (!body.hasLayoutHome || !(body.isSprung || body.rules?.glides)) {
      places.delete(view);
      continue;
    }
    const parent = parentOf(view.element);
    const [inner, outer] = [corner(parent, known), corner(rootOf(view), known)];
    const now = { ...layout, container: byAxis((axis) => inner[axis] - outer[axis]), scroll: scrollRound(parent) };
    places.set(view, now);
    const part = before && distance(before.centre, now.centre) > 0 && followed(body, view, before, now);
    if (!part) continue;
    const shift = byAxis((axis) => now[part][axis] - before[part][axis]);
    body.command(Command.Shift, "", ...shift);
    for (const record of body.viewRecords) shiftPose(record, shift);
  }
}

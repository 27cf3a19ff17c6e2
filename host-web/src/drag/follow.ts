// Moves a body with its container. A home moves whenever a fixed bar's page, or a panel, is scrolled, and a spring
// that chased it would lag.
import { Command } from "../../generated/wire.js";
import type { Body } from "../body.js";
import { corner, parentOf } from "../coordinates.js";
import type { Point, Unsubscribe } from "../types.js";
import { layoutOf, rootOf, shiftPose } from "../views.js";
import { byAxis, distance } from "./snap.js";

export function followContainer(body: Body): Unsubscribe {
  const view = body.viewRecords[0];
  let last: { centre: Point; size: Point; container: Point } | undefined;

  return body.world.on("layout", () => {
    const layout = view && layoutOf(view);
    if (!layout) return;
    const [parent, root] = [corner(parentOf(view.element)), corner(rootOf(view))];
    const before = last;
    const now = (last = { ...layout, container: byAxis((axis) => parent[axis] - root[axis]) });
    if (!before || !body.hasLayoutHome || !distance(before.centre, now.centre)) return;
    // An anchor's spring still takes it to a new place within its container.
    const springsThere =
      body.isSprung &&
      !distance(before.size, now.size) &&
      !/fixed|sticky/.test(getComputedStyle(view.element).position);
    const followed = springsThere ? "container" : "centre";
    const shift = byAxis((axis) => now[followed][axis] - before[followed][axis]);
    body.command(Command.Shift, "", ...shift);
    for (const record of body.viewRecords) shiftPose(record, shift);
  });
}

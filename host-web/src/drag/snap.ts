// The places where a glide may end: a list of points, or a grid.
import * as check from "../check.js";
import { type AxisIndex, byAxis } from "../points.js";
import type { Point } from "../types.js";
import type { DragOptions } from "./options.js";

export interface Stops {
  readonly points: readonly Point[];
  /** Zero is no grid on that axis. */
  readonly grid: Point;
}

/** Offsets that are nearer than this, in px, are the same place. */
export const SAME_PLACE = 0.25;

export function readStops(snap: DragOptions["snap"] = [], axis?: AxisIndex): Stops {
  const path = "draggable.snap";
  const value: unknown = typeof snap === "function" ? snap() : snap;
  if (Array.isArray(value)) {
    const points = Array.from(value, (point: unknown, index): Point => {
      const place = `${path}[${index}]`;
      if (Array.isArray(point)) return check.pair(point, place);
      const offset = check.number(point, place);
      if (axis === undefined) check.fail(`${place} is one number, so give an axis, or give [x, y] pairs`, TypeError);
      return byAxis((each) => (each === axis ? offset : 0));
    });
    return { points, grid: [0, 0] };
  }
  if (!("grid" in Object(value))) check.refuse(path, "an array of offsets or { grid }", value);
  const { grid } = check.options(value, path, { grid: 0 });
  const spacing = Array.isArray(grid) ? check.pair(grid, `${path}.grid`) : [grid, grid];
  return { points: [], grid: byAxis((each) => check.within(spacing[each], `${path}.grid`, 0)) };
}

// A drag's bounds, as the arguments of the core's command.
import * as check from "../check.js";
import { type AxisIndex, byAxis } from "../points.js";
import type { Point } from "../types.js";
import { layoutOf, type ViewRecord } from "../views.js";
import type { DragLimits } from "./options.js";

/** The least and the greatest offsets. */
export type Range = readonly [min: Point, max: Point];

const FAR = 1e9;
const SIDES = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

export function readLimits(bounds: DragLimits | (() => DragLimits)): Range {
  const path = "draggable.bounds";
  const isMeasured = typeof bounds === "function";
  const given = check.options(isMeasured ? bounds() : bounds, path, SIDES);
  const [left, top, right, bottom] = Object.entries(SIDES).map(([side, none]) =>
    given[side] === undefined || given[side] === none * Infinity ? none : check.number(given[side], `${path}.${side}`),
  ) as [number, number, number, number];
  const ordered = (min: number, max: number, fault: string): Point => {
    if (min <= max) return [min, max];
    if (!isMeasured)
      check.fail(`${path}.${fault}; they are offsets from home, so up and left are negative`, RangeError);
    // The layout has left no room, as it does for a list that is shorter than its window.
    const nearestHome = Math.min(min, Math.max(max, 0));
    return [nearestHome, nearestHome];
  };
  const spans = [ordered(left, right, "left is more than right"), ordered(top, bottom, "top is more than bottom")];
  return [byAxis((axis) => spans[axis]![0]), byAxis((axis) => spans[axis]![1])];
}

export function extentOf(points: readonly Point[]): Range {
  const end = (pick: typeof Math.min): Point =>
    byAxis((axis) => points.reduce((most, point) => pick(most, point[axis]), points[0]![axis]));
  return [end(Math.min), end(Math.max)];
}

/** The size of an element with whatever spills out of it, as the slides of a carousel's track do. */
export function contentSize(element: Element, axis: AxisIndex): number {
  const spills = getComputedStyle(element).overflow === "visible";
  return (axis ? [element.clientHeight, element.scrollHeight] : [element.clientWidth, element.scrollWidth])[+spills]!;
}

/** The range of a view that fills `frame` along an axis with content that spills out, if it is such a view. */
export function spillRange(view: ViewRecord, frame: ViewRecord, axis: AxisIndex): Range | undefined {
  const [inner, outer] = [layoutOf(view), layoutOf(frame)];
  const content = contentSize(view.element, axis);
  if (!inner || !outer || content <= Math.max(inner.size[axis], outer.size[axis]) + 1) return undefined;
  const spillsBackward = !axis && getComputedStyle(view.element).direction === "rtl";
  const spill = spillsBackward ? inner.size[axis] - content : content - inner.size[axis];
  const toCentre = outer.centre[axis] - inner.centre[axis] - spill / 2;
  const slack = (content - outer.size[axis]) / 2;
  return [byAxis(() => toCentre - slack), byAxis(() => toCentre + slack)];
}

// Moving a gliding body with the arrow keys, Home and End.
import { parentOf } from "../coordinates.js";
import { type AxisIndex, byAxis, byDistance } from "../points.js";
import type { Point } from "../types.js";
import { contentSize } from "./bounds.js";
import type { Rules } from "./rules.js";
import { SAME_PLACE } from "./snap.js";

const ARROWS: Record<string, readonly [AxisIndex, direction: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, -1],
  ArrowDown: [1, 1],
};
/** How far an arrow moves a thing, and how far it scrolls content, in px. */
const STEP = 10;
const SCROLL_STEP = 40;
/** Bounds that are farther than this, in px, are none. */
const UNBOUNDED = 1e8;

function settings(rules: Rules, axis: AxisIndex): { step: number; invert: boolean } {
  const { keyboard } = rules.options;
  const { element } = rules.body.viewRecords[0]!;
  // A sheet can be taller than its parent, but what is wider than its parent is a carousel.
  const frame = rules.frame?.element ?? (axis ? undefined : parentOf(element));
  const room = frame && (axis ? frame.clientHeight : frame.clientWidth);
  const overflows = !!room && contentSize(element, axis) > room + 1;
  const given = typeof keyboard === "object" ? keyboard : {};
  const invert = given.invert ?? overflows;
  return { step: given.step ?? (invert ? SCROLL_STEP : STEP), invert };
}

function nextStop(rules: Rules, axis: AxisIndex, arrow: number): Point {
  const { target } = rules.body;
  const { step, invert } = settings(rules, axis);
  const direction = invert ? -arrow : arrow;
  if (rules.stops.points.length) {
    const ahead = rules.reachable.filter((point) => (point[axis] - target[axis]) * direction > SAME_PLACE);
    return byDistance(ahead, target)[0] ?? target;
  }
  const spacing = rules.stops.grid[axis];
  const from = target[axis] * direction;
  const to = spacing ? (Math.floor((from + SAME_PLACE) / spacing) + 1) * spacing : from + step;
  return byAxis((each) => (each === axis ? to * direction : target[each]));
}

function lastStop(rules: Rules, isEnd: boolean): Point | undefined {
  const { points } = rules.stops;
  if (points.length) return points.at(isEnd ? -1 : 0);
  return byAxis((axis) => {
    const limit = rules.range[+(isEnd !== settings(rules, axis).invert)]![axis];
    return Math.abs(limit) < UNBOUNDED ? limit : isEnd ? rules.body.target[axis] : 0;
  });
}

export function onKey(rules: Rules, event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  if (altKey || ctrlKey || metaKey || defaultPrevented || rules.body.mode === "grabbed") return;
  const arrow = ARROWS[key];
  let stop: Point | undefined;
  if (key === "Home" || key === "End") stop = lastStop(rules, key === "End");
  else if (arrow && arrow[0] === (rules.axis ?? arrow[0])) stop = nextStop(rules, ...arrow);
  if (!stop) return;
  event.preventDefault();
  rules.glideTo(rules.clamp(stop));
}

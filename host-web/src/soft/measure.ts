import type { Point } from "../types.js";
import type { World } from "../world.js";

/** An element's box in a world, now. The engine would not find it until the next tick. */
export function boxInWorld(element: Element, world: World): { centre: Point; half: Point } {
  const surface = world.roots[1]?.contains(element) ? "auxiliary" : "primary";
  const toWorld = (clientX: number, clientY: number): Point =>
    world.toWorld(...world.fromClient({ clientX, clientY }, surface), surface);
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [[x0, y0], [x1, y1]] = [toWorld(left, top), toWorld(right, bottom)];
  // Browsers lay out in 64ths of a px. Anything finer is rounding, which depends on the scrolling and would upset a replay.
  const halved = (length: number): number => Math.round(length * 64) / 128;
  return { centre: [halved(x0 + x1), halved(y0 + y1)], half: [halved(Math.abs(x1 - x0)), halved(Math.abs(y1 - y0))] };
}

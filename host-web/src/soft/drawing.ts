import * as check from "../check.js";
import type { PhysicsObject } from "../physics-object.js";
import type { Node, Unsubscribe } from "../types.js";

/** Keeps an SVG path's data up to date whenever views are drawn, until `owner` is destroyed. */
export function drawTo(node: Node, owner: PhysicsObject, pathAt: (share: number) => string): Unsubscribe {
  const element = check.element(node, "drawTo's element");
  if (element.localName !== "path") check.fail(`drawTo needs an SVG <path>, not a <${element.localName}>`, TypeError);
  const paint = (share: number): void => {
    const path = pathAt(share);
    if (path !== element.getAttribute("d")) element.setAttribute("d", path);
  };
  const stops = [owner.world.on("paint", paint), owner.on("destroy", stop)];
  function stop(): void {
    if (stops.length) element.removeAttribute("d");
    for (const each of stops.splice(0)) each();
  }
  paint(1);
  return stop;
}

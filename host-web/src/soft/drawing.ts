import * as check from "../check.js";
import type { PastPoints } from "../loop.js";
import type { PhysicsObject } from "../physics-object.js";
import type { Node, Unsubscribe } from "../types.js";

/** What a drawing shows. */
export interface Subject {
  /** Its points at a share of the last tick, as x, y, x, y… */
  pointsAt(share: number): Float32Array;
  /** The SVG path data for such points. */
  trace(points: Float32Array): string;
  /** Whether reduced motion holds on to what was last drawn. */
  isFrozen(): boolean;
}

/** The SVG path of a soft body or of water. */
export class Drawing {
  readonly #owner: PhysicsObject;
  readonly #subject: Subject;
  /** What was last traced. */
  #points: Float32Array = new Float32Array();
  #path = "";

  constructor(owner: PhysicsObject, subject: Subject) {
    this.#owner = owner;
    this.#subject = subject;
  }

  pathAt(share: number, past?: PastPoints): string {
    if (this.#path && !this.#owner.destroyed && this.#subject.isFrozen()) return this.#path;
    const points = past?.get(this) ?? this.#subject.pointsAt(share);
    // Tracing is slow, and what sleeps is drawn in every frame in which something else moves.
    const isSame = points.length === this.#points.length && points.every((value, at) => value === this.#points[at]);
    if (!isSame) [this.#points, this.#path] = [points, this.#subject.trace(points)];
    return this.#path;
  }

  /** Keeps an SVG path's data up to date whenever views are drawn, until the owner is destroyed. */
  drawTo(node: Node): Unsubscribe {
    const element = check.element(node, "drawTo's element");
    if (element.localName !== "path") check.fail(`drawTo needs an SVG <path>, not a <${element.localName}>`, TypeError);
    const paint = (share: number, past?: PastPoints): void => {
      const path = this.pathAt(share, past);
      if (path !== element.getAttribute("d")) element.setAttribute("d", path);
    };
    const { world } = this.#owner;
    const stops = [
      world.on("paint", paint),
      world.on("capture", (past: PastPoints) => past.set(this, this.#subject.pointsAt(1))),
      this.#owner.on("destroy", stop),
    ];
    function stop(): void {
      if (stops.length) element.removeAttribute("d");
      for (const each of stops.splice(0)) each();
    }
    paint(1);
    return stop;
  }
}

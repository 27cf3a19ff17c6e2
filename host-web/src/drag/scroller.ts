// A scrolling element inside a dragged view. A browser cannot pass one gesture between its own scrolling and a
// script, so the drag scrolls the element itself, and a body with no view gives it momentum.
import { BODIES, Command, GrabMode, Key, Kind, Query } from "../../generated/wire.js";
import { PhysicsObject } from "../physics-object.js";
import { type AxisIndex, clamp } from "../points.js";
import type { World } from "../world.js";
import { scrollLength } from "./press.js";

/** A phone's lists slow at this rate, in 1/s. */
const FRICTION = 2;
/** Scrolling ends below this speed, in px/s. */
const STOP_SPEED = 10;

const coasting = new WeakMap<Element, Scroller>();

/** Its x is the element's scroll position. */
export class Scroller extends PhysicsObject {
  readonly #range: readonly [min: number, max: number];
  #position: number;

  constructor(
    readonly element: Element,
    readonly axis: AxisIndex,
    world: World,
  ) {
    const start = axis ? element.scrollTop : element.scrollLeft;
    super([Kind.Body, "body", BODIES, { position: [Key.X, Key.Y] }], { position: [start, 0] }, world);
    const { direction, flexDirection } = getComputedStyle(element);
    const isReversed = (flexDirection === (axis ? "column-reverse" : "row-reverse")) !== (!axis && direction === "rtl");
    const length = scrollLength(element, axis);
    const [min, max] = (this.#range = isReversed ? [-length, 0] : [0, length]);
    this.#position = start;
    this.command(Command.DragRules, "", 1, 0, FRICTION);
    this.command(Command.DragBounds, "", min - start, 0, max - start, 0);
    this.command(Command.Grab, "", start, 0, 0, GrabMode.Carry, 1);
  }

  /** Stops an element's momentum. Returns whether it had any. */
  static catch(element: Element): boolean {
    const scroller = coasting.get(element);
    scroller?.destroy();
    return !!scroller;
  }

  /** Scrolls as far as it can with a pointer that has moved by `travel`. Returns how much of that it has used. */
  pull(travel: number): number {
    const before = this.#position;
    this.#scrollTo(clamp(before - travel, ...this.#range));
    this.command(Command.Drag, "", this.#position, 0, 0);
    return before - this.#position;
  }

  /** Lets go. It destroys itself when it stops, or when anything else scrolls its element. */
  fling(): void {
    const { element } = this;
    this.command(Command.Release, "");
    coasting.set(element, this);
    const stop = this.world.on("frame", () => {
      const isDisturbed = Math.abs((this.axis ? element.scrollTop : element.scrollLeft) - this.#position) > 2;
      if (!isDisturbed) this.#scrollTo(this.query(Query.X));
      if (isDisturbed || this.query(Query.Speed) < STOP_SPEED) this.destroy();
    });
    this.on("destroy", () => {
      stop();
      coasting.delete(element);
    });
  }

  #scrollTo(position: number): void {
    this.#position = position;
    this.element.scrollTo({ [this.axis ? "top" : "left"]: position, behavior: "instant" });
  }
}

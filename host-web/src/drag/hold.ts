// One pointer's hold on one body, which it may share with a scrolling element inside the body.
import { Command } from "../../generated/wire.js";
import type { Body } from "../body.js";
import { type AxisIndex, byAxis, clamp, distance } from "../points.js";
import type { Point, Surface, Unsubscribe } from "../types.js";
import { pointerOn, surfaceOf, type ViewRecord } from "../views.js";
import type { DragOptions } from "./options.js";
import { scrollLength } from "./press.js";
import type { Rules } from "./rules.js";
import { Scroller } from "./scroller.js";
import { SAME_PLACE } from "./snap.js";

export class Hold {
  readonly #body: Body;
  readonly #view: ViewRecord;
  readonly #surface: Surface;
  readonly #stopFollowing: Unsubscribe;
  #event: PointerEvent;
  /** Where the pointer was at its last move, on the surface. */
  #pointer: Point;
  /** From the pointer to the body's position, when it was grabbed. */
  readonly #grip: Point;
  /** How much of the pointer's travel has not gone to the body. */
  readonly #slip: [number, number] = [0, 0];
  #scroller: Scroller | undefined;
  #isScrolling = false;

  constructor(body: Body, view: ViewRecord, { mode, strength }: DragOptions, press: PointerEvent) {
    this.#body = body;
    this.#view = view;
    this.#surface = surfaceOf(view) ? "auxiliary" : "primary";
    this.#event = press;
    this.#pointer = pointerOn(view, press);
    this.#grip = [body.x - this.#pointer[0], body.y - this.#pointer[1]];
    mode ??= body.home || body.rules?.glides ? "carry" : "tether";
    body.grab(...this.#pointer, { surface: this.#surface, mode, strength });
    // Scrolling moves the page under a pointer that stands still.
    this.#stopFollowing = body.world.on("layout", () => this.#drag(pointerOn(view, this.#event)));
  }

  /** Shares the drag with the innermost of `elements` that scrolls along the body's axis. */
  shareWith(elements: Element[]): void {
    const axis = this.#body.rules?.axis;
    if (axis === undefined) return;
    const element = elements.find((each) => scrollLength(each, axis));
    this.#scroller = element && new Scroller(element, axis, this.#body.world);
  }

  move(event: PointerEvent): void {
    const pointer = pointerOn(this.#view, event);
    if (this.#scroller) {
      const { axis } = this.#scroller;
      this.#share(pointer[axis] - this.#pointer[axis], axis, this.#scroller);
    }
    this.#event = event;
    this.#drag(pointer);
    this.#body.rules?.aim();
  }

  /** The momentum goes to whichever was moving last. */
  release(): void {
    const body = this.#body;
    const { rules, world } = body;
    this.#stopFollowing();
    // Ticks stop while a pointer stands still, before the last of its measured speed has decayed.
    const hasPaused = world.resting;
    if (this.#isScrolling && !world.isMotionReduced && !hasPaused) this.#scroller?.fling();
    else this.#scroller?.destroy();
    // With reduced motion, a fling still chooses a snap point, but a list does not jump to the end of one.
    const coasts = rules?.options.momentum !== false && (rules?.snaps || !world.isMotionReduced);
    if (rules?.glides && body.mode === "grabbed" && (this.#isScrolling || hasPaused || !coasts)) this.#stopDead(rules);
    else body.release();
  }

  /** Lets go with no speed, at the pointer's last place, which no tick may have seen yet. */
  #stopDead(rules: Rules): void {
    const body = this.#body;
    const [from, to] = [rules.clamp(body.offset), rules.clamp(this.#wanted)];
    const isCarried = rules.options.mode !== "tether";
    body.command(Command.Release, "");
    if (isCarried && distance(from, to) > SAME_PLACE) {
      const [x, y] = byAxis((axis) => to[axis] - body.offset[axis]);
      body.teleport(body.x + x, body.y + y);
    } else body.setVelocity(0, 0);
  }

  /** The offset that the pointer asks for, before any rubber band. */
  get #wanted(): Point {
    const origin = this.#body.origin ?? [0, 0];
    return byAxis((axis) => this.#pointer[axis] - this.#slip[axis] + this.#grip[axis] - origin[axis]);
  }

  #drag(pointer: Point): void {
    this.#pointer = pointer;
    this.#body.drag(...byAxis((axis) => pointer[axis] - this.#slip[axis]), this.#surface);
  }

  /** A sheet opens before its content scrolls, and its content scrolls back before it closes. */
  #share(travel: number, axis: AxisIndex, scroller: Scroller): void {
    const range = this.#body.rules?.range;
    if (!travel || !range) return;
    const [min, max] = [range[0][axis], range[1][axis]];
    const from = this.#wanted[axis];
    const { top, height } = scroller.element.getBoundingClientRect();
    // A body that would take its content off the top of the window is closing, not opening.
    const isOpening = axis === 1 && travel < 0 && top + height / 2 + min - this.#body.offset[1] > 0;
    // Before anything scrolls, the body also gives back any stretch past its bounds.
    const goal = isOpening ? Math.min(min, from) : clamp(from, min, max);
    const first = clamp(goal - from, Math.min(travel, 0), Math.max(travel, 0));
    const scrolled = scroller.pull(travel - first);
    const moved = isOpening ? first : travel - scrolled;
    this.#slip[axis] += travel - moved;
    // Of a move that both had a part in, the scroller's part is the later one only while opening.
    this.#isScrolling =
      Math.abs(isOpening ? travel - first : scrolled) > 0.01 && (isOpening || Math.abs(moved - first) < 0.01);
  }
}

// Follows a pointer from its press to its lift, and decides whom it belongs to: one of the draggable bodies under
// it, or the page.
import type { Body } from "../body.js";
import { distance } from "../points.js";
import { pointerOn, type ViewRecord } from "../views.js";
import { Hold } from "./hold.js";
import { listen } from "./listen.js";
import type { DragEnd, DragOptions } from "./options.js";
import { isControl, isMarkedAsText, isOnScrollbar, isOnText, snapsAsItScrolls } from "./press.js";
import { Scroller } from "./scroller.js";

/** A press that stays this near, in px, and ends this soon, in ms, is a tap. A finger's drag starts there too. */
const TAP_DISTANCE = 8;
const TAP_TIME = 400;
/** Where a mouse's drag starts, in px. */
const MOUSE_THRESHOLD = 4;
/** A press catches a body that has farther than this to glide, in px. */
const CATCH_DISTANCE = 8;
/** One that is slower than this, in px/s, is stuck against something. */
const CATCH_SPEED = 1;

export interface Draggable {
  readonly body: Body;
  readonly options: DragOptions;
  /** The gesture that has a claim on it. */
  gesture?: Gesture;
}

/** A draggable body under a press. */
interface Candidate {
  readonly draggable: Draggable;
  readonly view: ViewRecord;
  /** The elements from the one that was pressed out to the handle. */
  readonly path: Element[];
  readonly threshold: number;
  hold?: Hold;
}

/** What each element drags, and the view whose coordinates it uses. */
export const handles = new WeakMap<Element, readonly [Draggable, ViewRecord]>();
let lastPress: PointerEvent | undefined;

/** Every handle under a press calls this, and the first call does the work. */
export function onPress(press: PointerEvent): void {
  if (press.button || press === lastPress) return;
  lastPress = press;
  const path = press.composedPath().filter((node) => node instanceof Element);
  const isMouse = press.pointerType === "mouse";
  if (isMouse && isOnScrollbar(press, path[0]!)) return;
  const candidates: Candidate[] = [];
  for (const [depth, element] of path.entries()) {
    const [draggable, view] = handles.get(element) ?? [];
    if (draggable && view) {
      const { rules } = draggable.body;
      if (draggable.gesture || (rules && isMouse && isMarkedAsText(path[0]!, element))) break;
      const axis = rules?.axis;
      const inside = path.slice(0, depth + 1);
      if (axis !== undefined && inside.some((each) => snapsAsItScrolls(each, axis))) break;
      const waits = rules?.glides || axis !== undefined;
      const threshold = draggable.options.threshold ?? (waits ? (isMouse ? MOUSE_THRESHOLD : TAP_DISTANCE) : 0);
      candidates.push({ draggable, view, threshold, path: inside });
    }
    if (isControl(element)) break;
  }
  if (candidates.length) new Gesture(press, candidates).begin();
}

/** Stops the click that ends a drag, wherever the pointer is by then. A click by key has no detail. */
function preventClick(): void {
  const listeners = new AbortController();
  listen(window, "pointerdown", listeners, () => listeners.abort());
  listen(window, "click", listeners, (event) => {
    if (!event.detail) return;
    event.preventDefault();
    event.stopPropagation();
    listeners.abort();
  });
}

export class Gesture {
  readonly #press: PointerEvent;
  /** Innermost first. */
  #candidates: Candidate[];
  readonly #listeners = new AbortController();
  #owner: Candidate | undefined;
  /** Whether it might be the start of a text selection. */
  #isOnText = false;
  #hasCaught = false;
  #hasMoved = false;
  /** Whether the browser must not scroll with it. */
  blocksScrolling = false;

  constructor(press: PointerEvent, candidates: Candidate[]) {
    this.#press = press;
    this.#candidates = candidates;
  }

  begin(): void {
    const press = this.#press;
    const first = this.#candidates[0]!;
    const follow = (type: "pointermove" | "pointerup" | "pointercancel", handler: (event: PointerEvent) => void) =>
      listen(window, type, this.#listeners, (event) => event.pointerId === press.pointerId && handler(event));
    follow("pointermove", (event) => this.#move(event));
    follow("pointerup", (event) => this.#lift(event));
    follow("pointercancel", (event) => this.#keepOnly(undefined, "cancel", event));
    // A drag lifts no picture or link, and selects no text.
    listen(window, "dragstart", this.#listeners, (event) => event.preventDefault());
    listen(window, "selectstart", this.#listeners, (event) => {
      if (this.#owner || !this.#isOnText) event.preventDefault();
    });
    for (const { draggable } of this.#candidates) draggable.gesture = this;

    if (!first.threshold && first.draggable.body.rules?.axis === undefined) this.#choose(first, press);
    else this.#isOnText = isOnText(press, first.path[0]!);
    for (const candidate of this.#candidates) {
      const { rules, offset, target, speed } = candidate.draggable.body;
      const isGliding = !!rules?.glides && speed > CATCH_SPEED && distance(offset, target) > CATCH_DISTANCE;
      this.#hasCaught = candidate.path.some((element) => Scroller.catch(element)) || isGliding || this.#hasCaught;
      if (isGliding || (candidate === first && !first.threshold)) this.#grab(candidate);
    }
  }

  /** Lets go of a body that is no longer draggable, and tells nobody. */
  drop(draggable: Draggable): void {
    for (const candidate of this.#candidates) if (candidate.draggable === draggable) this.#remove(candidate);
  }

  #grab(candidate: Candidate): void {
    const { draggable, view, hold } = candidate;
    if (hold || draggable.gesture !== this) return;
    candidate.hold = new Hold(draggable.body, view, draggable.options, this.#press);
    draggable.options.onGrab?.(this.#press);
  }

  #choose(candidate: Candidate, event: PointerEvent): void {
    this.#owner = candidate;
    this.#keepOnly(candidate, "cancel", event);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    this.#hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > TAP_DISTANCE;
    if (!this.#owner) this.#decide(event);
    const mover = this.#owner ?? this.#candidates.find(({ threshold }) => !threshold);
    mover?.hold?.move(event);
    if (!this.#owner?.hold) return;
    if (this.#isOnText) getSelection()?.removeAllRanges();
    if (this.#hasMoved) this.#owner.draggable.options.onDrag?.(event);
  }

  /** The innermost body whose axis the pointer is moving along gets the gesture. */
  #decide(event: PointerEvent): void {
    const ways = this.#candidates.map((candidate) => {
      const [from, to] = [pointerOn(candidate.view, this.#press), pointerOn(candidate.view, event)];
      const axis = candidate.draggable.body.rules?.axis;
      const travel = (index: number): number => Math.abs(to[index]! - from[index]!);
      const [along, across] = axis === undefined ? [distance(from, to), 0] : [travel(axis), travel(1 - axis)];
      return { candidate, along, across, hasAxis: axis !== undefined };
    });
    const aligned = ways.find(({ along, across }) => along >= across);
    const { candidate, along, across, hasAxis } = aligned ?? ways[0]!;
    this.blocksScrolling = !!aligned && hasAxis;
    // Across an axis, a finger scrolls and a mouse selects. With nothing to select, a mouse may still turn.
    const isForPage = !aligned && (this.#press.pointerType !== "mouse" || (this.#isOnText && across > 2 * along));
    if (isForPage) {
      if (across > TAP_DISTANCE) this.#keepOnly(undefined, "cancel", event);
    } else if (along > (candidate.threshold || MOUSE_THRESHOLD)) {
      this.#hasMoved = true;
      this.#choose(candidate, event);
      this.#grab(candidate);
      candidate.hold?.shareWith(candidate.path);
    }
  }

  #lift(event: PointerEvent): void {
    const first = this.#candidates[0]!;
    const isStill = !this.#hasMoved && !this.#hasCaught;
    const isTap = isStill && event.timeStamp - this.#press.timeStamp < TAP_TIME;
    const isUnheldTap = isTap && !first.hold;
    if (this.#hasCaught || (this.#hasMoved && this.#owner)) preventClick();
    this.#keepOnly(undefined, isTap ? "tap" : "drop", event);
    if (isUnheldTap) first.draggable.options.onRelease?.("tap", event);
  }

  #keepOnly(kept: Candidate | undefined, end: DragEnd, event: PointerEvent): void {
    const others = this.#candidates.filter((candidate) => candidate !== kept);
    const held = others.filter(({ hold }) => hold);
    for (const candidate of others) this.#remove(candidate);
    for (const { draggable } of held) draggable.options.onRelease?.(end, event);
  }

  #remove(candidate: Candidate): void {
    const { hold } = candidate;
    this.#candidates = this.#candidates.filter((other) => other !== candidate);
    if (!this.#candidates.length) this.#listeners.abort();
    candidate.draggable.gesture = undefined;
    candidate.hold = undefined;
    hold?.release();
  }
}

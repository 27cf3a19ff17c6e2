// Dragging a body by its views, with a mouse, a finger or a pen.
import type { Body } from "./body.js";
import { fail } from "./check.js";
import type { Grab, Surface, Unsubscribe } from "./types.js";
import { restore, write } from "./views.js";

/** A press that stays this near, in px, and ends this soon, in ms, is a tap. */
const TAP_DISTANCE = 8;
const TAP_TIME = 400;

/** How a drag ended: with a quick press that went nowhere, with a lift, or by the browser. */
export type DragEnd = "tap" | "drop" | "cancel";

export interface DragOptions {
  /** Default: a body with a home is carried, and any other is tethered. */
  mode?: Grab["mode"];
  /** Multiplies the most that a tether can pull. Default 1. */
  strength?: number;
  /** It has been taken hold of. */
  onGrab?: (event: PointerEvent) => void;
  /** The pointer has moved, and too far for a tap. */
  onDrag?: (event: PointerEvent) => void;
  /** It has been let go. */
  onRelease?: (end: DragEnd, event: PointerEvent) => void;
}

/** @internal */
export function makeDraggable(body: Body, { mode, strength, onGrab, onDrag, onRelease }: DragOptions): Unsubscribe {
  if (!body.viewRecords.length) fail("a body needs a view to be dragged by");
  const listeners = new AbortController();
  const listen = <Type extends keyof HTMLElementEventMap>(
    target: EventTarget,
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => target.addEventListener(type, listener as EventListener, { capture: true, signal: listeners.signal });
  /** The press that holds the body. */
  let press: PointerEvent | undefined;
  let hasMoved = false;
  let surface: Surface | undefined;

  for (const record of body.viewRecords) {
    write(record, "touch-action", "none");
    listen(record.element, "pointerdown", (event) => {
      if (press || event.button) return;
      press = event;
      hasMoved = false;
      surface = record.roots[1]?.contains(record.element) ? "auxiliary" : "primary";
      const hold = { surface, mode: mode ?? (body.home ? "carry" : "tether"), strength };
      body.grab(...body.world.fromClient(event, surface), hold);
      onGrab?.(event);
    });
    // A drag selects no text, lifts no picture and follows no link. A click by key has no detail.
    for (const type of ["selectstart", "dragstart"] as const)
      listen(record.element, type, (event) => event.preventDefault());
    listen(record.element, "click", (event) => {
      if (!hasMoved || !event.detail) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
  listen(window, "pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > TAP_DISTANCE;
    body.drag(...body.world.fromClient(event, surface), surface);
    if (hasMoved) onDrag?.(event);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    listen(window, type, (event) => {
      if (event.pointerId !== press?.pointerId) return;
      const isTap = !hasMoved && event.timeStamp - press.timeStamp < TAP_TIME;
      press = undefined;
      body.release();
      onRelease?.(type !== "pointerup" ? "cancel" : isTap ? "tap" : "drop", event);
    });
  }

  const stop = (): void => {
    if (press) body.release();
    press = undefined;
    listeners.abort();
    for (const record of body.viewRecords) restore(record, "touch-action");
    forget();
  };
  const forget = body.on("destroy", stop);
  return stop;
}

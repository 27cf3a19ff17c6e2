// Makes a body draggable by a mouse, a finger, a pen and the keyboard.
import type { Body } from "../body.js";
import * as check from "../check.js";
import { restore, restoreAll, type Styled, styled, write } from "../styles.js";
import type { Node, Unsubscribe } from "../types.js";
import type { ViewRecord } from "../views.js";
import { type Draggable, handles, onPress } from "./gesture.js";
import { onKey } from "./keys.js";
import { listen } from "./listen.js";
import { checkOptions, type DragOptions } from "./options.js";
import { Rules, wantsGlide } from "./rules.js";

/** What a finger may still do to the page, for each axis of a drag. */
const TOUCH_ACTIONS = { x: "pan-y pinch-zoom", y: "pan-x pinch-zoom", both: "none" };

/** Ends the call of `draggable` that a body is under. */
const stoppers = new WeakMap<Body, Unsubscribe>();

function findHandle(handle: Node, view: ViewRecord): HTMLElement {
  const path = "draggable.handle";
  if (typeof handle !== "string" || document.getElementById(handle)) return check.element(handle, path);
  const found = CSS.supports(`selector(:is(${handle}))`) && view.element.querySelector<HTMLElement>(`:is(${handle})`);
  return found || check.refuse(path, "an element, its id, or a selector within the view", handle);
}

function addHandle(draggable: Draggable, handle: Styled, view: ViewRecord, listeners: AbortController): void {
  const { element } = handle;
  handles.set(element, [draggable, view]);
  write(handle, "touch-action", TOUCH_ACTIONS[draggable.options.axis ?? "both"]);
  listen(element, "pointerdown", listeners, onPress);
  // An element's `touch-action` does not reach into the scrolling elements inside it.
  if (draggable.options.axis) {
    listen(element, "touchmove", listeners, (event) => {
      if (draggable.gesture?.blocksScrolling && event.cancelable) event.preventDefault();
    });
  }
  listeners.signal.addEventListener("abort", () => {
    if (handles.get(element)?.[0] === draggable) handles.delete(element);
    if (handle === view) restore(handle, "touch-action");
    else restoreAll(handle);
  });
}

function addKeys(rules: Rules, element: HTMLElement, listeners: AbortController): void {
  const { signal } = listeners;
  element.addEventListener("keydown", (event) => event.composedPath()[0] === element && onKey(rules, event), {
    signal,
  });
  if (element.tabIndex >= 0 || element.hasAttribute("tabindex")) return;
  element.tabIndex = 0;
  signal.addEventListener("abort", () => element.removeAttribute("tabindex"));
}

export function makeDraggable(body: Body, options: DragOptions): Unsubscribe {
  const view = body.viewRecords[0] ?? check.fail("a body needs a view to be dragged by");
  checkOptions(options);
  if (body.destroyed) return () => {};
  const handle = options.handle === undefined ? undefined : findHandle(options.handle, view);
  const glides = wantsGlide(body, options);
  const rules = glides === undefined ? undefined : new Rules(body, options, glides);
  stoppers.get(body)?.();
  if (rules) rules.start();
  else body.rules?.stop();

  const draggable: Draggable = { body, options };
  const listeners = new AbortController();
  if (handle && handle !== view.element) addHandle(draggable, styled(handle), view, listeners);
  else for (const record of handle ? [view] : body.viewRecords) addHandle(draggable, record, record, listeners);
  if (rules?.glides && options.keyboard !== false) addKeys(rules, handle ?? view.element, listeners);

  const stop = (): void => {
    if (listeners.signal.aborted) return;
    listeners.abort();
    forget();
    if (rules) rules.options = { ...options, onSnap: undefined };
    draggable.gesture?.drop(draggable);
    // Without its rules, a body that has no spring to take it home would drift or fall.
    if (rules && body.rules === rules && (!rules.glides || body.isSprung)) rules.expire();
  };
  const forget = body.on("destroy", stop);
  stoppers.set(body, stop);
  body.isDraggable = true;
  return stop;
}

// What a press has landed on, and so whether it belongs to the page.
import type { AxisIndex } from "../points.js";

/** Controls that have their own use for a drag. Links and buttons need only clicks, so they can start one. */
const CONTROLS =
  "input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image]),textarea,select," +
  "[contenteditable]:not([contenteditable=false]),[controls],[draggable=true],[data-no-drag]";

export const isControl = (element: Element): boolean => element.matches(CONTROLS);

/** How far an element can be scrolled along an axis. */
export function scrollLength(element: Element, axis: AxisIndex): number {
  const length = axis ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;
  return length > 0 && /auto|scroll/.test(getComputedStyle(element)[axis ? "overflowY" : "overflowX"]) ? length : 0;
}

/** Only the browser can scroll an element between its own snap points. */
export const snapsAsItScrolls = (element: Element, axis: AxisIndex): boolean =>
  scrollLength(element, axis) > 0 && getComputedStyle(element).scrollSnapType !== "none";

export const isOnScrollbar = ({ offsetX, offsetY }: PointerEvent, target: Element): boolean =>
  ((offsetX < 0 || offsetX > target.clientWidth) && scrollLength(target, 1) > 0) ||
  (offsetY > target.clientHeight && scrollLength(target, 0) > 0);

/** Whether the page has marked this part of a handle with `user-select: text`. */
export const isMarkedAsText = (target: Element, handle: Element): boolean =>
  getComputedStyle(target).userSelect === "text" && getComputedStyle(handle).userSelect !== "text";

/** Whether a press is on a line of text that could be selected from there. */
export function isOnText({ clientX, clientY }: PointerEvent, target: Element): boolean {
  if (target.closest("a[href],button") || getComputedStyle(target).userSelect === "none") return false;
  const range = document.createRange();
  // A selection is often started just outside its first letter.
  const margin = 8;
  return [...target.childNodes].some((node) => {
    if (!(node instanceof Text)) return false;
    range.selectNode(node);
    return [...range.getClientRects()].some(
      ({ left, right, top, bottom }) =>
        Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom) < margin,
    );
  });
}

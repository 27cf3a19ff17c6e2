// In a replay, a page scrolls only at once or as the tape says. The browser's own scrolling would take real time.
import { patch } from "../../inspector/index.js";
import { findTarget, scrollerOf } from "../../tape/elements.js";
import type { ScrollPosition } from "../../tape/format.js";

const scrollTo = Reflect.get(Element.prototype, "scrollTo") as (this: Element, to: ScrollToOptions) => void;

export function setScroll([address, left, top]: ScrollPosition): EventTarget | undefined {
  const target = findTarget(address);
  if (target) scrollTo.call(scrollerOf(target), { left, top, behavior: "instant" });
  return target;
}

/** Ends any smooth scrolling round an element. The tape has each position that it went through. */
export function stopScrolling(element: Element | null): void {
  for (; element; element = element.parentElement) {
    scrollTo.call(element, { left: element.scrollLeft, top: element.scrollTop, behavior: "instant" });
  }
}

export function takeOverScrolling(): void {
  // The browser's own events would come at any time, and the tape has them.
  for (const name of ["scroll", "scrollend", "resize"]) {
    addEventListener(name, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }
  for (const owner of [window, Element.prototype] as Element[]) {
    for (const name of ["scroll", "scrollTo", "scrollBy", "scrollIntoView"].filter((each) => each in owner)) {
      patch(
        owner,
        name as "scrollIntoView",
        (scroll) =>
          function (this: unknown, ...args) {
            const result = scroll.apply(this, args);
            stopScrolling(this instanceof Element ? this : document.documentElement);
            return result;
          },
      );
    }
  }
}

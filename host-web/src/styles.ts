// Changes to an element's style that can be taken back.

/** The length of the animation that `fade` seeks in, in ms. */
const FADE_LENGTH = 1000;

/** An element whose inline styles we write. */
export interface Styled {
  readonly element: HTMLElement;
  /** Its own inline value and priority of each property that we have written. */
  readonly saved: Map<string, [string, string]>;
  /** Its `style` attribute as it was. */
  readonly attribute: string | null;
  /** Holds its opacity while it is faded. */
  fading?: Animation;
}

export const styled = (element: HTMLElement): Styled => ({
  element,
  saved: new Map(),
  attribute: element.getAttribute("style"),
});

/** Sets an inline style, and keeps the element's own for later. */
export function write(record: Styled, property: string, value: string): void {
  const { style } = record.element;
  if (!record.saved.has(property)) {
    record.saved.set(property, [style.getPropertyValue(property), style.getPropertyPriority(property)]);
  }
  // An animation of the page's, even one that has ended, would win over a plain value.
  style.setProperty(property, value, property === "transform" ? "important" : "");
}

export function restore({ element, saved }: Styled, property: string): void {
  const own = saved.get(property);
  if (own) element.style.setProperty(property, ...own);
}

/** Gives the element its styles back as they were, but for what the page itself has changed since. */
export function restoreAll(record: Styled): void {
  const { element, attribute } = record;
  for (const property of record.saved.keys()) restore(record, property);
  const original = element.ownerDocument.createElement("i").style;
  original.cssText = attribute ?? "";
  // Reading the attribute brings it up to date, without which Chromium would leave an empty one.
  if (element.getAttribute("style") !== attribute && element.style.cssText === original.cssText) {
    if (attribute === null) element.removeAttribute("style");
    else element.setAttribute("style", attribute);
  }
}

/**
 * Gives an element a share of its own opacity, and hides it at 0. A paused animation does that without touching the
 * element's styles, so the page can go on changing them.
 */
export function fade(record: Styled, opacity: number): void {
  if (opacity >= 1) {
    record.fading?.cancel();
    record.fading = undefined;
    return;
  }
  if (!record.fading) {
    record.fading = record.element.animate?.(
      { opacity: 0, visibility: "hidden" },
      { duration: FADE_LENGTH, fill: "both" },
    );
    record.fading?.pause();
  }
  const time = (1 - opacity) * FADE_LENGTH;
  if (record.fading && record.fading.currentTime !== time) record.fading.currentTime = time;
}

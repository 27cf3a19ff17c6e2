// Where a list's items lie along its axis, and where they would lie after a move.
import type { DragLimits } from "../index.js";

export type Axis = "x" | "y";

interface Span {
  readonly start: number;
  readonly end: number;
}

/** These properties take no account of a transform. */
function measure({ offsetLeft, offsetTop, offsetWidth, offsetHeight }: HTMLElement, axis: Axis): Span {
  const [start, size] = axis === "x" ? [offsetLeft, offsetWidth] : [offsetTop, offsetHeight];
  return { start, end: start + size };
}

function firstShown(from: Element | null, next: "nextElementSibling" | "previousElementSibling"): HTMLElement | null {
  while (from && !(from instanceof HTMLElement && from.offsetParent)) from = from[next];
  return from;
}

/** The offsets that keep an item between the ends of its list. */
export function limitsOf(item: HTMLElement, axis: Axis): DragLimits {
  const first = firstShown(item.parentElement?.firstElementChild ?? null, "nextElementSibling");
  const last = firstShown(item.parentElement?.lastElementChild ?? null, "previousElementSibling");
  const own = measure(item, axis);
  const spans = [own, measure(first ?? item, axis), measure(last ?? item, axis)];
  const min = Math.min(...spans.map(({ start }) => start)) - own.start;
  const max = Math.max(...spans.map(({ end }) => end)) - own.end;
  return axis === "x" ? { left: min, right: max } : { top: min, bottom: max };
}

/** Offsets that go in and come out are the page's, so a list may run either way. */
export class Slots {
  /** 1 if later items are farther right or down, and otherwise -1. */
  readonly direction: number;
  readonly #elements: readonly HTMLElement[];
  readonly #axis: Axis;

  constructor(elements: readonly HTMLElement[], axis: Axis) {
    this.#elements = elements;
    this.#axis = axis;
    const [first, last] = [elements[0], elements.at(-1)].map((element) => element && measure(element, axis).start);
    this.direction = last! < first! ? -1 : 1;
  }

  /** The place that item `from` takes at `offset`. It passes an item when its leading edge passes that one's middle. */
  indexAt(from: number, offset: number): number {
    const { start, end } = this.#span(from);
    const moved = offset * this.direction;
    let to = from;
    while (to + 1 < this.#elements.length && end + moved > this.#middle(to + 1)) to++;
    while (to <= from && to > 0 && start + moved < this.#middle(to - 1)) to--;
    return to;
  }

  /** How far item `index` is from its home when item `from` is at place `to`. */
  offset(index: number, from: number, to: number): number {
    if (from === to || index < Math.min(from, to) || index > Math.max(from, to)) return 0;
    const distance = (edge: keyof Span, a: number, b: number): number =>
      (this.#span(b)[edge] - this.#span(a)[edge]) * this.direction;
    if (index === from) return distance(to > from ? "end" : "start", from, to);
    return to > from ? distance("start", from + 1, from) : distance("end", from - 1, from);
  }

  #middle(index: number): number {
    const { start, end } = this.#span(index);
    return (start + end) / 2;
  }

  #span(index: number): Span {
    const span = measure(this.#elements[index]!, this.#axis);
    return this.direction > 0 ? span : { start: -span.end, end: -span.start };
  }
}

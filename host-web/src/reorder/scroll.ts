// Scrolls a list, or what it is in, while an item is held near an edge.
import type { Axis } from "./slots.js";

/** How far from an edge scrolling starts, in px. In a small box it is a quarter of the box. */
const EDGE = 64;
/** The speed at the edge itself and beyond it, in px/s. */
const TOP_SPEED = 900;

const NAMES = {
  x: { start: "left", overflow: "overflowX", at: "scrollLeft", content: "scrollWidth", size: "clientWidth" },
  y: { start: "top", overflow: "overflowY", at: "scrollTop", content: "scrollHeight", size: "clientHeight" },
} as const;

export class EdgeScroller {
  readonly #list: HTMLElement;
  readonly #axis: Axis;
  /** Each box that scrolls, innermost first, and how far it could. A dragged item must not add to that. */
  readonly #limits = new Map<Element, number>();
  /** Part of a px that is yet to be scrolled. */
  #remainder = 0;

  constructor(list: HTMLElement, axis: Axis) {
    this.#list = list;
    this.#axis = axis;
    const { overflow, content, size } = NAMES[axis];
    for (let box: Element | null = list; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      const scrolls = box === document.scrollingElement || /auto|scroll/.test(style[overflow]);
      if (scrolls && box[content] > box[size]) this.#limits.set(box, box[content] - box[size]);
      if (style.position === "fixed") break;
    }
  }

  /** Scrolls for `seconds` with the pointer at a client coordinate, but only in one of `directions`. */
  follow(pointer: number, seconds: number, directions: ReadonlySet<number>): void {
    for (const box of this.#limits.keys()) {
      const [start, end] = this.#window(box);
      const edge = Math.min(EDGE, (end - start) / 4);
      const depth = (Math.max(pointer - (end - edge), 0) - Math.max(start + edge - pointer, 0)) / edge;
      if (!directions.has(Math.sign(depth))) continue;
      const distance = Math.sign(depth) * Math.min(depth ** 2, 1) * TOP_SPEED * seconds + this.#remainder;
      this.#remainder = distance % 1;
      if (this.#scroll(box, Math.trunc(distance))) return;
    }
  }

  /** Scrolls as little as shows a range of client coordinates. */
  reveal(from: number, to: number): void {
    let scrolled = 0;
    for (const box of this.#limits.keys()) {
      const [start, end] = this.#window(box);
      scrolled += this.#scroll(box, Math.min(from - scrolled - start, Math.max(to - scrolled - end, 0)));
    }
  }

  /** The client coordinates between which a box shows its content. */
  #window(box: Element): [start: number, end: number] {
    const { start, size } = NAMES[this.#axis];
    const border = this.#axis === "x" ? box.clientLeft : box.clientTop;
    const at = box === document.scrollingElement ? 0 : box.getBoundingClientRect()[start] + border;
    return [at, at + box[size]];
  }

  /** Returns how far it went. An outer box stops when the end of the list is in view. */
  #scroll(box: Element, distance: number): number {
    const { start, at } = NAMES[this.#axis];
    if (box !== this.#list) {
      const [first, last] = this.#window(box);
      const { left, right, top, bottom } = this.#list.getBoundingClientRect();
      const [before, after] = this.#axis === "x" ? [left - first, right - last] : [top - first, bottom - last];
      distance = Math.max(Math.min(before, 0), Math.min(distance, Math.max(after, 0)));
    }
    const limit = this.#limits.get(box)!;
    const was = box[at];
    box.scrollTo({ [start]: Math.max(-limit, Math.min(was + distance, limit)), behavior: "instant" });
    return box[at] - was;
  }
}

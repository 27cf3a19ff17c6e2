// One move of one item. The DOM stays as it is until the drop, and the other items only glide aside.
import type { Item } from "./item.js";
import { EdgeScroller } from "./scroll.js";
import { type Axis, Slots } from "./slots.js";

/** A longer frame scrolls no farther than one of this many seconds. */
const LONGEST_FRAME = 0.05;

export class Move {
  readonly item: Item;
  /** The place that the item would be dropped at. */
  to: number;
  #items: readonly Item[];
  readonly #axis: Axis;
  readonly #scroller: EdgeScroller;
  readonly #onMove: () => void;
  /** The pointer that holds the item, if it is not the keyboard that does. */
  #pointer: { event: PointerEvent; grip: number; directions: Set<number> } | undefined;
  #request = 0;

  constructor(list: HTMLElement, items: readonly Item[], item: Item, axis: Axis, onMove: () => void) {
    this.item = item;
    this.#items = items.filter(({ isShown }) => isShown);
    this.#axis = axis;
    this.#onMove = onMove;
    this.#scroller = new EdgeScroller(list, axis);
    this.to = this.from;
    item.lift();
  }

  /** The items that are shown, which `from` and `to` count among. */
  get items(): readonly Item[] {
    return this.#items;
  }

  get from(): number {
    return this.#items.indexOf(this.item);
  }

  get isByKeyboard(): boolean {
    return !this.#pointer;
  }

  /** Follows a pointer, which is `grip` px before the item's middle. */
  drag(event: PointerEvent, grip: number): void {
    const last = this.#pointer;
    const directions = last?.directions ?? new Set();
    // An item that is picked up near an edge scrolls that way only once it has been moved that way.
    if (last) directions.add(Math.sign(this.#client(event) - this.#client(last.event)));
    this.#pointer = { event, grip, directions };
    this.#followPointer();
    if (!last) this.#scrollOnEachFrame();
  }

  /** Moves it by `places` to the right or down, or with an infinity to the first or last place. */
  step(places: number): void {
    const slots = this.#slots();
    const to = this.to + (isFinite(places) ? places * slots.direction : places);
    this.#setPlace(Math.max(0, Math.min(to, this.#items.length - 1)));
    const { element, body } = this.item;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [start, end, drawn] = this.#axis === "x" ? [left, right, body.offset[0]] : [top, bottom, body.offset[1]];
    const ahead = slots.offset(this.from, this.from, this.to) - drawn;
    this.#scroller.reveal(start + ahead, end + ahead);
  }

  /** Other items have come, gone or moved. */
  setItems(items: readonly Item[]): void {
    const distance = this.to - this.from;
    this.#items = items.filter((item) => item.isShown || item === this.item);
    this.to = Math.max(0, Math.min(this.from + distance, this.#items.length - 1));
    this.#makeRoom();
  }

  /** Sends every item to its place in the layout. */
  end(): void {
    cancelAnimationFrame(this.#request);
    this.item.drop();
    for (const item of this.#items) item.glideTo(0);
  }

  #slots(): Slots {
    const elements = this.#items.map(({ element }) => element);
    return new Slots(elements, this.#axis);
  }

  #client({ clientX, clientY }: PointerEvent): number {
    return this.#axis === "x" ? clientX : clientY;
  }

  #followPointer(): void {
    const { event, grip } = this.#pointer!;
    this.#setPlace(this.#slots().indexAt(this.from, this.item.offsetOf(event) + grip));
  }

  #scrollOnEachFrame(before?: number): void {
    this.#request = requestAnimationFrame((now) => {
      const { event, directions } = this.#pointer!;
      const seconds = Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME);
      this.#scroller.follow(this.#client(event), seconds, directions);
      this.#scrollOnEachFrame(now);
      this.#followPointer();
    });
  }

  #setPlace(to: number): void {
    if (to === this.to) return;
    this.to = to;
    this.#makeRoom();
    this.#onMove();
  }

  #makeRoom(): void {
    const slots = this.#slots();
    const { from, to } = this;
    this.#items.forEach((item, index) => {
      if (index !== from || this.isByKeyboard) item.glideTo(slots.offset(index, from, to));
    });
  }
}

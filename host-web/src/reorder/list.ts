// Keeps an item for each child of a list, and turns pointers and keys into moves.
import type { Body, DragOptions, World } from "../index.js";
import { Announcer } from "./announcer.js";
import { addStyles, createItemBody, Item } from "./item.js";
import { Move } from "./move.js";
import { type Axis, limitsOf } from "./slots.js";
import type { ReorderOptions } from "./types.js";

/** How far each key moves an item that the keyboard holds. */
const STEPS: Record<Axis, Record<string, number>> = {
  x: { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity },
  y: { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity },
};
/** How much an item follows a pointer past the ends of the list. */
const ELASTIC = 0.15;

/** An inert child is on its way out. */
const isItem = (child: Element): child is HTMLElement =>
  child instanceof HTMLElement && !child.matches("[inert],script,style,template");

export class List {
  readonly #element: HTMLElement;
  readonly #world: World;
  readonly #options: ReorderOptions;
  readonly #axis: Axis;
  readonly #announcer: Announcer;
  readonly #observer = new MutationObserver(() => this.#update());
  readonly #listeners = new AbortController();
  readonly #restoreStyles: () => void;
  readonly #ownBodies = new Map<HTMLElement, Body>();
  /** Children whose bodies are another's to make. */
  readonly #borrowed = new WeakSet<Element>();
  #items: Item[] = [];
  #move: Move | undefined;
  /** The item that a pointer holds, and how far its middle is past that pointer. */
  #held: { item: Item; grip: number } | undefined;

  constructor(element: HTMLElement, world: World, options: ReorderOptions) {
    this.#element = element;
    this.#world = world;
    this.#options = { ...options, spring: options.spring ?? "snappy" };
    this.#axis = options.axis ?? "y";
    this.#announcer = new Announcer(element, options.messages);
    // The browser would scroll after an item that moves.
    this.#restoreStyles = addStyles(element, { "overflow-anchor": "none" });
    const { signal } = this.#listeners;
    element.addEventListener("keydown", (event) => this.#pressKey(event), { signal });
    element.addEventListener("focusout", () => this.#move?.isByKeyboard && this.#end("cancelled"), { signal });
    addEventListener("keydown", (event) => this.#cancelOnEscape(event), { signal, capture: true });
    this.#observer.observe(element, { subtree: true, childList: true, attributeFilter: ["inert"] });
    try {
      this.#update();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  destroy(): void {
    if (this.#listeners.signal.aborted) return;
    this.#listeners.abort();
    this.#observer.disconnect();
    this.#move?.end();
    this.#move = undefined;
    for (const item of this.#items) item.disable();
    for (const body of this.#ownBodies.values()) body.destroy();
    this.#announcer.destroy();
    this.#restoreStyles();
  }

  #update(): void {
    if (this.#listeners.signal.aborted || this.#world.destroyed) return;
    const bodies = new Map(this.#world.bodies.map((body) => [body.viewRecords[0]?.element, body]));
    const children = new Set(this.#children());
    const kept = new Map<HTMLElement, Item>();
    for (const item of this.#items) {
      const { element, handle, body } = item;
      if (children.has(element) && handle === this.#handleOf(element) && !body.destroyed) kept.set(element, item);
      else this.#removeItem(item);
    }
    for (const [child, body] of this.#ownBodies) {
      if (child.parentElement !== this.#element && this.#ownBodies.delete(child)) body.destroy();
    }
    this.#items = [...children].flatMap((child) => kept.get(child) ?? this.#createItem(child, bodies.get(child)) ?? []);
    this.#move?.setItems(this.#items);
  }

  #children(): HTMLElement[] {
    return [...this.#element.children].filter(isItem);
  }

  #handleOf(child: HTMLElement): HTMLElement | null {
    const { handle } = this.#options;
    return handle ? child.querySelector(handle) : child;
  }

  #removeItem(item: Item): void {
    if (this.#move?.item === item) this.#end("cancelled");
    if (this.#held?.item === item) this.#held = undefined;
    item.disable();
  }

  #createItem(child: HTMLElement, found: Body | undefined): Item | undefined {
    if (!found && this.#borrowed.has(child)) return undefined;
    if (found && !this.#ownBodies.has(child)) {
      this.#borrowed.add(child);
      found.on("destroy", () => queueMicrotask(() => this.#update()));
    }
    const body = found ?? createItemBody(this.#world, child, this.#options.spring);
    if (!found) this.#ownBodies.set(child, body);
    const item = new Item(child, this.#handleOf(child), body, this.#axis);
    item.enable(this.#dragOptions(item), this.#announcer.id);
    return item;
  }

  #dragOptions(item: Item): DragOptions {
    return {
      spring: this.#options.spring,
      elastic: ELASTIC,
      keyboard: false,
      bounds: () => limitsOf(item.element, this.#axis),
      onGrab: (event) => {
        if (this.#move?.isByKeyboard) this.#end("cancelled");
        item.interrupt();
        this.#held ??= { item, grip: item.offset - item.offsetOf(event) };
      },
      onDrag: (event) => {
        if (this.#held?.item === item) (this.#move ?? this.#start(item)).drag(event, this.#held.grip);
      },
      onRelease: (end) => {
        if (this.#held?.item === item) {
          if (this.#move) this.#end(end === "cancel" ? "cancelled" : "dropped");
          this.#held = undefined;
        }
        item.glideTo(0);
      },
    };
  }

  #start(item: Item): Move {
    const move = new Move(this.#element, this.#items, item, this.#axis, () => this.#say("moved", move, move.to));
    this.#say("lifted", move, move.from);
    return (this.#move = move);
  }

  #say(message: "lifted" | "moved" | "dropped" | "cancelled", { item, items }: Move, index: number): void {
    this.#announcer.say(message, item.element, index, items.length);
  }

  #end(how: "dropped" | "cancelled"): void {
    const move = this.#move!;
    const place = how === "dropped" ? move.to : move.from;
    this.#move = this.#held = undefined;
    move.end();
    this.#say(how, move, place);
    if (place !== move.from) this.#reorder(move.item.element, move.items[place]!.element);
  }

  #reorder(moved: HTMLElement, displaced: HTMLElement): void {
    const elements = this.#children();
    const [from, to] = [elements.indexOf(moved), elements.indexOf(displaced)];
    // The items that it has passed are moved, and not the item itself, which would lose the focus.
    if (!this.#options.controlled) {
      if (to > from) moved.before(...elements.slice(from + 1, to + 1));
      else moved.after(...elements.slice(to, from));
    }
    this.#options.onReorder?.(from, to, elements);
  }

  #pressKey(event: KeyboardEvent): void {
    const move = this.#move;
    const item = this.#items.find(({ handle }) => handle === event.target);
    if (!item || this.#held || event.altKey || event.ctrlKey || event.metaKey) return;
    const places = STEPS[this.#axis][event.key];
    if (event.key === " " || (event.key === "Enter" && (move || !item.handle?.matches("a")))) {
      if (event.repeat) return event.preventDefault();
      if (move) this.#end("dropped");
      else this.#start(item);
    } else if (move && places) move.step(places);
    else return;
    event.preventDefault();
  }

  #cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.#move) return;
    // A dialog around the list stays open.
    event.preventDefault();
    event.stopPropagation();
    this.#end("cancelled");
  }
}

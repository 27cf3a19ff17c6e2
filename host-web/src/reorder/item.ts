// One item of a list: its body, its handle, and how it looks while it is held.
import type { Body, DragOptions, World } from "../index.js";
import type { Anchor, Unsubscribe } from "../types.js";
import type { Axis } from "./slots.js";

/** The scale of an item that is held. One that grew would give a list that it fills a scrollbar. */
const HELD_SCALE = 0.97;
const PULSE = { stiffness: 420, damping: 26 };

/** Sets the attributes that the page has not set itself. Returns what removes them. */
function addAttributes(element: Element, attributes: Record<string, string | false>): Unsubscribe {
  const added = Object.entries(attributes).filter(([name, value]) => value !== false && !element.hasAttribute(name));
  for (const [name, value] of added) element.setAttribute(name, value as string);
  return () => added.forEach(([name]) => element.removeAttribute(name));
}

/** Sets inline styles. Returns what gives the element its own back. */
export function addStyles(element: HTMLElement, styles: Record<string, string>): Unsubscribe {
  const { style } = element;
  const own = Object.keys(styles).map((name) => [name, style.getPropertyValue(name)] as const);
  for (const [name, value] of Object.entries(styles)) style.setProperty(name, value);
  return () => {
    for (const [name, value] of own) style.setProperty(name, value);
    if (element.getAttribute("style") === "") element.removeAttribute("style");
  };
}

export function createItemBody(world: World, element: HTMLElement, spring: Anchor["spring"]): Body {
  return world.body({ views: [element], anchor: { to: "layout", spring }, jelly: { pulse: PULSE } });
}

export class Item {
  readonly element: HTMLElement;
  /** What a pointer drags it by, and what has the focus. With none, it only makes room for others. */
  readonly handle: HTMLElement | null;
  readonly body: Body;
  readonly #axis: Axis;
  #stops: Unsubscribe[] = [];
  #lower: Unsubscribe | undefined;
  /** Where it was last sent. */
  #offset = 0;

  constructor(element: HTMLElement, handle: HTMLElement | null, body: Body, axis: Axis) {
    this.element = element;
    this.handle = handle;
    this.body = body;
    this.#axis = axis;
  }

  /** `description` is the id of the keyboard's instructions. */
  enable(options: DragOptions, description: string): void {
    const { element, handle, body } = this;
    if (!handle) return;
    this.#stops = [
      body.draggable({ ...options, axis: this.#axis, handle: handle === element ? undefined : handle }),
      addAttributes(handle, {
        tabindex: handle.tabIndex < 0 && "0",
        role: handle !== element && handle.localName !== "button" && "button",
        "aria-describedby": description,
      }),
      body.onRest(() => element.hasAttribute("data-dragging") || this.#lower?.()),
    ];
  }

  disable(): void {
    this.drop();
    this.#lower?.();
    for (const stop of this.#stops.splice(0)) stop();
  }

  /** Whether it takes any room in the list. */
  get isShown(): boolean {
    return this.element.getClientRects().length > 0;
  }

  /** How far a pointer is from its home. */
  offsetOf(event: PointerEvent): number {
    const axis = this.#axis === "x" ? 0 : 1;
    return this.body.world.fromClient(event)[axis] - (this.body.home?.[axis] ?? 0);
  }

  /** How far it is drawn from its home. */
  get offset(): number {
    return this.body.offset[this.#axis === "x" ? 0 : 1];
  }

  glideTo(offset: number): void {
    if (offset === this.#offset) return;
    this.#offset = offset;
    if (this.#axis === "x") this.body.glideTo(offset, 0);
    else this.body.glideTo(0, offset);
  }

  /** Draws it over the others, until it has been dropped and has come to rest. */
  lift(): void {
    const { element } = this;
    element.toggleAttribute("data-dragging", true);
    this.body.press(0, HELD_SCALE);
    this.#lower?.();
    const { position } = getComputedStyle(element);
    const restore = addStyles(element, { position: position === "static" ? "relative" : position, "z-index": "1" });
    this.#lower = () => {
      this.#lower = undefined;
      restore();
    };
  }

  drop(): void {
    this.element.removeAttribute("data-dragging");
    this.body.press(0);
  }

  /** A pointer has taken it off its way. */
  interrupt(): void {
    this.#offset = NaN;
  }
}

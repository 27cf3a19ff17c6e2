// Elements as views: their boxes go into the module's table, and their poses come out as transforms.
import { VIEWS } from "../generated/wire.js";
import { fail } from "./check.js";
import { rows } from "./engine.js";

/** A row of the table, as in engine/src/views.rs. */
const enum Row {
  Surface,
  X,
  Y,
  Width,
  Height,
  Pose,
  Opacity = 12,
  Length = 14,
}

export const enum Role {
  /** Only measured, for a collider or a zone. */
  Outline,
  Body,
  Particle,
}

/** The elements that a world's two surfaces are measured from. */
export type Roots = readonly (Element | undefined)[];

export interface Slot {
  readonly id: number;
  readonly element: HTMLElement;
  readonly roots: Roots;
  readonly role: Role;
  textures?: readonly string[];
  /** Its pose before the last tick. Without one, it is drawn with no motion in between. */
  previous?: Float32Array;
  /** How the page itself transforms it, which goes on applying under our pose. */
  own?: Own;
  /** What we last wrote. */
  transform?: string;
  /** Its own inline value and priority of each property that we have written. */
  readonly saved: Map<string, [string, string]>;
  /** Its `style` attribute as it was. */
  readonly attribute: string | null;
  /** Its own `data-texture`. */
  readonly texture?: string;
  /** Its body starts somewhere else than its box, so it is hidden until a tick has posed it. */
  waiting?: boolean;
  /** It has been put somewhere else, so the next tick's pose is drawn with no motion toward it. */
  jumped?: boolean;
}

interface Own {
  /** What goes before and after a pose in its `transform`. */
  before: string;
  after: string;
  /** From its `transform-origin` to where its centre is drawn. */
  centre: DOMPoint;
}

/** Ids 1 and 2 are the surfaces themselves. */
const FIRST_ID = 3;
/** A particle that moves farther in a tick has been spawned again, in px. */
const PARTICLE_LEAP = 60;

export const slots = new Set<Slot>();
const freeIds: number[] = [];
const posed = new WeakSet<Element>();

/** Sets an inline style, and keeps the element's own for later. */
export function write(slot: Slot, property: string, value: string): void {
  const { style } = slot.element;
  if (!slot.saved.has(property)) {
    slot.saved.set(property, [style.getPropertyValue(property), style.getPropertyPriority(property)]);
  }
  // An animation of the page's, even one that has ended, would win over a plain value.
  style.setProperty(property, value, property === "transform" ? "important" : "");
}

export function restore({ element, saved }: Slot, property: string): void {
  const own = saved.get(property);
  if (own) element.style.setProperty(property, ...own);
}

export function adopt(element: HTMLElement, roots: Roots, role: Role, place: string): Slot {
  if (role && posed.has(element)) fail(`${place} already shows a body or a particle; destroy that first`);
  if (slots.size + FIRST_ID >= VIEWS) fail(`no room for ${place}; the limit is ${slots.size} views`, RangeError);
  const id = freeIds.pop() ?? slots.size + FIRST_ID;
  const slot = {
    id,
    element,
    roots,
    role,
    saved: new Map(),
    attribute: element.getAttribute("style"),
    texture: element.dataset.texture,
  };
  rows.fill(0, id * Row.Length, (id + 1) * Row.Length);
  slots.add(slot);
  if (role) posed.add(element);
  if (role === Role.Particle) write(slot, "visibility", "hidden");
  return slot;
}

/** Gives the element back as it was, but for what the page itself has changed since. */
export function release(slot: Slot): void {
  const { element, attribute } = slot;
  slots.delete(slot);
  freeIds.push(slot.id);
  if (!slot.role) return;
  posed.delete(element);
  for (const property of slot.saved.keys()) restore(slot, property);
  if (slot.textures) {
    if (slot.texture === undefined) delete element.dataset.texture;
    else element.dataset.texture = slot.texture;
  }
  const original = element.ownerDocument.createElement("i").style;
  original.cssText = attribute ?? "";
  // Reading the attribute brings it up to date, without which Chromium would leave an empty one.
  if (element.getAttribute("style") !== attribute && element.style.cssText === original.cssText) {
    if (attribute === null) element.removeAttribute("style");
    else element.setAttribute("style", attribute);
  }
}

/** Makes views fit to be posed. All are read before any is written, so style is worked out once. */
function prepare(shown: Slot[]): void {
  for (const slot of shown) {
    // The page may have hidden it since, by a rule that ours would win over.
    if (slot.element.style.display === "inline-block") restore(slot, "display");
    slot.saved.delete("display");
  }
  const styles = shown.map(({ element, saved }) => {
    const style = getComputedStyle(element);
    // Only `display` is read again for a view that has been prepared.
    return [style.display, saved.has("will-change") ? undefined : style.transition];
  });
  shown.forEach((slot, index) => {
    const [display, transition] = styles[index]!;
    // A transform does nothing to inline text, and a transition would make it lag.
    if (display === "inline") write(slot, "display", "inline-block");
    if (transition === undefined) return;
    if (/[1-9]/.test(transition))
      write(slot, "transition", `${transition},transform 0s${slot.role === Role.Particle ? ",opacity 0s" : ""}`);
    write(slot, "will-change", "transform");
    if (slot.element instanceof SVGElement) {
      write(slot, "transform-origin", "center");
      write(slot, "transform-box", "fill-box");
    }
  });
}

/** `rotate` and `scale` apply outside a `transform`, so a pose first undoes them, and then does them again. */
function ownTransform(element: HTMLElement): Own {
  const { transform, transformOrigin, rotate, scale } = getComputedStyle(element);
  const numbers = (text: string, none: number): number[] => text.split(" ").map((word) => parseFloat(word) || none);
  const outer = new DOMMatrix().rotate(numbers(rotate, 0)[0]).scale(...numbers(scale, 1));
  const after = outer.multiply(new DOMMatrix(transform));
  // An SVG element has no offset size, and its origin has been made its centre.
  const [x, y] = numbers(transformOrigin, 0).map(
    (origin, axis) => Math.round((axis ? element.offsetHeight : element.offsetWidth) / 2 - origin) || 0,
  );
  const text = (matrix: DOMMatrix): string => (matrix.isIdentity ? "" : matrix.toString());
  return { before: text(outer.inverse()), after: text(after), centre: after.transformPoint({ x, y }) };
}

/** Reads every view's box with our transforms taken off. Returns whether any has changed. */
export function measure(): boolean {
  let changed = false;
  prepare([...slots].filter((slot) => slot.role && slot.element.isConnected));
  for (const slot of slots) {
    restore(slot, "transform");
    slot.transform = "";
  }
  for (const slot of slots) {
    const { element, roots, previous } = slot;
    const surface = roots[1]?.contains(element) ? 1 : 0;
    const [left, top] = corner(roots[surface]);
    const { x, y, width, height } = element.getBoundingClientRect();
    const isLaidOut = element.getClientRects().length;
    // Browsers lay out in 64ths of a px. Anything finer is rounding, and would keep a world awake.
    const box = [surface + 1, x - left, y - top, width, height].map((n) => isLaidOut && Math.round(n * 64) / 64);
    const at = slot.id * Row.Length;
    const was = rows.slice(at, at + Row.Pose);
    if (box.some((value, field) => Math.fround(value) !== was[field])) {
      changed = true;
      rows.set(box, at);
      // Poses are relative to the box, and until the next tick the body has not moved.
      for (const axis of [0, 1]) {
        const moved = box[Row.X + axis]! - was[Row.X + axis]! + (box[Row.Width + axis]! - was[Row.Width + axis]!) / 2;
        rows[at + Row.Pose + axis]! -= moved;
        if (previous) previous[axis]! -= moved;
      }
      if (!isLaidOut) rows[at + Row.Opacity] = 0;
    }
    if (slot.role) slot.own = ownTransform(element);
  }
  return changed;
}

/** Where a surface's top left corner is in the window. */
export function corner(root?: Element): [number, number] {
  if (!root) return [-scrollX, -scrollY];
  const { x, y } = root.getBoundingClientRect();
  return [x + root.clientLeft - root.scrollLeft, y + root.clientTop - root.scrollTop];
}

/** Call before a tick. */
export function remember(): void {
  for (const slot of slots) {
    const at = slot.id * Row.Length;
    if (!rows[at + Row.Opacity] || slot.jumped) slot.previous = undefined;
    else (slot.previous ??= new Float32Array(Row.Length - Row.Pose)).set(rows.subarray(at + Row.Pose, at + Row.Length));
    if (slot.waiting) {
      restore(slot, "visibility");
      slot.saved.delete("visibility");
    }
    slot.jumped = slot.waiting = false;
  }
}

/** Draws every view `share` of the way from its pose before the last tick to its pose after it. */
export function draw(share: number): void {
  for (const slot of slots) {
    const at = slot.id * Row.Length + Row.Pose;
    const isParticle = slot.role === Role.Particle;
    const isShown = rows[at + Row.Opacity - Row.Pose];
    if (!slot.role || (!isShown && slot.transform === "none")) continue;
    const { own } = slot;
    let { previous } = slot;
    if (isParticle && previous && Math.hypot(rows[at]! - previous[0]!, rows[at + 1]! - previous[1]!) > PARTICLE_LEAP) {
      previous = undefined;
    }
    /** A field of the pose. An angle goes the short way round. */
    const field = (index: number, turn = 0): number => {
      const step = previous ? rows[at + index]! - previous[index]! : 0;
      const short = turn ? step - turn * Math.round(step / turn) : step;
      return Math.round((rows[at + index]! - short * (1 - share)) * 1000) / 1000;
    };
    let transform = "none";
    if (isShown && own) {
      const [x, y] = [own.centre.x, own.centre.y + field(6) * rows[at + Row.Height - Row.Pose]!];
      transform =
        `${own.before}translate(${field(0) + x}px,${field(1) + y}px) rotate(${field(2, 360)}deg) skewX(${field(3)}deg) ` +
        `scale(${field(4)},${field(5)}) translate(${-x}px,${-y}px) ${own.after}`;
      if (isParticle) {
        write(slot, "opacity", `${field(7)}`);
        const texture = slot.textures?.[rows[at + 8]!];
        if (texture !== undefined && slot.element.dataset.texture !== texture) slot.element.dataset.texture = texture;
      }
    }
    if (transform !== slot.transform) {
      slot.transform = transform;
      if (isShown) write(slot, "transform", transform);
      if (isParticle) write(slot, "visibility", isShown ? "inherit" : "hidden");
    }
  }
}

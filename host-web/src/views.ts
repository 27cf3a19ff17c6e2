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

export interface ViewRecord {
  readonly id: number;
  readonly element: HTMLElement;
  readonly roots: Roots;
  readonly role: Role;
  textures?: readonly string[];
  /** Its pose before the last tick. Without one, it is drawn with no motion in between. */
  previous?: Float32Array;
  /** How the page itself transforms it, which goes on applying under our pose. */
  own?: PageTransform;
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

interface PageTransform {
  /** What goes before and after a pose in its `transform`. */
  before: string;
  after: string;
  /** From its `transform-origin` to where its centre is drawn. */
  centre: DOMPoint;
}

/** Ids 1 and 2 are the surfaces themselves. */
const FIRST_ID = 3;
/** A particle that moves farther in a tick has been spawned again, in px. */
const RESPAWN_DISTANCE = 60;

export const viewRecords = new Set<ViewRecord>();
const freeIds: number[] = [];
const posed = new WeakSet<Element>();

/** Sets an inline style, and keeps the element's own for later. */
export function write(record: ViewRecord, property: string, value: string): void {
  const { style } = record.element;
  if (!record.saved.has(property)) {
    record.saved.set(property, [style.getPropertyValue(property), style.getPropertyPriority(property)]);
  }
  // An animation of the page's, even one that has ended, would win over a plain value.
  style.setProperty(property, value, property === "transform" ? "important" : "");
}

export function restore({ element, saved }: ViewRecord, property: string): void {
  const own = saved.get(property);
  if (own) element.style.setProperty(property, ...own);
}

export function attachView(element: HTMLElement, roots: Roots, role: Role, path: string): ViewRecord {
  if (role && posed.has(element)) fail(`${path} already shows a body or a particle; destroy that first`);
  if (viewRecords.size + FIRST_ID >= VIEWS)
    fail(`no room for ${path}; the limit is ${viewRecords.size} views`, RangeError);
  const id = freeIds.pop() ?? viewRecords.size + FIRST_ID;
  const record = {
    id,
    element,
    roots,
    role,
    saved: new Map(),
    attribute: element.getAttribute("style"),
    texture: element.dataset.texture,
  };
  rows.fill(0, id * Row.Length, (id + 1) * Row.Length);
  viewRecords.add(record);
  if (role) posed.add(element);
  if (role === Role.Particle) write(record, "visibility", "hidden");
  return record;
}

/** Gives the element back as it was, but for what the page itself has changed since. */
export function detachView(record: ViewRecord): void {
  const { element, attribute } = record;
  viewRecords.delete(record);
  freeIds.push(record.id);
  if (!record.role) return;
  posed.delete(element);
  for (const property of record.saved.keys()) restore(record, property);
  if (record.textures) {
    if (record.texture === undefined) delete element.dataset.texture;
    else element.dataset.texture = record.texture;
  }
  const original = element.ownerDocument.createElement("i").style;
  original.cssText = attribute ?? "";
  // Reading the attribute brings it up to date, without which Chromium would leave an empty one.
  if (element.getAttribute("style") !== attribute && element.style.cssText === original.cssText) {
    if (attribute === null) element.removeAttribute("style");
    else element.setAttribute("style", attribute);
  }
}

/** Prepares views to be posed. All are read before any is written, so style is worked out once. */
function prepare(shown: ViewRecord[]): void {
  for (const record of shown) {
    // The page may have hidden it since, by a rule that ours would win over.
    if (record.element.style.display === "inline-block") restore(record, "display");
    record.saved.delete("display");
  }
  const styles = shown.map(({ element, saved }) => {
    const style = getComputedStyle(element);
    // Only `display` is read again for a view that has been prepared.
    return [style.display, saved.has("will-change") ? undefined : style.transition];
  });
  shown.forEach((record, index) => {
    const [display, transition] = styles[index]!;
    // A transform does nothing to inline text, and a transition would make it lag.
    if (display === "inline") write(record, "display", "inline-block");
    if (transition === undefined) return;
    if (/[1-9]/.test(transition))
      write(record, "transition", `${transition},transform 0s${record.role === Role.Particle ? ",opacity 0s" : ""}`);
    write(record, "will-change", "transform");
    if (record.element instanceof SVGElement) {
      write(record, "transform-origin", "center");
      write(record, "transform-box", "fill-box");
    }
  });
}

/** `rotate` and `scale` apply outside a `transform`, so a pose first undoes them, and then does them again. */
function pageTransform(element: HTMLElement): PageTransform {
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
  prepare([...viewRecords].filter((record) => record.role && record.element.isConnected));
  for (const record of viewRecords) {
    restore(record, "transform");
    record.transform = "";
  }
  for (const record of viewRecords) {
    const { element, roots, previous } = record;
    const surface = roots[1]?.contains(element) ? 1 : 0;
    const [left, top] = corner(roots[surface]);
    const { x, y, width, height } = element.getBoundingClientRect();
    const isLaidOut = element.getClientRects().length;
    // Browsers lay out in 64ths of a px. Anything finer is rounding, and would keep a world from resting.
    const box = [surface + 1, x - left, y - top, width, height].map((n) => isLaidOut && Math.round(n * 64) / 64);
    const at = record.id * Row.Length;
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
    if (record.role) record.own = pageTransform(element);
  }
  return changed;
}

/** Where a surface's top left corner is in the window. */
export function corner(root?: Element): [number, number] {
  if (!root) return [-scrollX, -scrollY];
  const { x, y } = root.getBoundingClientRect();
  return [x + root.clientLeft - root.scrollLeft, y + root.clientTop - root.scrollTop];
}

/** Saves each pose for interpolation. Call it before a tick. */
export function savePreviousPoses(): void {
  for (const record of viewRecords) {
    const at = record.id * Row.Length;
    if (!rows[at + Row.Opacity] || record.jumped) record.previous = undefined;
    else
      (record.previous ??= new Float32Array(Row.Length - Row.Pose)).set(rows.subarray(at + Row.Pose, at + Row.Length));
    if (record.waiting) {
      restore(record, "visibility");
      record.saved.delete("visibility");
    }
    record.jumped = record.waiting = false;
  }
}

/** Draws every view `share` of the way from its pose before the last tick to its pose after it. */
export function draw(share: number): void {
  for (const record of viewRecords) {
    const at = record.id * Row.Length + Row.Pose;
    const isParticle = record.role === Role.Particle;
    const isShown = rows[at + Row.Opacity - Row.Pose];
    if (!record.role || (!isShown && record.transform === "none")) continue;
    const { own } = record;
    let { previous } = record;
    if (
      isParticle &&
      previous &&
      Math.hypot(rows[at]! - previous[0]!, rows[at + 1]! - previous[1]!) > RESPAWN_DISTANCE
    ) {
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
      const x = own.centre.x;
      const y = own.centre.y + field(6) * rows[at + Row.Height - Row.Pose]!;
      transform =
        `${own.before}translate(${field(0) + x}px,${field(1) + y}px) rotate(${field(2, 360)}deg) skewX(${field(3)}deg) ` +
        `scale(${field(4)},${field(5)}) translate(${-x}px,${-y}px) ${own.after}`;
      if (isParticle) {
        write(record, "opacity", `${field(7)}`);
        const texture = record.textures?.[rows[at + 8]!];
        if (texture !== undefined && record.element.dataset.texture !== texture)
          record.element.dataset.texture = texture;
      }
    }
    if (transform !== record.transform) {
      record.transform = transform;
      if (isShown) write(record, "transform", transform);
      if (isParticle) write(record, "visibility", isShown ? "inherit" : "hidden");
    }
  }
}

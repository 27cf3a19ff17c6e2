// Elements as views: their boxes go into the module's table, and their poses come out as transforms.
import { VIEWS } from "../generated/wire.js";
import { fail } from "./check.js";
import {
  boxOf,
  corner,
  correctionOf,
  type Corrections,
  fromClient,
  numbersOf,
  outerTransform,
  parentOf,
} from "./coordinates.js";
import { rows } from "./engine.js";
import { fade, restore, restoreAll, type Styled, styled, write } from "./styles.js";
import type { Point } from "./types.js";
import { Row } from "./view-row.js";

export const enum Role {
  /** Only measured, for a collider or a zone. */
  Outline,
  Body,
  Particle,
}

/** The elements that a world's two surfaces are measured from. */
export type Roots = readonly (Element | undefined)[];

export interface ViewRecord extends Styled {
  readonly id: number;
  readonly roots: Roots;
  readonly role: Role;
  textures?: readonly string[];
  /** Its pose before the last tick. Without one, it is drawn with no motion in between. */
  previous?: Float32Array;
  /** How the page itself transforms it, which goes on applying under our pose. */
  own?: PageTransform;
  /** What we last wrote. */
  transform?: string;
  /** Its own `data-texture`. */
  readonly texture?: string;
  /** Its body starts somewhere else than its box, so it is hidden until a tick has posed it. */
  waiting?: boolean;
  /** It has been put somewhere else, so the next tick's pose is drawn with no motion toward it. */
  jumped?: boolean;
  /** With reduced motion, it is drawn without its jelly. */
  isRigid?: boolean;
  /** With reduced motion, it is left where it was last drawn. */
  isFrozen?: boolean;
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
export const freeIds: number[] = [];
const posed = new WeakMap<Element, ViewRecord>();

export const surfaceOf = ({ roots, element }: ViewRecord): 0 | 1 => (roots[1]?.contains(element) ? 1 : 0);
export const rootOf = (record: ViewRecord): Element | undefined => record.roots[surfaceOf(record)];

export function attachView(element: HTMLElement, roots: Roots, role: Role, path: string): ViewRecord {
  if (role && posed.has(element)) fail(`${path} already shows a body or a particle; destroy that first`);
  if (viewRecords.size + FIRST_ID >= VIEWS)
    fail(`no room for ${path}; the limit is ${viewRecords.size} views`, RangeError);
  const id = freeIds.pop() ?? viewRecords.size + FIRST_ID;
  const record = { ...styled(element), id, roots, role, texture: element.dataset.texture };
  rows.fill(0, id * Row.Length, (id + 1) * Row.Length);
  viewRecords.add(record);
  if (role) posed.set(element, record);
  if (role === Role.Particle) write(record, "visibility", "hidden");
  return record;
}

export function detachView(record: ViewRecord): void {
  const { element } = record;
  viewRecords.delete(record);
  freeIds.push(record.id);
  if (!record.role) return;
  posed.delete(element);
  fade(record, 1);
  restoreAll(record);
  if (!record.textures) return;
  if (record.texture === undefined) delete element.dataset.texture;
  else element.dataset.texture = record.texture;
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
  const style = getComputedStyle(element);
  const outer = outerTransform(style);
  const after = outer.multiply(new DOMMatrix(style.transform));
  // An SVG element has no offset size, and its origin has been made its centre.
  const [x, y] = numbersOf(style.transformOrigin, 0).map(
    (origin, axis) => Math.round((axis ? element.offsetHeight : element.offsetWidth) / 2 - origin) || 0,
  );
  const text = (matrix: DOMMatrix): string => (matrix.isIdentity ? "" : matrix.toString());
  return { before: text(outer.inverse()), after: text(after), centre: after.transformPoint({ x, y }) };
}

/** An outline is seen as the bodies beside it are, so it takes the correction of the nearest container that has any. */
function correctionFor({ element, role }: ViewRecord, known: Corrections): DOMMatrix | undefined {
  let container = role ? parentOf(element) : element;
  while (container && !known.has(container)) container = parentOf(container);
  return container && known.get(container);
}

/** Reads every view's box with our transforms taken off. Returns whether any has changed. */
export function measure(): boolean {
  let changed = false;
  prepare([...viewRecords].filter((record) => record.role && record.element.isConnected));
  for (const record of viewRecords) {
    // A pose is important, so a plain value is one that the page has written over it.
    if (record.element.style.getPropertyPriority("transform")) restore(record, "transform");
    record.saved.delete("transform");
    record.transform = "";
  }
  const known: Corrections = new Map();
  for (const record of viewRecords) correctionOf(record.role ? parentOf(record.element) : rootOf(record), known);
  for (const record of viewRecords) {
    const { element } = record;
    const surface = surfaceOf(record);
    const [left, top] = corner(rootOf(record), known);
    const { x, y, width, height } = boxOf(element, correctionFor(record, known));
    const isLaidOut = element.getClientRects().length;
    // Browsers lay out in 64ths of a px. Anything finer is rounding, and would keep a world from resting.
    const box = [surface + 1, x - left, y - top, width, height].map((n) => isLaidOut && Math.round(n * 64) / 64);
    const at = record.id * Row.Length;
    const was = rows.slice(at, at + Row.Pose);
    if (box.some((value, field) => Math.fround(value) !== was[field])) {
      changed = true;
      rows.set(box, at);
      // Poses are relative to the box, and until the next tick the body has not moved.
      const back = (axis: number): number =>
        was[Row.X + axis]! - box[Row.X + axis]! + (was[Row.Width + axis]! - box[Row.Width + axis]!) / 2;
      shiftPose(record, [back(0), back(1)]);
      if (!isLaidOut) rows[at + Row.Opacity] = 0;
    }
    if (record.role) record.own = pageTransform(element);
  }
  return changed;
}

/** The centre and the size that a view was last measured with, on its surface, unless it is not laid out. */
export function layoutOf({ id }: ViewRecord): { centre: Point; size: Point } | undefined {
  const [surface, x = 0, y = 0, width = 0, height = 0] = rows.subarray(id * Row.Length, id * Row.Length + Row.Pose);
  return surface ? { centre: [x + width / 2, y + height / 2], size: [width, height] } : undefined;
}

/** Moves where a view is drawn until the next tick. */
export function shiftPose({ id, previous }: ViewRecord, shift: readonly number[]): void {
  shift.forEach((part, axis) => {
    rows[id * Row.Length + Row.Pose + axis]! += part;
    if (previous) previous[axis]! += part;
  });
}

/** Returns what draws another record of the same element as this one is drawn, until the next tick. */
export function copyPose({ id }: ViewRecord): (next: ViewRecord) => void {
  const row = rows.slice(id * Row.Length, (id + 1) * Row.Length);
  return (next) => rows.set(row, next.id * Row.Length);
}

/** Where a pointer is on a view's surface. */
export function pointerOn(record: ViewRecord, event: PointerEvent): Point {
  const root = rootOf(record);
  const point = fromClient(event, root, parentOf(record.element));
  // A view inside another body's is measured as if that body were at home.
  for (let outer = parentOf(record.element); outer && outer !== root; outer = parentOf(outer)) {
    const { id, transform } = posed.get(outer) ?? {};
    if (id && transform) for (const axis of [0, 1]) point[axis]! -= rows[id * Row.Length + Row.Pose + axis]!;
  }
  return point;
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
      const isDeformed = field(3) || field(4) !== field(5);
      const [skew, scaleX, scaleY] = record.isRigid && isDeformed ? [0, 1, 1] : [field(3), field(4), field(5)];
      transform =
        `${own.before}translate(${field(0) + x}px,${field(1) + y}px) rotate(${field(2, 360)}deg) skewX(${skew}deg) ` +
        `scale(${scaleX},${scaleY}) translate(${-x}px,${-y}px) ${own.after}`;
      if (record.isFrozen && previous && record.transform) transform = record.transform;
      if (!isParticle && !record.jumped) fade(record, scaleX && field(7));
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

// From a world's coordinates to the window's, through scrolling and CSS transforms.
import { corner, correctionOf, type Corrections, parentOf } from "../coordinates.js";
import type { Hook } from "../inspector/index.js";
import { Row } from "../view-row.js";
import type { ViewRecord } from "../views.js";
import type { World } from "../world.js";
import { centre } from "./capture.js";

/** The place of `rotate` in a pose. */
const ROTATION = 2;

export interface Placement {
  /** For what stands still in the world. */
  readonly fixed: DOMMatrix;
  /** For what moves with a body. It trails the last tick, as the body's element does. */
  readonly moving: DOMMatrix;
}

/** One surface of a world, as it is in the window during this frame. */
export class Projection {
  /** The boxes of the containers that hide what overflows them. */
  readonly clips: DOMRect[];
  /** Objects with a view are placed as that view's container is. */
  readonly #placements = new Map<number, Placement>();
  readonly #others: Placement;

  constructor(engine: Hook, world: World, surface: 0 | 1) {
    const root = world.roots[surface];
    const views = [...engine.objects.values()].flatMap((object) => {
      const isHere = ({ element }: ViewRecord): boolean => +!!world.roots[1]?.contains(element) === surface;
      const view = object.world === world && object.viewRecords.find(isHere);
      return view ? [[object.handle, view] as const] : [];
    });
    const posed = new Map(views.filter(([, view]) => view.role).map(([, view]) => [view.element as Element, view]));
    const known: Corrections = new Map();
    for (const container of [root, ...[...posed.keys()].map(parentOf)]) correctionOf(container, known);

    const [left, top] = corner(root, known);
    const [worldX, worldY] = world.toWorld(0, 0, surface ? "auxiliary" : "primary");
    const fromWorld = new DOMMatrix().translate(-worldX, -worldY);
    const windowMatrices = new Map<Element | undefined, DOMMatrix>();
    /** From the surface to the window, for the views inside `container`. */
    const toWindow = (container: Element | undefined): DOMMatrix => {
      if (windowMatrices.has(container)) return windowMatrices.get(container)!;
      const matrix = (correctionOf(container, known)?.inverse() ?? new DOMMatrix()).translate(left, top);
      // A view inside another body's is measured as if that body were at home.
      for (let outer = container; outer && outer !== root; outer = parentOf(outer)) {
        const view = posed.get(outer);
        if (view) matrix.translateSelf(...drawnTranslation(engine, view));
      }
      windowMatrices.set(container, matrix);
      return matrix;
    };

    for (const [handle, view] of views) {
      let container = view.role ? parentOf(view.element) : view.element;
      while (container && !known.has(container)) container = parentOf(container);
      const matrix = toWindow(!view.role && container && posed.has(container) ? parentOf(container) : container);
      const moving = matrix.multiply(lag(engine, view)).multiply(fromWorld);
      this.#placements.set(handle, { fixed: matrix.multiply(fromWorld), moving });
    }
    // What has no view is seen as the first body is.
    const [first] = posed.keys();
    const fixed = toWindow(first ? parentOf(first) : root).multiply(fromWorld);
    this.#others = { fixed, moving: fixed };

    this.clips = clipsAround(
      root ? [root] : views.map(([, { role, element }]) => (role ? parentOf(element) : element)),
    );
  }

  of(handle: number): Placement {
    return this.#placements.get(handle) ?? this.#others;
  }
}

/** The boxes that clip all of these containers' contents. */
function clipsAround(containers: (Element | undefined)[]): DOMRect[] {
  const [first = [], ...others] = [...new Set(containers)].map((container) => {
    const chain: Element[] = [];
    for (let box = container; box && box !== document.body; box = parentOf(box)) chain.push(box);
    return chain;
  });
  return first
    .filter((box) => box !== document.documentElement && others.every((chain) => chain.includes(box)))
    .filter((box) => getComputedStyle(box).overflow !== "visible")
    .map((box) => box.getBoundingClientRect());
}

/** How far a field of a view's drawn pose is behind the last tick's. */
function behind({ rows, paused, share }: Hook, { id, previous }: ViewRecord, field: number): number {
  if (paused || !previous) return 0;
  const step = rows[id * Row.Length + Row.Pose + field]! - previous[field]!;
  return (1 - share) * (field === ROTATION ? step - 360 * Math.round(step / 360) : step);
}

function drawnTranslation(engine: Hook, view: ViewRecord): number[] {
  return [0, 1].map((axis) => engine.rows[view.id * Row.Length + Row.Pose + axis]! - behind(engine, view, axis));
}

/** From where the last tick left a view to where it is drawn, which is between two ticks. */
function lag(engine: Hook, view: ViewRecord): DOMMatrix {
  const at = view.id * Row.Length;
  const [x = 0, y = 0] = [0, 1].map((axis) => centre(engine.rows, at, axis) + engine.rows[at + Row.Pose + axis]!);
  return new DOMMatrix()
    .translateSelf(x - behind(engine, view, 0), y - behind(engine, view, 1))
    .rotateSelf(-behind(engine, view, ROTATION))
    .translateSelf(-x, -y);
}

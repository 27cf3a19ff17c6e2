// What `body.draggable()` takes.
import * as check from "../check.js";
import { springArguments } from "../springs.js";
import type { Grab, Node, Point, SpringLike } from "../types.js";

/** How a drag ended: with a quick press that went nowhere, with a lift, or by the browser. */
export type DragEnd = "tap" | "drop" | "cancel";

/** The least and the greatest offsets from home, in px. A side that is left out has no limit. */
export interface DragLimits {
  left?: number;
  right?: number;
  top?: number;
  bottom?: number;
}

/** Offsets from home, in px: numbers along the `axis`, or `[x, y]` pairs. Or the spacing of a grid. */
export type Snap = readonly (number | Point)[] | { grid: number | Point };

export interface DragOptions {
  /** The only axis that it moves along. A finger still scrolls the page across it. */
  axis?: "x" | "y";
  /**
   * An element that its first view stays inside, or keeps covered if it is the larger. Or limits, or a function that
   * is asked for them after each change of layout. Default: the outermost snap points along an `axis`.
   */
  bounds?: Node | DragLimits | (() => DragLimits);
  /** The share of the pointer's motion that it follows past its bounds, 0 to 1. Default 0.5. */
  elastic?: number;
  /** Where a glide may end. A function is asked again after each change of layout. */
  snap?: Snap | (() => Snap);
  /** The only element that starts a drag: an element, its `id`, or a selector within the first view. */
  handle?: Node;
  /**
   * How far a press must move to become a drag, in px. Default: 4 for a mouse and 8 for a finger if it has an `axis`
   * or glides, and otherwise 0.
   */
  threshold?: number;
  /**
   * Whether it glides to a stop and stays there when it is let go. Default: true with `snap` or `friction`. With only
   * an `axis` or `bounds`, a body that has an anchor spring goes home, and with only `bounds`, a loose one falls.
   */
  glide?: boolean;
  /** Whether it keeps its speed when it is let go. False suits a slider, and implies `glide`. Default true. */
  momentum?: boolean;
  /** How fast a glide slows, a second. A fling travels its speed divided by this. Default 4. */
  friction?: number;
  /** Takes it to a snap point, and back inside its bounds. Default `"smooth"`. */
  spring?: SpringLike;
  /** Whether it takes the focus, and the arrow keys, Home and End move it. Default: true if it glides. */
  keyboard?:
    | boolean
    | {
        /** How far an arrow moves it when it has no `snap`, in px. Default 10, or 40 if it is inverted. */
        step?: number;
        /** Whether it moves against the arrow, as scrolled content does. Default: true if it overflows its bounds. */
        invert?: boolean;
      };
  /** Default: a body that has a home or glides is carried, and any other is tethered. */
  mode?: Grab["mode"];
  /** Multiplies the most that a tether can pull. Default 1. */
  strength?: number;
  /** It has been taken hold of. */
  onGrab?: (event: PointerEvent) => void;
  /** The pointer has moved, and too far for a tap. */
  onDrag?: (event: PointerEvent) => void;
  /** It has been let go. A tap is reported even if it stayed within the `threshold`. */
  onRelease?: (end: DragEnd, event: PointerEvent) => void;
  /** It is heading for another snap point. On a grid, `index` counts the lines from home, with their sign. */
  onSnap?: (index: number, offset: Point) => void;
}

/** @internal */
export const AXES = { x: 0, y: 1 } as const;

type Check = (value: unknown, path: string) => unknown;
const callback: Check = (value, path) => typeof value === "function" || check.refuse(path, "a function", value);
const boolean: Check = (value, path) => typeof value === "boolean" || check.refuse(path, "true or false", value);
const size: Check = (value, path) => check.within(value, path, 0);
const checkedOnUse: Check = () => true;

const group =
  (checks: Record<string, Check>): Check =>
  (value, path) => {
    for (const [name, given] of Object.entries(check.options(value, path, checks))) {
      if (given !== undefined) checks[name]!(given, `${path}.${name}`);
    }
  };

const CHECKS: Record<keyof DragOptions, Check> = {
  axis: (value, path) => check.word(AXES, value, path),
  bounds: checkedOnUse,
  elastic: (value, path) => check.within(value, path, 0, 1),
  snap: checkedOnUse,
  handle: checkedOnUse,
  threshold: size,
  glide: boolean,
  momentum: boolean,
  friction: (value, path) => check.within(value, path, 0.01),
  spring: springArguments,
  keyboard: (value, path) => typeof value === "boolean" || group({ step: size, invert: boolean })(value, path),
  mode: (value, path) => check.word({ tether: 0, carry: 0 }, value, path),
  strength: check.number,
  onGrab: callback,
  onDrag: callback,
  onRelease: callback,
  onSnap: callback,
};

/** @internal */
export const checkOptions = (options: DragOptions): unknown => group(CHECKS)(options, "draggable");

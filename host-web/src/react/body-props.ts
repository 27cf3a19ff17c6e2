// The props that describe a body, and their defaults.
import { refuse } from "../check.js";
import type { Body, DragOptions } from "../index.js";
import type { BodyOptions as SolidOptions } from "../solid/types.js";
import type { Anchor, BodyOptions, Jelly } from "../types.js";
import type { WithRefs } from "./props.js";

export interface PhysicsProps extends Omit<SolidOptions, "views" | "anchor" | "jelly" | "shape"> {
  /** Default: none for a body with an anchor, so that it touches nothing, and `"view"` for any other. */
  shape?: BodyOptions["shape"] | SolidOptions["shape"];
  /** What holds it. Default: its place in the layout, unless it has a `position`. With `false`, it falls. */
  anchor?: boolean | Partial<Anchor>;
  /** The spring of its anchor, which also takes it to a snap point or an `offset`. */
  spring?: Anchor["spring"];
  /** Whether it squashes when it lands or is hit, or how. */
  jelly?: boolean | Jelly;
}

export interface GestureProps extends Pick<DragOptions, "onGrab" | "onDrag" | "onRelease" | "onSnap"> {
  /** Lets the user drag it. `bounds` and `handle` may be refs. */
  draggable?: boolean | WithRefs<DragOptions, "bounds" | "handle">;
}

export interface EventProps {
  /** It has moved, and has come to rest. */
  onRest?: Parameters<Body["onRest"]>[0];
  /** A flight has arrived, or a hop has come down. */
  onLand?: Parameters<Body["onLand"]>[0];
  /** It was hit at its `hitSpeed` or more, which is 60 px/s by default. */
  onHit?: Parameters<Body["onHit"]>[0];
}

/** A record, so that the compiler notices an option that is missing here. */
const PHYSICS: Record<keyof PhysicsProps, 0> = {
  anchor: 0,
  angle: 0,
  angularDamping: 0,
  asleep: 0,
  bounceSpeed: 0,
  contactEvents: 0,
  density: 0,
  friction: 0,
  ghost: 0,
  gravityScale: 0,
  hitSpeed: 0,
  inertia: 0,
  jelly: 0,
  kinematic: 0,
  layer: 0,
  linearDamping: 0,
  mask: 0,
  mass: 0,
  maxSpin: 0,
  parts: 0,
  pickable: 0,
  position: 0,
  restitution: 0,
  rollingResistance: 0,
  shape: 0,
  spin: 0,
  spring: 0,
  velocity: 0,
};

export const PHYSICS_PROPS = /* @__PURE__ */ Object.keys(PHYSICS) as (keyof PhysicsProps)[];

export const GESTURE_PROPS = ["draggable", "onDrag", "onGrab", "onRelease", "onSnap"] as const;

/** Its `minSpeed` keeps the weight of a pile from squashing what lies under it. */
const JELLY: Jelly = {
  minSpeed: 200,
  squash: { stiffness: 260, damping: 11 },
  impact: 0.006,
  land: { gain: 0.012, max: 6 },
};

export function bodyOptions(element: Element, { anchor, spring, jelly, ...options }: PhysicsProps): BodyOptions {
  const isAnchored = anchor ?? !options.position;
  const home = { to: "layout", spring: spring ?? "snappy", spin: spring ?? "snappy" } as const;
  return {
    views: [element],
    ...(isAnchored ? { anchor: { ...home, ...(anchor as object) } } : !options.parts && { shape: "view" }),
    ...(jelly && { jelly: jelly === true ? JELLY : jelly }),
    ...(options as BodyOptions),
  };
}

/** The options of `body.draggable`, or `undefined` for a body that cannot be dragged. */
export function dragOptions(props: GestureProps & Pick<PhysicsProps, "spring">): DragOptions | undefined {
  const { draggable, spring, onGrab, onDrag, onRelease, onSnap } = props;
  if (!draggable) return undefined;
  if (draggable !== true && typeof draggable !== "object") refuse("draggable", "true, false or an object", draggable);
  const options = draggable === true ? {} : (draggable as DragOptions);
  return { spring: options.snap && spring, onGrab, onDrag, onRelease, onSnap, ...options };
}

// What the solid solver adds to the API's types.
import type { Body } from "../body.js";
import type { Collider } from "../collider.js";
import type * as contract from "../types.js";
import type { Point, Spring } from "../types.js";
import type { Joint } from "./joint.js";

export interface WorldOptions extends contract.WorldOptions {
  /** `"contract"` gives the bits of `wobble-physics`, sooner, and has none of the rest. Default `"solid"`. */
  solver?: "solid" | "contract";
  /** Whether still bodies sleep, and cost nothing until something wakes them. Default true. */
  sleep?: boolean;
}

type Rounded =
  | {
      /** Up to 8 corners of a convex outline, either way round. */
      polygon: readonly Point[];
      /** How far it reaches past them. */
      radius?: number;
    }
  | {
      /** The two ends of a line. */
      capsule: readonly [Point, Point];
      /** Half the line's thickness. */
      radius: number;
    };

/** Points are measured from the body's position. */
export type Shape = contract.Shape | Rounded;

/** A convex piece of a body. */
export type Part = Shape & {
  /** From the body's position. */
  at?: Point;
  /** Turns it about its own middle. */
  angle?: number;
};

export interface BodyOptions extends Omit<contract.BodyOptions, "shape"> {
  /** With none, and no `parts`, it touches nothing. */
  shape?: Shape;
  /** Up to 32 pieces that move as one, for an outline that is not convex. `shape` counts as one. */
  parts?: readonly Part[];
}

/** The outline of a collider or a zone. Points are the world's. */
export type Geometry = contract.Geometry | Rounded;

export interface ColliderOptions extends Omit<contract.ColliderOptions, "shape"> {
  shape: Geometry;
  /** Turns it about its middle. */
  angle?: number;
}

export interface ZoneOptions extends Omit<contract.ZoneOptions, "shape"> {
  /** A chain counts as closed. */
  shape: Geometry;
}

export interface Motor {
  /** How fast it turns `a`, in degrees a second. */
  speed: number;
  /** The most that it has, in mass × px²/s². With 0 it is off. */
  torque: number;
}

interface Joined {
  a: Body;
  /** Default: the world. */
  b?: Body;
  /** It breaks under a greater `strain`, either way. */
  breakStrain?: number;
  /** Whether its bodies touch each other. Default: only with a rope or a spring. */
  collide?: boolean;
}

interface AtPoint extends Joined {
  /** A point of the world. Default: where `a` is. */
  at?: Point;
}

interface BetweenPoints extends Joined {
  /** Where it is tied to `a`, in the world. Default: where `a` is. */
  from?: Point;
  /** Where it is tied to `b`, or to the world. Default: where `b` is. */
  to?: Point;
  /** Default: the distance between those. */
  length?: number;
}

/** A pin is a hinge and a weld is rigid. A rod keeps its length, and a rope may be shorter. */
export type JointOptions =
  | (AtPoint & {
      type: "pin";
      motor?: Motor;
      /** The least and the most that `a` may turn from where it is now. */
      limits?: readonly [min: number, max: number];
    })
  | (AtPoint & { type: "weld" })
  | (BetweenPoints & { type: "rod" | "rope" })
  | (BetweenPoints & { type: "spring"; spring: Spring });

export interface Break {
  joint: Joint;
  /** Where it was tied to `a`. */
  x: number;
  y: number;
  /** What broke it. */
  strain: number;
}

/** A point on a surface, and the unit normal there. */
interface OnSurface {
  x: number;
  y: number;
  nx: number;
  ny: number;
}

/** The normal points out of `target`. */
export interface RayHit extends OnSurface {
  target: Body | Collider;
}

/** The normal points toward the body that was asked. */
export interface Contact extends OnSurface {
  other: Body | Collider;
  /** How far they overlap. */
  depth: number;
  /** What presses them together, in mass × px/s². */
  force: number;
}

/** In mass × px²/s². Anchors and jelly are not counted. */
export interface Energy {
  kinetic: number;
  /** Of being higher than the world's origin. */
  height: number;
  /** In spring joints. */
  spring: number;
  total: number;
}

export interface Momentum {
  /** In mass × px/s. */
  x: number;
  y: number;
  /** Clockwise about the world's origin, in mass × px²/s. */
  angular: number;
}

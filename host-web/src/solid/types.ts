// What the solid solver adds to the API's types.
import type { Body } from "../body.js";
import type { Collider } from "../collider.js";
import type * as contract from "../types.js";
import type { Point, SpringLike } from "../types.js";
import type { Body as SolidBody } from "./body.js";
import type { Collider as SolidCollider } from "./collider.js";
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
  /** With none, and no `parts`, it touches nothing. `"view"` is the first view's box, at any size. */
  shape?: Shape | "view";
  /** Up to 32 pieces that move as one, for an outline that is not convex. `shape` counts as one. */
  parts?: readonly Part[];
  /** Whether it moves only by the velocity and the spin that it is given. It pushes other bodies, and none pushes it. */
  kinematic?: boolean;
  /** The torque that resists its rolling, as a fraction of a contact's force times its radius. Default 0. */
  rollingResistance?: number;
  /** Whether it reports to `onContactBegin` and `onContactEnd`, its own and the world's. */
  contactEvents?: boolean;
}

/** The outline of a collider or a zone. Points are the world's. */
export type Geometry = contract.Geometry | Rounded;

export interface ColliderOptions extends Omit<contract.ColliderOptions, "shape"> {
  shape: Geometry;
  /** Turns it about its middle. */
  angle?: number;
  /** How fast its surface runs clockwise round it, in px/s, as a conveyor's belt does. Above 0, its top runs right. */
  surfaceSpeed?: number;
  /** Whether it stops only bodies that come from above it. `angle` turns that direction too. */
  oneWay?: boolean;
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

export interface LinearMotor {
  /** How fast it moves `a` along the axis, in px/s. */
  speed: number;
  /** The most that it has, in mass × px/s². With 0 it is off. */
  force: number;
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

interface AlongAxis extends AtPoint {
  /** The direction that `a` moves in, in the world. It turns with `b`. Default: right for a slider, down for a wheel. */
  axis?: Point;
  /** The least and the most that `a` may move along the axis from where it is now, in px. */
  limits?: readonly [min: number, max: number];
}

interface BetweenPoints extends Joined {
  /** Where it is tied to `a`, in the world. Default: where `a` is. */
  from?: Point;
  /** Where it is tied to `b`, or to the world. Default: where `b` is. */
  to?: Point;
  /** Default: the distance between those. */
  length?: number;
}

/**
 * A pin is a hinge and a weld is rigid. A rod keeps its length, and a rope may be shorter. A slider is a prismatic
 * joint: `a` moves along an axis and does not turn. With a wheel, `a` turns freely and moves along an axis of the
 * chassis `b`, on a spring.
 */
export type JointOptions =
  | (AtPoint & {
      type: "pin";
      motor?: Motor;
      /** The least and the most that `a` may turn from where it is now. */
      limits?: readonly [min: number, max: number];
    })
  | (AtPoint & { type: "weld" })
  | (BetweenPoints & { type: "rod" | "rope" })
  | (BetweenPoints & { type: "spring"; spring: SpringLike })
  | (AlongAxis & { type: "slider"; motor?: LinearMotor })
  | (AlongAxis & {
      type: "wheel";
      /** The suspension. It is sized for the heavier of the two bodies. */
      spring: SpringLike;
      motor?: Motor;
    });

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

/** What a body can touch. */
export type Obstacle = SolidBody | SolidCollider;

/** The point is where the shapes would touch, and the normal points out of `target`. */
export interface ShapeHit extends OnSurface {
  target: Obstacle;
  /** How much of the way is free, from 0 to 1. */
  fraction: number;
}

/** The normal points toward `body`. */
export interface ContactBegin extends OnSurface {
  body: SolidBody;
  other: Obstacle;
}

export interface ContactEnd {
  body: SolidBody;
  /** It may have been destroyed, which also ends a contact. */
  other: Obstacle;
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

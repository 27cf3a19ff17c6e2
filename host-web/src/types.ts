// What the API takes. Lengths are CSS px, times are seconds and angles are degrees, clockwise.
import type { Body } from "./body.js";
import type { Collider } from "./collider.js";

/** `[x, y]`, with +y down. */
export type Point = readonly [x: number, y: number];
/** A random pick between two numbers, or just the one. */
export type Range = readonly [min: number, max: number] | number;
/** One of a world's two planes. Most pages need only `"primary"`. */
export type Surface = "primary" | "auxiliary";
/** An element, or its `id`. */
export type Node = Element | string | number;
/** An element that shows a body, with its centre `offset` from the body's position. */
export type View = Node | { node: Node; offset?: Point };
/** Removes what the call that returned it added. */
export type Unsubscribe = () => void;

/** A spring acts alike at any mass. `{ stiffness: 200, damping: 10 }` is a lively one. */
export interface Spring {
  /** Acceleration for each unit of error. 0 turns the spring off. */
  stiffness: number;
  /** It stops overshooting at 2√stiffness. */
  damping: number;
}

/** A spring by how it feels. */
export interface TimedSpring {
  /** About how long it takes to arrive, in seconds. */
  duration: number;
  /** At 0 it does not overshoot, and at 1 it never stops. Below 0 it creeps. Default 0. */
  bounce?: number;
}

/** From no overshoot to several swings. */
export type SpringName = "smooth" | "snappy" | "bouncy" | "wobbly";
export type SpringLike = Spring | TimedSpring | SpringName;

/** How a body appears and disappears. */
export interface Transition {
  /** Its scale when it is hidden. Default 0. */
  scale?: number;
  /** The share of its own opacity that it has when it is hidden. Default 0. */
  opacity?: number;
  /** Default `"snappy"`. */
  spring?: SpringLike;
}

export interface WorldOptions {
  /** In px/s². Default `[0, 980]`. */
  gravity?: Point;
  /** Steps in each tick, 1 to 8. More cost more, and sink less. Default 2. */
  substeps?: number;
  /** Starts the random numbers of landings and emitters. Default 1. */
  seed?: number;
  /** Where each surface's top left corner is in the world. Default `[0, 0]`. */
  surfaces?: { primary?: Point; auxiliary?: Point };
  /** In px/s. Default 6000. */
  maxSpeed?: number;
  /**
   * The element that coordinates are measured from, and scroll with. Default: the page. Set it
   * when the views are in a scrolling panel, a dialog or a fixed bar.
   */
  root?: Node;
  /** The element that is the auxiliary surface. Views inside it are on that surface. */
  auxiliaryRoot?: Node;
  /** An element whose box keeps every body that has a shape inside, through any resize. */
  bounds?: Node;
  /**
   * When bodies go straight to where they would end, and only what the user moves is seen to travel. `"user"` follows
   * the `prefers-reduced-motion` setting. Default `"never"`.
   */
  reducedMotion?: "user" | "always" | "never";
}

/** Two things touch when each one's `layer` has a bit in the other's `mask`. */
export interface Filter {
  /** Default 1. */
  layer?: number;
  /** Default `0xffff`. */
  mask?: number;
}

export type Shape =
  | {
      /** The radius. */
      circle: number;
    }
  | {
      /** Half the width, and half the height. */
      box: Point;
      /** The radius of the corners. */
      corner?: number;
    };

export type Axis = "x" | "y" | "angle";

/** The springs that pull a body home. */
export interface Anchor {
  /** `"layout"` is wherever the browser lays out the first view. */
  to: "layout" | Point;
  /** The angle it rests at. */
  angle?: number;
  /** What the springs hold; the rest feels gravity. As bits, x is 1, y 2 and angle 4. Default: all. */
  axes?: readonly Axis[] | Partial<Record<Axis, boolean>> | number;
  /** Pulls the position. */
  spring?: SpringLike;
  /** Pulls the angle. */
  spin?: SpringLike;
  /** What a hop falls by, in px/s². Default 980. */
  airGravity?: number;
  /** The springs act only in the air: not while it is held or on a floor. */
  free?: boolean;
}

/** How a body squashes, leans and swells. Each part is off until it is given. */
export interface Jelly {
  squash?:
    | SpringName
    | ((Spring | TimedSpring) & {
        /** The most it squashes, as a share of its size. Default 0.42. */
        limit?: number;
        /** How much it bulges for each unit of squash. Default 0.6. */
        across?: number;
        /** How much it flattens for each unit of squash. Default 1. */
        along?: number;
        /** Along its own height, or along the last impact. Default `"body"`. */
        axis?: "body" | "impact";
      });
  /** Squash speed for each px/s of an impact. */
  impact?: number;
  /** An instant squash for each px/s of an impact, up to `limit` (0.3). */
  dent?: { gain: number; limit?: number };
  /** Squash speed for each px/s of a landing, held to `min`..`max`; and spin for each unit of that. */
  land?: { gain: number; min?: number; max?: number; spin?: number };
  /** Degrees of skew for each px/s of sideways speed, up to `limit` (14); `impact` is for collisions. */
  lean?: SpringName | ((Spring | TimedSpring) & { gain?: number; limit?: number; impact?: number });
  /** Pulls the scale back to 1. */
  pulse?: SpringLike;
  /** Stretch for each px/s in a hop or flight, up to `limit` (0.16). */
  stretch?: { gain: number; limit?: number };
  /** How far below its centre it squashes and turns about. */
  pivot?: number;
  /** Slower impacts do nothing. In px/s. */
  minSpeed?: number;
}

export interface BodyOptions extends Filter {
  /** Up to 4 elements that show it. */
  views?: readonly View[];
  /** With none, it touches nothing. `"view"` is the first view's box at any size, with its `border-radius`. */
  shape?: Shape | "view";
  /** Default: its anchor's home, or its view's place if its shape is `"view"`, or else `[0, 0]`. */
  position?: Point;
  angle?: number;
  /** In px/s. */
  velocity?: Point;
  /** In degrees a second. */
  spin?: number;
  /** Mass for each px² of its shape. Default 1. */
  density?: number;
  /** Overrides `density`. With 0, contacts and gravity do not move it. */
  mass?: number;
  /** Multiplies how hard it is to turn. Default 1. */
  inertia?: number;
  /** Bounciness, 0 to 1. The smaller of two applies. Default 0.3. */
  restitution?: number;
  /** The mean of two applies. Default 0.4. */
  friction?: number;
  /** Default 1. */
  gravityScale?: number;
  /** A second. Default 0.08. */
  linearDamping?: number;
  /** A second. Default 0.7. */
  angularDamping?: number;
  /** In degrees a second. Default 1600. */
  maxSpin?: number;
  /** Slower contacts do not bounce. Default 110 px/s. */
  bounceSpeed?: number;
  /** Contacts at this speed or more reach `onHit`. Default 0, which is never. */
  hitSpeed?: number;
  /** Whether `world.pick` finds it. */
  pickable?: boolean;
  /** It waits, still and untouchable, until it is woken, moved or grabbed. */
  asleep?: boolean;
  /** A collider that it passes through until it is first clear of it. */
  ghost?: Collider;
  anchor?: Anchor;
  jelly?: Jelly;
}

/** An arc from one point to another in a set time. */
export interface Launch {
  /** Default: where it is. */
  from?: Point;
  /** Default: its home, or else `from`. */
  to?: Point;
  /** In seconds. */
  duration: number;
  /** Degrees turned on the way. */
  turn?: number;
  /** Degrees past its rest angle that it ends at. */
  endOffset?: number;
  /** Its downward speed on arrival. The faster, the higher the arc. */
  arrive?: number;
  /** The scale that it pops up from. */
  grow?: number;
  /** The scale that it ends at, and keeps. Default 1. */
  endScale?: number;
  /** Whether it knocks other bodies on the way. */
  solid?: boolean;
}

/** Speeds to add to a body's jelly springs. */
export interface Kick {
  /** Positive flattens it. 3 is a nudge, and 12 a splat. */
  squash?: number;
  /** In degrees a second. */
  lean?: number;
  /** In degrees a second. */
  spin?: number;
  /** In sizes a second. */
  pulse?: number;
}

export interface Grab {
  /** Default `"primary"`. */
  surface?: Surface;
  /** A tether pulls it, and it swings and collides. Carried, it goes wherever the pointer does. */
  mode?: "tether" | "carry";
  /** Multiplies the most that a tether can pull. Default 1. */
  strength?: number;
}

export interface Hit {
  body: Body;
  /** What it hit, unless that has been destroyed since. */
  other: Body | Collider | undefined;
  /** Where they touched. */
  x: number;
  y: number;
  /** The unit normal, toward `body`. */
  nx: number;
  ny: number;
  /** How fast they were closing. */
  speed: number;
}

/** The outline of a collider or a zone. */
export type Geometry =
  | (Shape & {
      /** Its centre. */
      at?: Point;
    })
  | {
      /** A line through up to 32 points. */
      chain: readonly Point[];
      /** Half the line's thickness. */
      radius?: number;
      closed?: boolean;
    }
  | {
      /** Wherever the browser lays this element out. */
      node: Node;
      /** Added on every side. */
      pad?: number;
      corner?: number;
    }
  | {
      /** Four walls round this element's box, which keep bodies inside. */
      inside: Node;
      /** Added on every side. */
      pad?: number;
    };

export interface ColliderOptions extends Filter {
  shape: Geometry;
  /** Default 1, so that the body's own applies. */
  restitution?: number;
  /** Default 0.55. */
  friction?: number;
  /** A body that recoils when the collider is hit. */
  owner?: {
    body: Body;
    /** Squash speed for each px/s of an impact, up to `squashLimit` (3). */
    squash?: number;
    squashLimit?: number;
    /** Spin for each px/s of an impact, up to `spinLimit` (50). */
    spin?: number;
    spinLimit?: number;
    /** Slower impacts do nothing. */
    minSpeed?: number;
  };
}

export interface ZoneOptions {
  /** A chain counts as closed. */
  shape: Geometry;
  /** The layers that it watches. Default `0xffff`. */
  mask?: number;
}

export interface EmitterOptions {
  /** Up to 64 elements, one for each particle. They are hidden while idle. */
  views: readonly View[];
  /** Up to 16 values. Each particle picks one as its `data-texture`, for CSS to draw. */
  textures?: readonly (string | number)[];
  /** In seconds. Default `[0.6, 0.8]`. */
  life?: Range;
  /** In px/s. Default `[100, 200]`. */
  speed?: Range;
  /** A scale. Default 1. */
  size?: Range;
  /** In degrees a second, either way. */
  spin?: Range;
  /** How fast speed decays, a second. */
  drag?: number;
  /** Default `[0, 0]`: the world's does not apply. */
  gravity?: Point;
  /** Default `"constant"`. */
  scale?: "constant" | "pop" | "shrink";
  /** Default `"fade"`. */
  alpha?: "constant" | "fade" | "twinkle";
  /** Where a stream points (default -90, up), and how wide it is (30). */
  stream?: { angle?: number; spread?: number };
}

export interface Burst {
  /** Default -90, which is up. */
  angle?: number;
  /** Default 360. */
  spread?: number;
  /** Multiplies the emitter's speeds. Default 1. */
  speed?: number;
}

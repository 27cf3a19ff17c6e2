// What soft bodies and water add to the API's types.
import type * as solid from "../solid/types.js";
import type * as contract from "../types.js";
import type { Point } from "../types.js";

export interface WaterOptions {
  /** The distance between drops, from 1 to 256 px. A drop fills a square of this side. Default 8. */
  dropSize?: number;
  /** Mass for each px². A body floats if its own `density` is less. Default 1. */
  density?: number;
  /** How fast a drop takes on the velocity of what is around it, from 0 to 100 a second, which runs like syrup. */
  viscosity?: number;
  /** The layers that it is on, a bit for each. */
  layer?: number;
  /** The layers that it touches. */
  mask?: number;
}

export interface WorldOptions extends solid.WorldOptions {
  /** What its water is like. It starts with none. */
  water?: WaterOptions;
}

export type SoftShape =
  | contract.Shape
  | {
      /** Up to 64 corners, measured from the body's position. The outline may be concave, but must not cross itself. */
      polygon: readonly Point[];
    };

export interface SoftBodyOptions extends Omit<solid.BodyOptions, "shape" | "parts" | "kinematic"> {
  /** Its outline when nothing strains it. `"view"` is the first view's box, where it is now. */
  shape: SoftShape | "view";
  /** About how much of its height it sags by under its own weight, at any size, from 0.002 to 0.25. Default 0.04. */
  softness?: number;
  /** How fast its wobble dies away, as a fraction of critical damping. */
  damping?: number;
}

/**
 * A part of the world. As for a zone, a chain counts as closed, and `corner` and `radius` are ignored. An element is
 * measured at the time of the call.
 */
export type Area = solid.Geometry;

export interface Flow {
  /** Drops a second, up to 10,000. With 0 it is off. Default 60. */
  rate?: number;
  /** In px/s. Default: 200 downward. */
  velocity?: Point;
}

export interface SourceOptions extends Flow {
  /** Drops start on the line that crosses its middle at right angles to their velocity. */
  shape: solid.Geometry;
}

export interface DrainOptions {
  shape: solid.Geometry;
}

export interface PourOptions extends Pick<Flow, "velocity"> {
  /** The width of the stream, up to 1,024 drops. Default: three drops. */
  width?: number;
}

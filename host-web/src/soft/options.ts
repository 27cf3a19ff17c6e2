// What the options of soft bodies and water share.
import type { Key } from "../../generated/wire.js";
import { within } from "../check.js";
import type { Encoder } from "../encode.js";
import type { Point } from "../types.js";

/** The velocity of a source or a pour that is given none, in px/s. */
export const POURING: Point = [0, 200];

/** A number that the engine would clamp without a word. */
export const ranged =
  (key: Key, min: number, max?: number): Encoder =>
  (value, path, { pairs }) =>
    pairs.push(key, within(value, path, min, max));

// Arithmetic on offsets.
import type { Point } from "./types.js";

/** 0 is x, and 1 is y. */
export type AxisIndex = 0 | 1;

export const byAxis = (part: (axis: AxisIndex) => number): [number, number] => [part(0), part(1)];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(value, max));

/** Nearest first. */
export const byDistance = (points: readonly Point[], from: Point): Point[] =>
  [...points].sort((a, b) => distance(a, from) - distance(b, from));

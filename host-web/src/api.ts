// What both solvers' entries export.
export type { Mode } from "./body.js";
export type { DragEnd, DragLimits, DragOptions, Snap } from "./drag/options.js";
export type { Emitter } from "./emitter.js";
export { hasPhysics, ready } from "./engine.js";
export { relayout, setPaused, step } from "./loop.js";
export type * from "./pocket-names.js";
export type * from "./types.js";
export type { Zone } from "./zone.js";

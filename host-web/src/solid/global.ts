// What a plain script tag puts in the global `Wobble`, with the solid solver.
export * from "../text/index.js";
export * from "./index.js";

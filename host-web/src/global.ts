// What a plain script tag puts in the global `Wobble`.
export * from "./index.js";
export * from "./text/index.js";
export * from "./reorder/index.js";

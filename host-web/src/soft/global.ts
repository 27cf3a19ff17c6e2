// What a plain script tag puts in the global `Wobble`, with soft bodies and water.
export * from "../text/index.js";
export * from "./index.js";

// What the tools share: finding a page's engines, watching their calls, and reading their state.
import type { Exports } from "../engine.js";
import type { Hook } from "../hook.js";
import { registry } from "../registry.js";
import { patch, type Undo } from "./patch.js";

export { inspect, type Inspector } from "./module.js";
export { type Hook, patch, type Undo };

/** The engines that have had a world, oldest first. */
export const engines = (): readonly Hook[] => registry()[0];

/** Calls `watcher` with each engine that there is, and with each later one before its first world is made. */
export function watchEngines(watcher: (engine: Hook) => void): Undo {
  const [present, watchers] = registry();
  for (const engine of present) watcher(engine);
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** Replaces some of an engine's exports. `wrap` gets the exports as they were. */
export function intercept(engine: Hook, wrap: (wasm: Exports) => Partial<Omit<Exports, "memory">>): Undo {
  const undos = Object.entries(wrap({ ...engine.wasm })).map(([name, replacement]) =>
    patch(engine.wasm, name as "ui_tick", () => replacement as () => void),
  );
  return () => undos.forEach((undo) => undo());
}

// What an engine shows of itself to tools, such as the recorder. They reach it through src/inspector.
import { type Exports, rows, startEngine, viewMemory, wasm } from "./engine.js";
import type { Inspector } from "./inspector/module.js";
import {
  frame,
  invalidateViews,
  lastShare,
  layoutReader,
  objects,
  paused,
  relayout,
  repaint,
  setPaused,
  step,
  worlds,
} from "./loop.js";
import { registry } from "./registry.js";
import { attachView, freeIds, viewRecords } from "./views.js";

/** The name of the entry's wasm, and a digest of it, such as `solid-1f0c9a7e`. */
declare const ENGINE_BUILD: string;

const hook = {
  build: ENGINE_BUILD,
  /** Kept here so that tools share one, however they were bundled. A recorder patches it to see what others load. */
  inspector: undefined as Inspector | undefined,
  get wasm(): Exports {
    return wasm;
  },
  get rows(): Float32Array {
    return rows;
  },
  get paused(): boolean {
    return paused;
  },
  get share(): number {
    return lastShare;
  },
  viewMemory,
  objects,
  worlds,
  viewRecords,
  attachView,
  freeIds,
  invalidateViews,
  layoutReader,
  frame,
  repaint,
  relayout,
  setPaused,
  step,
};

export type Hook = typeof hook;

/** Starts the engine and tells the tools, unless that has been done. It throws if the engine cannot run. */
export function requireEngine(): void {
  startEngine();
  const [engines, watchers] = registry();
  if (engines.includes(hook)) return;
  engines.push(hook);
  for (const watcher of [...watchers]) watcher(hook);
}

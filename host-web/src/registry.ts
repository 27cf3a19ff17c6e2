// The list of a page's engines. It is global, so a tool finds an engine however the two were bundled.
import type { Hook } from "./hook.js";

type Registry = readonly [engines: Hook[], watchers: Set<(engine: Hook) => void>];

export const registry = (): Registry =>
  ((globalThis as Record<symbol, Registry>)[Symbol.for("wobble.engines")] ??= [[], new Set()]);

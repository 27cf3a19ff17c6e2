// The wasm module, and the contract's five calls on it. Each entry of the package has its own copy.
import { fail } from "./check.js";

export interface Exports {
  memory: WebAssembly.Memory;
  ui_alloc: (bytes: number) => number;
  ui_free: (start: number, bytes: number) => void;
  ui_tick: () => void;
  ui_physics_create: (kind: number, start: number, bytes: number) => number;
  ui_physics_apply: (start: number, bytes: number) => void;
  ui_physics_destroy: (handle: number) => void;
  ui_physics_take_events: () => number;
  ui_physics_events_ptr: () => number;
  ui_physics_query: (query: number, handle: number, ...args: number[]) => number;
  wobble_views_ptr: () => number;
  wobble_is_at_rest: (world: number) => number;
  /** Only the solid build has these two. */
  wobble_is_live: (handle: number) => number;
  wobble_refusal_ptr: () => number;
}

export let wasm: Exports;
/** The module's memory, which never grows. */
export let words: Float64Array;
/** Its table of views. */
export let rows: Float32Array;
let failure: string | undefined;

/** Loads the module. It never rejects, so that a page still runs when its physics fails to load. */
export async function load(url: URL): Promise<void> {
  try {
    // getBuiltinModule keeps bundlers from trying to resolve Node's `fs`.
    const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule("fs");
    const bytes = files ? new Uint8Array(files.readFileSync(url)).buffer : await (await fetch(url)).arrayBuffer();
    wasm = (await WebAssembly.instantiate(bytes)).instance.exports as unknown as Exports;
    words = new Float64Array(wasm.memory.buffer);
    rows = new Float32Array(wasm.memory.buffer, wasm.wobble_views_ptr());
  } catch (cause) {
    failure = `cannot load ${url.href}: ${String(cause)}`;
  }
}

/** Whether the engine has loaded. If it has not, `createWorld` throws the reason. */
export const hasPhysics = (): boolean => !failure;

/** Copies `buffer` into the module for the length of one call. */
export function send<T>(buffer: number[], call: (start: number, bytes: number) => T): T {
  if (failure) fail(failure);
  const bytes = buffer.length * 8;
  const start = wasm.ui_alloc(bytes);
  words.set(buffer, start / 8);
  const answer = call(start, bytes);
  wasm.ui_free(start, bytes);
  return answer;
}

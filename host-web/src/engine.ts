// The wasm module, and the contract's five calls on it. Each solver's entry has its own copy.
import { fail } from "./check.js";
import { decode, type WasmText } from "./wasm-text.js";

/** The entry's module. The build writes it in, so no bundler or server has a second file to find. */
declare const EMBEDDED_WASM: WasmText;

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
  wobble_storage_ptr: () => number;
  wobble_is_at_rest: (world: number) => number;
  /** Only the solid and the soft builds have these two. */
  wobble_is_live: (handle: number) => number;
  wobble_refusal_ptr: () => number;
  /** Only the soft build has the rest. */
  wobble_points_ptr: () => number;
  wobble_read_outline: (body: number) => number;
  wobble_read_drop_positions: (world: number) => number;
  wobble_read_drop_velocities: (world: number) => number;
  wobble_count_drops: (world: number, start: number, bytes: number) => number;
}

/** The module's exports. The loop can run before the first world exists, when it has nothing to tick. */
export let wasm = { ui_tick() {} } as Exports;
/** The module's memory, which only an inspector makes grow. */
export let words: Float64Array;
/** Its table of views. */
export let rows: Float32Array;
let isStarted = false;
let failure: string | undefined;
let starting: Promise<boolean> | undefined;

const moduleBytes = (): Uint8Array<ArrayBuffer> => decode(EMBEDDED_WASM);

/** Growing the memory empties the arrays that view it, so this makes them again. */
export function viewMemory(): void {
  words = new Float64Array(wasm.memory.buffer);
  rows = new Float32Array(wasm.memory.buffer, wasm.wobble_views_ptr());
}

function adopt({ exports }: WebAssembly.Instance): void {
  // A copy, because a module's exports are frozen and tools wrap them.
  wasm = { ...exports } as unknown as Exports;
  viewMemory();
  isStarted = true;
}

function recordFailure(cause: unknown): void {
  failure = `cannot load the WebAssembly engine: ${String(cause)}`;
}

/** Whether the engine can run here. The first call starts it. If it cannot run, `createWorld` throws the reason. */
export function hasPhysics(): boolean {
  try {
    if (!isStarted && !failure) adopt(new WebAssembly.Instance(new WebAssembly.Module(moduleBytes())));
  } catch (cause) {
    recordFailure(cause);
  }
  return isStarted;
}

/** Starts the engine if it has not started, or throws the reason why it cannot. */
export function startEngine(): void {
  if (!hasPhysics()) fail(failure!);
}

async function startInBackground(): Promise<boolean> {
  try {
    const { instance } = await WebAssembly.instantiate(moduleBytes());
    // A world that was made meanwhile has started another instance, and lives in it.
    if (!isStarted) adopt(instance);
  } catch (cause) {
    recordFailure(cause);
  }
  return isStarted;
}

/**
 * Compiles the engine in the background, and resolves to whether it can run. It never rejects.
 * Calling it is optional: without it, the first `createWorld` compiles the engine on the spot.
 */
export function ready(): Promise<boolean> {
  return isStarted ? Promise.resolve(true) : (starting ??= startInBackground());
}

/** Copies `buffer` into the module for the length of one call. */
export function send<T>(buffer: number[], call: (start: number, bytes: number) => T): T {
  const bytes = buffer.length * 8;
  const start = wasm.ui_alloc(bytes);
  words.set(buffer, start / 8);
  const answer = call(start, bytes);
  wasm.ui_free(start, bytes);
  return answer;
}

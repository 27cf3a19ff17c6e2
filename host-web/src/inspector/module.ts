// The inspector's wasm module, which runs in its engine's memory. Its source is in inspector/.
import { fail } from "../check.js";
import type { Hook } from "../hook.js";
import { decode, type WasmText } from "../wasm-text.js";

/** The inspector of each build of the engine. The build writes them in. */
declare const INSPECTORS: Record<string, WasmText>;

/** Where an engine's own data starts, as engine/build.rs sets it. */
const ENGINE_DATA = (1 << 20) + (1 << 17);
const PAGE_BYTES = 1 << 16;
/** The room that `load` needs for its reason, as in inspector/src/lib.rs. */
const REASON_BYTES = 256;

interface InspectorExports {
  __data_end: WebAssembly.Global<"i32">;
  figures: (storage: number, world: number, start: number, room: number) => number;
  state_hash: (storage: number) => bigint;
  snapshot_len: (storage: number) => number;
  save: (storage: number, start: number, bytes: number) => number;
  load: (storage: number, start: number, bytes: number) => number;
  list_objects: (storage: number, start: number, room: number) => number;
  is_listening: (storage: number, world: number) => number;
  pose_bodies: (storage: number, views: number) => void;
}

export class Inspector {
  readonly exports: InspectorExports;
  /** The address of the engine's state, which the exports take first. */
  readonly storage: number;
  readonly #engine: Hook;
  #buffer = { start: 0, length: 0 };

  constructor(engine: Hook) {
    const text = INSPECTORS[engine.build] ?? fail("the page's engine is from another version of wobble-physics");
    const module = new WebAssembly.Module(decode(text));
    const { exports } = new WebAssembly.Instance(module, { env: { memory: engine.wasm.memory } });
    this.exports = exports as unknown as InspectorExports;
    if (this.exports.__data_end.value > ENGINE_DATA) fail("the inspector's data overlaps its engine's");
    this.storage = engine.wasm.wobble_storage_ptr();
    this.#engine = engine;
  }

  /** The state hash, as 16 hex digits. */
  hash(): string {
    return BigInt.asUintN(64, this.exports.state_hash(this.storage)).toString(16).padStart(16, "0");
  }

  /** The engine's whole state. */
  save(): Uint8Array<ArrayBuffer> {
    const buffer = this.buffer(this.exports.snapshot_len(this.storage));
    return buffer.slice(0, this.exports.save(this.storage, buffer.byteOffset, buffer.length));
  }

  /** Replaces the engine's state, or throws the reason and changes nothing. The objects in JavaScript are not told. */
  load(snapshot: Uint8Array): void {
    const buffer = this.buffer(Math.max(snapshot.length, REASON_BYTES));
    buffer.set(snapshot);
    const reasonBytes = this.exports.load(this.storage, buffer.byteOffset, snapshot.length);
    if (reasonBytes) fail(new TextDecoder().decode(buffer.subarray(0, reasonBytes)));
  }

  /** Room in the engine's memory, which is valid until the next call. Its address is its `byteOffset`. */
  buffer(length: number): Uint8Array {
    const { memory } = this.#engine.wasm;
    if (length > this.#buffer.length) {
      // Memory cannot be given back, so doubling bounds what is wasted.
      const pages = Math.ceil((2 * length) / PAGE_BYTES);
      this.#buffer = { start: memory.grow(pages) * PAGE_BYTES, length: pages * PAGE_BYTES };
      this.#engine.viewMemory();
    }
    return new Uint8Array(memory.buffer, this.#buffer.start, length);
  }
}

/** An engine's inspector. The first call compiles it. */
export const inspect = (engine: Hook): Inspector => (engine.inspector ??= new Inspector(engine));

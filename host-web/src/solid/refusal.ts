// Only the engine knows some causes of a refusal, such as a concave polygon.
import { fail } from "../check.js";
import { wasm } from "../engine.js";

/** Forgets the last refusal, and returns what reads the next one's cause. That is empty if there has been none. */
export function watchRefusal(): () => string {
  // Not kept, because a tool can grow the memory meanwhile.
  const bytes = (): Uint8Array => new Uint8Array(wasm.memory.buffer, wasm.wobble_refusal_ptr());
  bytes()[0] = 0;
  return () => String.fromCharCode(...bytes().subarray(0, bytes().indexOf(0)));
}

export function explained<T>(name: string, make: () => T): T {
  const cause = watchRefusal();
  try {
    return make();
  } catch (error) {
    if (cause()) fail(`cannot make the ${name}: ${cause()}`);
    throw error;
  }
}

// Shows one tick. A frame may run several, and cannot be stopped between them without changing the run, so the
// engines' memory is copied after the tick, and put back for as long as the replay stands still.
import { engines, type Hook, type Undo } from "../../inspector/index.js";

export type Still = ReadonlyMap<Hook, Uint8Array>;

const memoryOf = (engine: Hook): Uint8Array => new Uint8Array(engine.wasm.memory.buffer);

export const takeStill = (): Still => new Map(engines().map((engine) => [engine, memoryOf(engine).slice()]));

/** Draws the poses of a still, or else of the latest tick, with nothing interpolated. */
export function showStill(still: Still | undefined): Undo {
  const putBack = (copies: Still | undefined): void => copies?.forEach((bytes, engine) => memoryOf(engine).set(bytes));
  const present = still && takeStill();
  putBack(still);
  for (const engine of engines()) engine.repaint(1);
  return () => {
    putBack(present);
    for (const engine of engines()) engine.repaint();
  };
}

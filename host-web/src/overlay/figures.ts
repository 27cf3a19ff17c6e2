// A world's outlines and marks, as inspector/src/figures.rs writes them.
import { type Hook, inspect } from "../inspector/index.js";

/** As `FigureKind` in the core. */
export const enum Kind {
  Awake,
  Resting,
  Collider,
  Enclosure,
  Zone,
  Home,
  Joint,
  Contact,
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Figure {
  readonly kind: Kind;
  /** The handle of its object, and of a joint's second body. */
  readonly owners: readonly [number, number];
  readonly radius: number;
  /** In the world's coordinates. */
  readonly points: readonly Point[];
}

const HEADER_WORDS = 5;
const WORD_BYTES = 4;

/** Room for the largest world so far, in words. */
let room = 1 << 12;

/** A copy of a world's figures, packed. */
export function readFigures(engine: Hook, world: number): Uint32Array {
  const inspector = inspect(engine);
  const { buffer, byteOffset } = inspector.buffer(room * WORD_BYTES);
  const length = inspector.exports.figures(inspector.storage, world, byteOffset, room);
  if (length <= room) return new Uint32Array(buffer, byteOffset, length).slice();
  room = length;
  return readFigures(engine, world);
}

export function* unpack(words: Uint32Array): Generator<Figure> {
  const numbers = new Float32Array(words.buffer);
  for (let at = 0; at < words.length;) {
    const [kind = 0, first = 0, second = 0, length = 0] = words.subarray(at, at + HEADER_WORDS);
    const start = at + HEADER_WORDS;
    const points = Array.from({ length }, (_, i) => ({ x: numbers[start + 2 * i]!, y: numbers[start + 2 * i + 1]! }));
    yield { kind, owners: [first, second], radius: numbers[start - 1]!, points };
    at = start + 2 * length;
  }
}

// The small module travels with its bytes dealt into streams, like with like: opcodes in one, their
// offsets in another, and so on. A server's gzip then makes it a sixth smaller.

/** In the order that packed best. */
const enum Stream {
  Constants,
  LocalsRead,
  LocalsWritten,
  Stores,
  Loads,
  /** The bytes of a number after its first, unless it is a constant. */
  Rest,
  Branches,
  Opcodes,
  Count,
}

/** The opcode before the four bytes of a float. */
const FLOAT = 0x43;

/** The streams of the numbers that follow an opcode. A wrong guess costs size, and nothing else. */
function operands(opcode: number): Stream[] {
  if (opcode === 0x10) return [Stream.Opcodes];
  if (opcode === 0x20) return [Stream.LocalsRead];
  if (opcode === 0x21 || opcode === 0x22) return [Stream.LocalsWritten];
  if (opcode >= 0x28 && opcode <= 0x3e) return [Stream.Opcodes, opcode < 0x36 ? Stream.Loads : Stream.Stores];
  if (opcode === 0x41) return [Stream.Constants];
  return opcode === 0x0c || opcode === 0x0d ? [Stream.Branches] : [];
}

/**
 * Goes through a module's bytes in order. `move` is told each one's stream, and returns the byte.
 * A byte travels as its place in `order`, which for a local has the latest first.
 */
function walk(length: number, move: (stream: Stream, at: number, order: number[]) => number): void {
  const plain = [...Array(256).keys()];
  const locals = [...plain];
  for (let at = 0; at < length;) {
    const opcode = move(Stream.Opcodes, at++, plain);
    for (let left = opcode === FLOAT ? 4 : 0; left && at < length; left--) move(Stream.Opcodes, at++, plain);
    for (const stream of operands(opcode)) {
      const isLocal = stream === Stream.LocalsRead || stream === Stream.LocalsWritten;
      let byte = at < length ? move(stream, at++, isLocal ? locals : plain) : 0;
      if (isLocal) locals.unshift(...locals.splice(locals.indexOf(byte), 1));
      // A number goes on for as long as its bytes have their top bit set.
      while (at < length && byte > 0x7f) byte = move(stream === Stream.Constants ? stream : Stream.Rest, at++, plain);
    }
  }
}

/** Where each stream starts, as 32-bit numbers, and then the streams. */
export function deal(module: Uint8Array): Uint8Array {
  const streams = Array.from({ length: Stream.Count }, (): number[] => []);
  walk(module.length, (stream, at, order) => (streams[stream]!.push(order.indexOf(module[at]!)), module[at]!));
  const starts = Uint32Array.from(streams, (_, index) => 4 * Stream.Count + streams.slice(0, index).flat().length);
  return Uint8Array.from([...new Uint8Array(starts.buffer), ...streams.flat()]);
}

/** The module that was dealt. */
export function gather(dealt: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const [next, bytes] = [new Uint32Array(dealt, 0, Stream.Count), new Uint8Array(dealt)];
  const module = new Uint8Array(bytes.length - next.byteLength);
  walk(module.length, (stream, at, order) => (module[at] = order[bytes[next[stream]!++]!]!));
  return module;
}

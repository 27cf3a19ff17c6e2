// A wasm module as ASCII text, to be embedded in a script.
//
// Base64 splits bytes across characters, which hides repeats from gzip and adds a third to the download.
// This is a prefix code: each of the commonest bytes is one character, and each of the others is two.

/** The 256 byte values from the commonest to the rarest, and the module with each byte written as its rank. */
export type WasmText = readonly [bytesByRank: readonly number[], text: string];

/** The characters run from "%" to "~", which leaves out the double quote and the dollar of a template. */
const FIRST_CHARACTER = 37;
/** The last two of those 90 characters are prefixes, which add one or two times this to the next one's rank. */
const SHORT_CODES = 88;

export function encode(bytes: Uint8Array): WasmText {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]!++;
  const bytesByRank = [...counts.keys()].sort((a, b) => counts[b]! - counts[a]!);
  const character = (digit: number): string => String.fromCharCode(FIRST_CHARACTER + digit);
  const codes: string[] = [];
  for (const [rank, byte] of bytesByRank.entries()) {
    const page = Math.floor(rank / SHORT_CODES);
    codes[byte] = (page ? character(SHORT_CODES + page - 1) : "") + character(rank % SHORT_CODES);
  }
  return [bytesByRank, Array.from(bytes, (byte) => codes[byte]).join("")];
}

export function decode([bytesByRank, text]: WasmText): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    let rank = text.charCodeAt(at) - FIRST_CHARACTER;
    if (rank >= SHORT_CODES) rank = (rank - SHORT_CODES + 1) * SHORT_CODES + text.charCodeAt(++at) - FIRST_CHARACTER;
    bytes[length++] = bytesByRank[rank]!;
  }
  return bytes.subarray(0, length);
}

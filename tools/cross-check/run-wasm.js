// Runs the wasm32 build of this program on standard input and output: node run-wasm.js FILE.wasm

// Importing node:process would make standard output non-blocking, so the global is used.
import { readFileSync, readSync, writeSync } from "node:fs";

/** @type {(start: number, length: number) => Uint8Array} */
const bytes = (start, length) => new Uint8Array(program.memory.buffer, start, length);

const host = {
  /** @type {(start: number, length: number) => number} */
  read: (start, length) => readSync(0, bytes(start, length)),
  /** @type {(stream: number, start: number, length: number) => number} */
  write: (stream, start, length) => writeSync(stream, bytes(start, length)),
  /** @type {(status: number) => never} */
  exit: (status) => process.exit(status),
};

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
const program = /** @type {{ memory: WebAssembly.Memory, _start: () => void }} */ (instance.exports);
program._start();

// The engine's calls as statements of an op script.
import { CommandNames, Key, KeyNames, Kind, KindNames } from "../../generated/wire.js";
import type { Body } from "../body.js";
import type { Hook } from "../inspector/index.js";
import { engines } from "../inspector/index.js";

const byNumber = (names: Record<string, number>): Map<number, string> =>
  new Map(Object.entries(names).map(([name, number]) => [number, name]));
const KINDS = byNumber(KindNames);
const KEYS = byNumber(KeyNames);
const COMMANDS = byNumber(CommandNames);

const VIEW_KEYS = new Set<Key>([Key.View, Key.Node]);
const OBJECT_KEYS = new Set<Key>([Key.World, Key.Owner, Key.BodyA, Key.BodyB]);
/** These say how a body starts and not what it is, and a snapshot replaces them. */
const STATE_KEYS = new Set<Key>([Key.X, Key.Y, Key.Angle, Key.Vx, Key.Vy, Key.Spin]);

export const numberText = (value: number): string => (Object.is(value, -0) ? "-0" : String(value));

/** The name of an engine's wasm, with a number if the page has several copies of it. */
export function nameOfEngine(engine: Hook): string {
  const wasmOf = ({ build }: Hook): string => build.split("-")[0]!;
  const copy = engines()
    .filter((other) => wasmOf(other) === wasmOf(engine))
    .indexOf(engine);
  return wasmOf(engine) + (copy ? copy + 1 : "");
}

/** Writes one engine's statements. Objects are numbered in the order in which they were made. */
export class Statements {
  readonly #names = new Map<number, string>();
  readonly #counts = new Map<Kind, number>();
  readonly #engine: Hook;
  /** It keeps the names of a page's later engines apart from the first's. */
  readonly #prefix: string;

  constructor(engine: Hook) {
    this.#engine = engine;
    this.#prefix = engine === engines()[0] ? "" : `${nameOfEngine(engine)}-`;
  }

  viewName(id: number): string {
    return `${this.#prefix}view${id}`;
  }

  /** Names the objects that exist, and says how each was defined, so that a replay can check that. */
  existingObjects(): string[] {
    return [...this.#engine.objects.values()].map((object) => {
      const [kind, ...pairs] = object.creation as [Kind, ...number[]];
      const words = this.#pairWords(pairs, kind === Kind.Body ? STATE_KEYS : undefined);
      const { axis, elastic, friction, spring } = (object as Body).rules?.options ?? {};
      const drag = JSON.stringify({ axis, elastic, friction, spring }).replaceAll('"', "");
      if (drag !== "{}") words.push(`draggable=${drag}`);
      return `object ${this.#name(kind, object.handle)} ${object.handle} ${JSON.stringify(words.join(" "))}`;
    });
  }

  create(kind: Kind, handle: number, pairs: ArrayLike<number>): string {
    return [KINDS.get(kind) ?? kind, this.#name(kind, handle), ...this.#pairWords(pairs)].join(" ");
  }

  /** A batch has records of a handle, a command, a count, and that many arguments. */
  commands(batch: Float64Array): string[] {
    const statements: string[] = [];
    for (let at = 0; at + 3 <= batch.length; at += 3 + batch[at + 2]!) {
      let text = `do ${this.objectName(batch[at]!)} ${COMMANDS.get(batch[at + 1]!) ?? batch[at + 1]}`;
      for (let index = 0; index < batch[at + 2]!; index++) text += ` ${numberText(batch[at + 3 + index]!)}`;
      statements.push(text);
    }
    return statements;
  }

  destroy(handle: number): string {
    return `destroy ${this.objectName(handle)}`;
  }

  #name(kind: Kind, handle: number): string {
    const count = (this.#counts.get(kind) ?? 0) + 1;
    const name = `${this.#prefix}${KINDS.get(kind) ?? "object"}${count}`;
    this.#counts.set(kind, count);
    if (handle) this.#names.set(handle, name);
    return name;
  }

  objectName(handle: number): string {
    return this.#names.get(handle) ?? String(handle);
  }

  #pairWords(pairs: ArrayLike<number>, omitted?: Set<Key>): string[] {
    const words: string[] = [];
    for (let at = 0; at + 1 < pairs.length; at += 2) {
      const [key, value] = [pairs[at]!, pairs[at + 1]!];
      if (omitted?.has(key)) continue;
      const name = VIEW_KEYS.has(key) ? this.viewName(value) : OBJECT_KEYS.has(key) && this.objectName(value);
      words.push(`${KEYS.get(key) ?? key}=${name || numberText(value)}`);
    }
    return words;
  }
}

/** The bytes on one line of a snapshot. A multiple of 3 needs no padding. */
const BYTES_A_LINE = 3072;

export function loadStatements(snapshot: Uint8Array): string[] {
  const statements: string[] = [];
  for (let at = 0; at < snapshot.length; at += BYTES_A_LINE) {
    statements.push(`bytes ${btoa(String.fromCharCode(...snapshot.subarray(at, at + BYTES_A_LINE)))}`);
  }
  return [...statements, "load"];
}

// What worlds and their objects share: a handle, handlers, commands, queries and an end.
import { type Command, type EventKind, Key, type Kind, type Query } from "../generated/wire.js";
import { fail, number, refuse } from "./check.js";
import { type Draft, encode, type Field } from "./encode.js";
import { send, wasm } from "./engine.js";
import { guard, noteViews, things, wake } from "./loop.js";
import type { Unsubscribe } from "./types.js";
import { release, type Slot } from "./views.js";
import type { World } from "./world.js";

/** A kind of thing: its number, its name, how many there can be, and its options. */
export type Species = readonly [kind: Kind, name: string, limit: number, options: Field];

/** An event's number, or the name of a topic that the engine has no part in. */
type Topic = number | "frame" | "destroy";
type Handler = (...args: never[]) => void;

export abstract class Thing {
  /** Its number in the engine. */
  readonly handle: number;
  /** @internal */
  readonly world: World;
  /** @internal */
  readonly slots: Slot[] = [];
  readonly #name: string;
  readonly #handlers = new Set<readonly [Topic, Handler]>();

  /** @internal */
  constructor([kind, name, limit, field]: Species, options: unknown, world?: World) {
    const draft: Draft = { pairs: [], slots: this.slots, world: (this.world = world ?? (this as Thing as World)) };
    this.#name = name;
    try {
      if (world?.destroyed) fail(`cannot add a ${name} to a destroyed world`);
      if (world) draft.pairs.push(Key.World, world.handle);
      encode(field, options, name, draft);
      this.handle = send(draft.pairs, (start, bytes) => wasm.ui_physics_create(kind, start, bytes));
      if (!this.handle) fail(`no room for another ${name}; the limit is ${limit}`, RangeError);
    } catch (error) {
      this.slots.forEach(release);
      throw error;
    }
    things.set(this.handle, this);
    if (this.slots.length) noteViews();
    wake();
  }

  /** Once it is, its methods do nothing and its numbers are 0. */
  get destroyed(): boolean {
    return things.get(this.handle) !== this;
  }

  /** Removes it, its handlers and all that it holds, and gives its elements back as they were. */
  destroy(): void {
    // Not `destroyed`, which a joint is as soon as it breaks.
    if (things.get(this.handle) !== this) return;
    this.emit("destroy");
    for (const entry of this.#handlers) this.#drop(entry);
    things.delete(this.handle);
    wasm.ui_physics_destroy(this.handle);
    this.slots.forEach(release);
    if (this.slots.length) noteViews();
    wake();
  }

  /** @internal Hands an event about this thing to its handlers. */
  receive?(kind: EventKind, other: Thing | undefined, numbers: number[]): void;

  /** @internal */
  on(topic: Topic, handler: Handler): Unsubscribe {
    if (typeof handler !== "function") refuse("a handler", "a function", handler);
    const entry = [topic, handler] as const;
    if (!this.destroyed) {
      this.#handlers.add(entry);
      if (typeof topic === "number") this.world.countHandlers(1);
    }
    return () => this.#drop(entry);
  }

  #drop(entry: readonly [Topic, Handler]): void {
    if (this.#handlers.delete(entry) && typeof entry[0] === "number") this.world.countHandlers(-1);
  }

  /** @internal */
  emit(topic: Topic, ...args: unknown[]): void {
    for (const entry of [...this.#handlers]) {
      if (entry[0] === topic && this.#handlers.has(entry)) guard(() => entry[1](...(args as never[])));
    }
  }

  /** @internal `method` names the call in a message. */
  command(command: Command, method: string, ...args: (number | typeof KEEP)[]): void {
    const numbers = args.map((value) =>
      value === KEEP ? NaN : number(value, `each number of ${this.#name}.${method}()`),
    );
    if (this.destroyed) return;
    send([this.handle, command, args.length, ...numbers], wasm.ui_physics_apply);
    wake();
  }

  /** @internal */
  query(query: Query, ...args: number[]): number {
    return this.destroyed ? 0 : wasm.ui_physics_query(query, this.handle, ...args);
  }
}

/** An argument that was left out, and goes to the engine as NaN. */
export const KEEP = Symbol();

// The base class of worlds and their objects: a handle, handlers, commands, queries and destruction.
import { type Command, type EventKind, Key, type Kind, type Query } from "../generated/wire.js";
import { fail, number, refuse } from "./check.js";
import { type CreateRequest, encode, type Field } from "./encode.js";
import { send, wasm } from "./engine.js";
import { guard, invalidateViews, objects, requestFrame } from "./loop.js";
import type { Unsubscribe } from "./types.js";
import { detachView, type ViewRecord } from "./views.js";
import type { World } from "./world.js";

/** A kind of object: its number, its name, how many there can be, and its options. */
export type ObjectType = readonly [kind: Kind, name: string, limit: number, options: Field];

/**
 * An event's number, or the name of a topic that the engine has no part in. A world's come in this order: `tick`,
 * `layout` if the views have been measured, `update` just before the tick, and then `draw` and `frame` round a drawing.
 * `paint` is part of every drawing, even a tool's. With `capture`, the overlay asks for what it must keep of a tick.
 */
type Topic =
  number | "tick" | "layout" | "update" | "draw" | "paint" | "frame" | "move" | "capture" | "restore" | "destroy";
type Handler = (...args: never[]) => void;

export abstract class PhysicsObject {
  /** Its number in the engine. */
  readonly handle: number;
  /** @internal */
  readonly world: World;
  /** @internal */
  readonly viewRecords: ViewRecord[] = [];
  /** @internal Its kind, and then the keys and values that it was made with. A later recording lists them. */
  readonly creation: readonly number[];
  readonly #name: string;
  readonly #handlers = new Set<readonly [Topic, Handler]>();

  /** @internal */
  constructor([kind, name, limit, field]: ObjectType, options: unknown, world?: World) {
    const request: CreateRequest = {
      pairs: [],
      viewRecords: this.viewRecords,
      world: (this.world = world ?? (this as PhysicsObject as World)),
    };
    this.#name = name;
    try {
      if (world?.destroyed) fail(`cannot add a ${name} to a destroyed world`);
      if (world) request.pairs.push(Key.World, world.handle);
      encode(field, options, name, request);
      this.handle = send(request.pairs, (start, bytes) => wasm.ui_physics_create(kind, start, bytes));
      if (!this.handle) fail(`no room for another ${name}; the limit is ${limit}`, RangeError);
    } catch (error) {
      this.viewRecords.forEach(detachView);
      throw error;
    }
    this.creation = [kind, ...request.pairs];
    objects.set(this.handle, this);
    if (this.viewRecords.length) invalidateViews();
    requestFrame();
  }

  /** Whether it has been destroyed. If so, its methods do nothing and its numbers are 0. */
  get destroyed(): boolean {
    return objects.get(this.handle) !== this;
  }

  /** Removes it, its handlers and all that it holds, and gives its elements back as they were. */
  destroy(): void {
    // This does not use `destroyed`, which is already true for a joint that has broken.
    if (objects.get(this.handle) !== this) return;
    this.emit("destroy");
    for (const entry of this.#handlers) this.#drop(entry);
    objects.delete(this.handle);
    wasm.ui_physics_destroy(this.handle);
    this.viewRecords.forEach(detachView);
    if (this.viewRecords.length) invalidateViews();
    requestFrame();
  }

  /** @internal Hands an event about this object to its handlers. */
  receive?(kind: EventKind, other: PhysicsObject | undefined, numbers: number[]): void;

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
    requestFrame();
  }

  /** @internal */
  query(query: Query, ...args: number[]): number {
    return this.destroyed ? 0 : wasm.ui_physics_query(query, this.handle, ...args);
  }
}

/** An argument that was left out, and goes to the engine as NaN. */
export const KEEP = Symbol();

import { BODIES, COLLIDERS, Command, EMITTERS, EventKind, Key, Kind, Query, WORLDS, ZONES } from "../generated/wire.js";
import { Body, surfaceNumber } from "./body.js";
import { BODY_OPTIONS } from "./body-options.js";
import { element, word } from "./check.js";
import { Collider, COLLIDER_OPTIONS } from "./collider.js";
import { fromClient } from "./coordinates.js";
import { Emitter, EMITTER_OPTIONS } from "./emitter.js";
import { type Group, withRequired } from "./encode.js";
import { wasm } from "./engine.js";
import { followContainers } from "./follow.js";
import { objects, redraw, worlds } from "./loop.js";
import { PhysicsObject } from "./physics-object.js";
import { reduceMotion } from "./reduced-motion.js";
import type {
  BodyOptions,
  ColliderOptions,
  EmitterOptions,
  Hit,
  Point,
  Surface,
  Unsubscribe,
  WorldOptions,
  ZoneOptions,
} from "./types.js";
import type { Roots } from "./views.js";
import { Zone, ZONE_OPTIONS } from "./zone.js";

/** @internal */
export const WORLD_OPTIONS: Group = {
  gravity: [Key.GravityX, Key.GravityY],
  substeps: Key.Substeps,
  seed: Key.Seed,
  surfaces: { primary: [Key.PrimaryX, Key.PrimaryY], auxiliary: [Key.AuxiliaryX, Key.AuxiliaryY] },
  maxSpeed: Key.MaxSpeed,
  root: element,
  auxiliaryRoot: element,
  bounds: element,
  reducedMotion: (value, path) => word({ user: 0, always: 0, never: 0 }, value, path),
};

/** A space that bodies share. Objects of different worlds never meet. Make one with `createWorld()`. */
export class World extends PhysicsObject {
  /** @internal */
  readonly roots: Roots;
  readonly #origins: (Point | undefined)[];
  /** @internal */
  hasGravity: boolean;
  /** @internal With reduced motion, whether what is loose in it is left where it was last drawn. */
  declare isFrozen?: boolean;
  readonly #reducedMotion: { readonly matches: boolean } | undefined;
  #handlers = 0;
  #dropped = 0;

  /** @internal */
  constructor(options: WorldOptions, known: Group) {
    super([Kind.World, "world", WORLDS, known], options);
    const { root, auxiliaryRoot, surfaces, gravity, bounds, reducedMotion } = options;
    this.roots = [root, auxiliaryRoot].map((node) => (node === undefined ? node : element(node, "")));
    this.#origins = [surfaces?.primary, surfaces?.auxiliary];
    this.countHandlers(0);
    this.hasGravity = gravity?.some(Boolean) ?? true;
    worlds.add(this);
    this.on("layout", () => followContainers(this));
    if (reducedMotion === "user") this.#reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
    else if (reducedMotion === "always") this.#reducedMotion = { matches: true };
    if (this.#reducedMotion) reduceMotion(this);
    if (bounds !== undefined) this.collider({ shape: { inside: bounds } });
  }

  /** Whether its `reducedMotion` option is in force at the moment. */
  get isMotionReduced(): boolean {
    return !!this.#reducedMotion?.matches;
  }

  /** Whether it or anything in it has a handler for events. If not, it records none. */
  get listening(): boolean {
    return this.#handlers > 0;
  }

  /** How many events it has had no room for. */
  get droppedEvents(): number {
    return this.#dropped;
  }

  /** Whether nothing in it has visibly moved for a quarter of a second. When every world rests, frames stop. */
  get resting(): boolean {
    return !!wasm.wobble_is_at_rest(this.handle);
  }

  /** Oldest first. */
  get bodies(): Body[] {
    return this.all(Body);
  }

  get colliders(): Collider[] {
    return this.all(Collider);
  }

  get zones(): Zone[] {
    return this.all(Zone);
  }

  get emitters(): Emitter[] {
    return this.all(Emitter);
  }

  /** Adds something that moves. */
  body(options: BodyOptions = {}): Body {
    return new Body([Kind.Body, "body", BODIES, BODY_OPTIONS], options, this);
  }

  /** Adds a wall or a floor. */
  collider(options: ColliderOptions): Collider {
    return new Collider([Kind.Collider, "collider", COLLIDERS, withRequired(COLLIDER_OPTIONS, "shape")], options, this);
  }

  /** Adds an area that reports the bodies that enter and leave it. */
  zone(options: ZoneOptions): Zone {
    return new Zone([Kind.Zone, "zone", ZONES, ZONE_OPTIONS], options, this);
  }

  /** Adds a pool of particles. */
  emitter(options: EmitterOptions): Emitter {
    return new Emitter([Kind.Emitter, "emitter", EMITTERS, EMITTER_OPTIONS], options, this);
  }

  /** The `pickable` body, made or grabbed last, that is within `slop` px of a point of a surface. */
  pick(x: number, y: number, surface?: Surface, slop = 0): Body | undefined {
    return objects.get(this.query(Query.Pick, x, y, surfaceNumber(surface), slop)) as Body | undefined;
  }

  /** A point of a surface, as a point of the world. */
  toWorld(x: number, y: number, surface?: Surface): [x: number, y: number] {
    const [left, top] = this.#origins[surfaceNumber(surface)] ?? [0, 0];
    return [x + left, y + top];
  }

  /** Where a mouse or pointer event is, as a point of a surface. */
  fromClient(event: { clientX: number; clientY: number }, surface?: Surface): [x: number, y: number] {
    return fromClient(event, this.roots[surfaceNumber(surface)]);
  }

  /** In px/s². */
  setGravity(x: number, y: number): void {
    this.command(Command.Gravity, "setGravity", x, y);
    this.hasGravity = !!(x || y);
  }

  /** Any body was hit at its `hitSpeed` or more. Its own handlers have run. */
  onHit(handler: (hit: Hit) => void): Unsubscribe {
    return this.on(EventKind.Hit, handler);
  }

  /** Any body's flight has arrived, or its hop has come down. Its own handlers have run. */
  onLand(handler: (body: Body, speed: number) => void): Unsubscribe {
    return this.on(EventKind.Land, handler);
  }

  /** A tick had more than its 128 events, and `dropped` of them are lost. */
  onOverflow(handler: (dropped: number) => void): Unsubscribe {
    return this.on(EventKind.Overflow, handler);
  }

  /** A frame's poses have been written: the time to draw a canvas. It does not keep frames coming. */
  onFrame(handler: () => void): Unsubscribe {
    return this.on("frame", handler);
  }

  override destroy(): void {
    for (const object of this.all(PhysicsObject)) if (object !== this) object.destroy();
    worlds.delete(this);
    super.destroy();
  }

  /** @internal Call it after a change to the page that comes too late for this frame. */
  redraw(): void {
    redraw();
  }

  /** @internal */
  countHandlers(more: number): void {
    this.#handlers += more;
    this.command(Command.Listen, "", +this.listening);
  }

  /** @internal */
  override receive(kind: EventKind, _: unknown, [, , , , count]: number[]): void {
    if (kind === EventKind.Overflow) this.#dropped += count!;
    this.emit(kind, count);
  }

  /** @internal */
  all<T extends PhysicsObject>(kind: abstract new (...args: never[]) => T): T[] {
    return [...objects.values()].filter((object): object is T => object.world === this && object instanceof kind);
  }
}

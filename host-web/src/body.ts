import { Command, EventKind, GrabModeNames, ModeNames, Query, SurfaceNames } from "../generated/wire.js";
import { pair, word } from "./check.js";
import type { Collider } from "./collider.js";
import { type DragOptions, makeDraggable } from "./drag.js";
import { KEEP, PhysicsObject } from "./physics-object.js";
import type { Grab, Hit, Kick, Launch, Point, Surface, Unsubscribe } from "./types.js";

/** What is moving a body. */
export type Mode = "free" | "anchored" | "flight" | "grabbed";

/** @internal */
export const surfaceNumber = (surface: Surface = "primary"): number => word(SurfaceNames, surface, "a surface");

/** Something that moves. Make one with `world.body()`. */
export class Body extends PhysicsObject {
  /** In the world. */
  get x(): number {
    return this.query(Query.X);
  }

  /** In the world; +y is down. */
  get y(): number {
    return this.query(Query.Y);
  }

  /** In degrees, clockwise. It goes on past 360. */
  get angle(): number {
    return this.query(Query.Angle);
  }

  /** In px/s. */
  get vx(): number {
    return this.query(Query.Vx);
  }

  /** In px/s. */
  get vy(): number {
    return this.query(Query.Vy);
  }

  /** In degrees a second. */
  get spin(): number {
    return this.query(Query.Spin);
  }

  /** In px/s. */
  get speed(): number {
    return this.query(Query.Speed);
  }

  /** Seconds since it touched a floor, or -1 if it never has. */
  get grounded(): number {
    return this.query(Query.Grounded);
  }

  /** Whether it is in a hop. */
  get airborne(): boolean {
    return !!this.query(Query.Airborne);
  }

  /** Where its anchor pulls it. A layout anchor has no home until a tick has seen its view. */
  get home(): Point | undefined {
    const x = this.query(Query.AnchorX);
    return isNaN(x) ? undefined : [x, this.query(Query.AnchorY)];
  }

  get mode(): Mode {
    return Object.keys(ModeNames)[this.query(Query.Mode)] as Mode;
  }

  /** Adds to its velocity and spin, whatever its mass. */
  impulse(vx: number, vy: number, spin = 0): void {
    this.command(Command.Impulse, "impulse", vx, vy, spin);
  }

  setVelocity(vx: number, vy: number, spin = 0): void {
    this.command(Command.Velocity, "setVelocity", vx, vy, spin);
  }

  /** Puts it somewhere, at a standstill. */
  teleport(x: number, y: number, angle?: number): void {
    this.command(Command.Teleport, "teleport", x, y, angle ?? KEEP);
    this.#jump();
  }

  /** Sends it along an arc, through colliders. `onLand` tells when it arrives. */
  launch({ from, to, duration, turn = 0, endOffset = 0, arrive = 0, grow = 0, endScale = 1, solid }: Launch): void {
    const start = pair(from ?? [this.x, this.y], "launch.from");
    const end = to ? pair(to, "launch.to") : ([KEEP, KEEP] as const);
    this.command(
      Command.Launch,
      "launch",
      ...start,
      ...end,
      duration,
      turn,
      endOffset,
      arrive,
      grow,
      endScale,
      solid ? 1 : 0,
    );
    if (from) this.#jump();
  }

  /** Jumps off its anchor at `up` px/s and lands on it again. It must be anchored on y. */
  hop(up: number, stretch = 0, spin = 0): void {
    this.command(Command.Hop, "hop", up, stretch, spin);
  }

  /** Sets its jelly wobbling. */
  kick({ squash = 0, lean = 0, spin = 0, pulse = 0 }: Kick): void {
    this.command(Command.Kick, "kick", squash, lean, spin, pulse);
  }

  /** Takes hold of it at a point of a surface. `draggable` does this for a mouse or a finger. */
  grab(x: number, y: number, { surface, mode = "tether", strength = 1 }: Grab = {}): void {
    this.command(Command.Grab, "grab", x, y, surfaceNumber(surface), word(GrabModeNames, mode, "grab.mode"), strength);
  }

  /** Moves the point that holds it. */
  drag(x: number, y: number, surface?: Surface): void {
    this.command(Command.Drag, "drag", x, y, surfaceNumber(surface));
  }

  /** Lets go, and it keeps its speed. */
  release(): void {
    this.command(Command.Release, "release");
  }

  /** Holds its jelly at a squash and a scale, until `press(0)`. */
  press(squash: number, pulse = 1): void {
    this.command(Command.Press, "press", squash, pulse);
  }

  /** Multiplies its sideways speed and its spin, once, when it next touches a floor. */
  settle(vxScale: number, spinScale: number): void {
    this.command(Command.Settle, "settle", vxScale, spinScale);
  }

  /** Moves its home to a point of the world. */
  setAnchor(x: number, y: number, angle?: number): void {
    this.command(Command.Anchor, "setAnchor", x, y, angle ?? KEEP);
  }

  /** Ends `asleep`. */
  wake(): void {
    this.command(Command.Wake, "wake");
  }

  /** Lets a mouse, a finger or a pen drag and throw it by its views. */
  draggable(options: DragOptions = {}): Unsubscribe {
    return makeDraggable(this, options);
  }

  /** A flight has arrived, or a hop has come down. */
  onLand(handler: (speed: number) => void): Unsubscribe {
    return this.on(EventKind.Land, handler);
  }

  /** It was hit at its `hitSpeed` or more. With no `hitSpeed`, it never is. */
  onHit(handler: (hit: Hit) => void): Unsubscribe {
    return this.on(EventKind.Hit, handler);
  }

  /** It is clear of its `ghost`, and collides with that from now on. */
  onClear(handler: (collider: Collider | undefined) => void): Unsubscribe {
    return this.on(EventKind.Clear, handler);
  }

  /** @internal */
  override receive(kind: EventKind, other: PhysicsObject | undefined, [x, y, nx, ny, speed]: number[]): void {
    if (kind === EventKind.Land) {
      this.emit(kind, speed);
      this.world.emit(kind, this, speed);
    } else if (kind === EventKind.Hit) {
      const hit = { body: this, other, x, y, nx, ny, speed };
      this.emit(kind, hit);
      this.world.emit(kind, hit);
    } else this.emit(kind, other);
  }

  #jump(): void {
    for (const record of this.viewRecords) record.jumped = true;
  }
}

import { Command, EventKind, GrabModeNames, ModeNames, Query, SurfaceNames } from "../generated/wire.js";
import { axesBits } from "./body-options.js";
import { fail, number, pair, word } from "./check.js";
import type { Collider } from "./collider.js";
import { makeDraggable } from "./drag/index.js";
import type { DragOptions } from "./drag/options.js";
import { Rules } from "./drag/rules.js";
import { KEEP, type ObjectType, PhysicsObject } from "./physics-object.js";
import { distance } from "./points.js";
import { startTransition } from "./presence.js";
import type { BodyOptions, Grab, Hit, Kick, Launch, Point, Surface, Transition, Unsubscribe } from "./types.js";
import { copyPose, layoutOf, surfaceOf } from "./views.js";
import type { World } from "./world.js";

/** What is moving a body. */
export type Mode = "free" | "anchored" | "flight" | "grabbed";

/** @internal */
export const surfaceNumber = (surface: Surface = "primary"): number => word(SurfaceNames, surface, "a surface");

/** Something that moves. Make one with `world.body()`. */
export class Body extends PhysicsObject {
  /** @internal The options that it was made with. */
  readonly definition: Omit<BodyOptions, "shape"> & { shape?: unknown; parts?: unknown };
  /** @internal */
  rules: Rules | undefined;
  /** @internal */
  restAngle: number;
  /** @internal Whether it has ever had an `onRest` handler. */
  declare watchesRest?: boolean;
  /** @internal Whether it has ever been made draggable. */
  declare isDraggable?: boolean;
  /** @internal Where its home comes from, if it has one. */
  anchorKind: "layout" | "point" | undefined;
  /** What `onMove` last reported. */
  #lastOffset: Point | undefined;

  /** @internal */
  constructor(type: ObjectType, options: Body["definition"], world: World) {
    super(type, options, world);
    const { anchor } = (this.definition = { ...options });
    this.anchorKind = anchor && (anchor.to === "layout" ? "layout" : "point");
    this.restAngle = anchor?.angle ?? 0;
  }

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

  /** From its home to where it is. A body with no home measures from where it started. */
  get offset(): Point {
    const origin = this.anchorKind && !this.home ? undefined : this.origin;
    return origin && !this.destroyed ? [this.x - origin[0], this.y - origin[1]] : [0, 0];
  }

  /** The offset that a glide or its anchor's spring is taking it to, or would if it were let go now. */
  get target(): Point {
    if (this.rules?.glides) return [this.query(Query.TargetX) + 0, this.query(Query.TargetY) + 0];
    return this.isSprung ? [0, 0] : this.offset;
  }

  /** @internal What offsets are measured from. The core's home is a tick behind the layout. */
  get origin(): Point | undefined {
    const { views, position } = this.definition;
    const [view] = this.viewRecords;
    const centre = view && layoutOf(view)?.centre;
    if (this.anchorKind === "point" || (!this.anchorKind && position) || !centre) return this.home ?? position;
    const [x, y] = (views?.[0] as { offset?: Point }).offset ?? [0, 0];
    return this.world.toWorld(centre[0] - x, centre[1] - y, surfaceOf(view) ? "auxiliary" : "primary");
  }

  /** @internal */
  get isAnchored(): boolean {
    return !!this.anchorKind;
  }

  /** @internal */
  get hasLayoutHome(): boolean {
    return this.anchorKind === "layout";
  }

  /** @internal Whether its anchor's spring always takes it all the way home. */
  get isSprung(): boolean {
    const { anchor } = this.definition;
    return !!anchor?.spring && !anchor.free && (axesBits(anchor.axes) & 3) === 3;
  }

  /** @internal Whether gravity moves it, unless it is sprung. */
  get falls(): boolean {
    const { mass, shape, parts, gravityScale } = this.definition;
    return this.world.hasGravity && gravityScale !== 0 && !!(mass ?? shape ?? parts);
  }

  get mode(): Mode {
    return Object.keys(ModeNames)[this.query(Query.Mode)] as Mode;
  }

  /** Adds to its velocity and spin, whatever its mass. */
  impulse(vx: number, vy: number, spin = 0): void {
    this.command(Command.Impulse, "impulse", vx, vy, spin);
    this.rules?.aim();
  }

  setVelocity(vx: number, vy: number, spin = 0): void {
    this.command(Command.Velocity, "setVelocity", vx, vy, spin);
    this.rules?.aim();
  }

  /** Puts it somewhere, at a standstill. */
  teleport(x: number, y: number, angle?: number): void {
    this.command(Command.Teleport, "teleport", x, y, angle ?? KEEP);
    this.#jump();
    this.rules?.aim();
  }

  /** Sends it to an offset from its home, within its bounds, and it stays there. This ends any grab. */
  glideTo(x: number, y: number): void {
    const offset = [number(x, "glideTo's x"), number(y, "glideTo's y")] as const;
    if (!this.rules && !this.destroyed) new Rules(this, { spring: this.definition.anchor?.spring }, true).start();
    this.rules?.glideTo(offset);
  }

  /** Sends it along an arc, through colliders. `onLand` tells when it arrives. */
  launch({ from, to, duration, turn = 0, endOffset = 0, arrive = 0, grow = 0, endScale = 1, solid }: Launch): void {
    const start = pair(from ?? [this.x, this.y], "launch.from");
    const end = to ? pair(to, "launch.to") : ([KEEP, KEEP] as const);
    const { isMotionReduced } = this.world;
    this.command(
      Command.Launch,
      "launch",
      ...start,
      ...end,
      isMotionReduced ? 0 : duration,
      turn,
      endOffset,
      isMotionReduced ? 0 : arrive,
      grow,
      endScale,
      solid ? 1 : 0,
    );
    if (from || isMotionReduced) this.#jump();
  }

  /** Jumps off its anchor at `up` px/s and lands on it again. It must be anchored on y. */
  hop(up: number, stretch = 0, spin = 0): void {
    // A flight that goes nowhere still ends in `onLand`.
    if (!this.world.isMotionReduced) this.command(Command.Hop, "hop", up, stretch, spin);
    else if (this.mode === "anchored") this.launch({ to: [this.x, this.y], duration: 0 });
  }

  /** Sets its jelly wobbling. */
  kick({ squash = 0, lean = 0, spin = 0, pulse = 0 }: Kick): void {
    if (!this.world.isMotionReduced) this.command(Command.Kick, "kick", squash, lean, spin, pulse);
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
    const wasHeld = this.mode === "grabbed";
    this.command(Command.Release, "release");
    if (wasHeld) this.rules?.aim();
  }

  /** Holds its jelly at a squash and a scale, until `press(0)`. */
  press(squash: number, pulse = 1): void {
    this.command(Command.Press, "press", squash, pulse);
  }

  /** Multiplies its sideways speed and its spin, once, when it next touches a floor. */
  settle(vxScale: number, spinScale: number): void {
    this.command(Command.Settle, "settle", vxScale, spinScale);
  }

  /** Moves its home back to wherever its first view is laid out. */
  setAnchor(to: "layout"): void;
  /** Moves its home to a point of the world. */
  setAnchor(x: number, y: number, angle?: number): void;
  setAnchor(x: number | "layout", y?: number, angle?: number): void {
    if (x !== "layout") this.command(Command.Anchor, "setAnchor", x, y!, angle ?? KEEP);
    else if (this.viewRecords.length) this.command(Command.AnchorToLayout, "setAnchor");
    else fail('setAnchor("layout") needs a body with a view', TypeError);
    this.anchorKind = x === "layout" ? x : "point";
    this.restAngle = angle ?? this.restAngle;
  }

  /** Changes the angle that its anchor's `spin` spring pulls it to, and leaves its home as it is. */
  setRestAngle(degrees: number): void {
    this.command(Command.RestAngle, "setRestAngle", degrees);
    this.restAngle = degrees;
  }

  /** @internal Call it once the core has given it a home to glide from. Its layout is that home, if it started there. */
  ensureHome(): void {
    if (this.anchorKind) return;
    if (this.viewRecords.length && !this.definition.position) this.setAnchor("layout");
    else this.anchorKind = "point";
  }

  /** Grows and fades it in. The promise gives false if `show`, `hide` or `destroy` has interrupted that. */
  show(options: Transition = {}): Promise<boolean> {
    return startTransition(this, "show", options);
  }

  /** Shrinks and fades it out. It still collides. The promise gives false if it was interrupted. */
  hide(options: Transition = {}): Promise<boolean> {
    return startTransition(this, "hide", options);
  }

  /** Ends `asleep`. */
  wake(): void {
    this.command(Command.Wake, "wake");
  }

  /** Lets a mouse, a finger or a pen drag and throw it by its views. It replaces any earlier call. */
  draggable(options: DragOptions = {}): Unsubscribe {
    return makeDraggable(this, options);
  }

  /** Its `offset` has changed in this frame, whatever has moved it. */
  onMove(handler: (offset: Point) => void): Unsubscribe {
    const unsubscribe = this.on("move", handler);
    if (this.#lastOffset || this.destroyed) return unsubscribe;
    this.#lastOffset = this.offset;
    const stop = this.world.on("frame", () => {
      const { offset } = this;
      if (distance(offset, this.#lastOffset!)) this.emit("move", (this.#lastOffset = offset));
    });
    this.on("destroy", () => {
      stop();
      this.#lastOffset = undefined;
    });
    return unsubscribe;
  }

  /** It has moved, and has then been still for a tenth of a second. A held body is not at rest. */
  onRest(handler: () => void): Unsubscribe {
    const unsubscribe = this.on(EventKind.Rest, handler);
    this.command(Command.RestEvents, "onRest", 1);
    this.watchesRest = true;
    return unsubscribe;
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

  /** @internal Returns what gives its place and speed to a body that takes over its view. */
  handOver(): ((next: Body) => void) | undefined {
    const { x, y, angle, vx, vy, spin } = this;
    const [view] = this.viewRecords;
    // Until a tick has put it at its view, it is at the origin.
    if (!view || this.destroyed || !(x || y)) return undefined;
    const drawAsBefore = copyPose(view);
    return (next) => {
      next.teleport(x, y, angle);
      next.setVelocity(vx, vy, spin);
      drawAsBefore(next.viewRecords[0]!);
    };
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

import { BODIES, BODY_PARTS, Command, EventKind, Key, Kind, Query } from "../../generated/wire.js";
import { Body as ContractBody } from "../body.js";
import { BODY_OPTIONS as CONTRACT_OPTIONS, bodyShape } from "../body-options.js";
import { fail, number, pair } from "../check.js";
import { type Field, flag, type Group, list, shape, SHAPES } from "../encode.js";
import { objects } from "../loop.js";
import type { PhysicsObject } from "../physics-object.js";
import type { Point, Unsubscribe } from "../types.js";
import { ROUNDED } from "./shapes.js";
import { requireSolid, solidOnly } from "./solver.js";
import type { BodyOptions, Contact, ContactBegin, ContactEnd, Obstacle, ShapeHit } from "./types.js";
import type { World } from "./world.js";

const OUTLINES = { ...SHAPES, ...ROUNDED };

/** @internal The keys of `shape` must come before those of the first part. */
export const BODY_OPTIONS: Group = {
  ...CONTRACT_OPTIONS,
  shape: bodyShape(OUTLINES),
  parts: list(BODY_PARTS, shape(OUTLINES, { at: [Key.PartX, Key.PartY], angle: Key.PartAngle }, Key.Part)),
  kinematic: solidOnly(flag(Key.Kinematic)),
  rollingResistance: solidOnly(Key.RollingResistance),
  contactEvents: solidOnly(flag(Key.ContactEvents)),
};

/** Something that moves. Make one with `world.body()`. */
export class Body extends ContractBody {
  /** What it touches, if it has `contactEvents`. The engine's event cannot name an object that has been destroyed. */
  readonly #touching: Set<Obstacle> | undefined;

  /** @internal */
  constructor(options: BodyOptions, world: World, known: Field = BODY_OPTIONS) {
    super([Kind.Body, "body", BODIES, known], options, world);
    if (!options.contactEvents) return;
    const touching = (this.#touching = new Set());
    this.onContactBegin(({ other }) => touching.add(other));
    this.onContactEnd(({ other }) => touching.delete(other));
  }

  /** Whether it has been still for long enough to cost nothing. A touch or a command wakes it. */
  get sleeping(): boolean {
    return !!this.query(Query.Sleeping);
  }

  /** Its area times its density, unless it was given one. */
  get mass(): number {
    return this.query(Query.Mass);
  }

  /** Where it touched things in the last tick: one point for a corner or a curve, and two for an edge. */
  get contacts(): Contact[] {
    return Array.from({ length: this.query(Query.Contacts) }, (_, nth) => {
      const ask = (query: Query): number => this.query(query, nth);
      const isFirst = ask(Query.ContactBody) === this.handle;
      const side = isFirst ? 1 : -1;
      return {
        other: objects.get(ask(isFirst ? Query.ContactOther : Query.ContactBody)) as Contact["other"],
        x: ask(Query.ContactX),
        y: ask(Query.ContactY),
        nx: side * ask(Query.ContactNx),
        ny: side * ask(Query.ContactNy),
        depth: ask(Query.ContactDepth),
        force: ask(Query.ContactForce),
      };
    });
  }

  /**
   * Pushes it during the next tick only, in mass × px/s². Forces add up. For a steady force, call it from
   * `world.onTick`. `at` is a point of the world. Default: its centre of mass.
   */
  applyForce(fx: number, fy: number, at?: Point): void {
    requireSolid(this.world, "body.applyForce()");
    const point = at === undefined ? [] : pair(at, "applyForce's point");
    this.command(Command.Force, "applyForce", fx, fy, ...point);
  }

  /** Turns it clockwise during the next tick only, in mass × px²/s². Torques add up. */
  applyTorque(torque: number): void {
    requireSolid(this.world, "body.applyTorque()");
    this.command(Command.Torque, "applyTorque", torque);
  }

  /** The other things in its `mask` that it would overlap at a position and an angle. Both default to its own. */
  overlaps(position: Point = [this.x, this.y], angle = this.angle): Obstacle[] {
    const pose = [...pair(position, "overlaps' position"), number(angle, "overlaps' angle")];
    const length = this.query(Query.Overlaps, ...pose);
    return Array.from({ length }, (_, nth) => objects.get(this.query(Query.Overlap, ...pose, nth)) as Obstacle);
  }

  /**
   * The first other thing in its `mask` that it would meet on a straight way between two positions, at its present
   * angle. It does not move. What it overlaps at the start counts only if the way leads deeper into it.
   */
  castShape(from: Point, to: Point): ShapeHit | undefined {
    const line = [...pair(from, "castShape's start"), ...pair(to, "castShape's end")];
    const ask = (query: Query): number => this.query(query, ...line);
    const target = objects.get(ask(Query.Cast)) as Obstacle | undefined;
    if (!target) return undefined;
    return {
      target,
      x: ask(Query.CastX),
      y: ask(Query.CastY),
      nx: ask(Query.CastNx),
      ny: ask(Query.CastNy),
      fraction: ask(Query.CastFraction),
    };
  }

  /** It has begun to touch something. It must have been made with `contactEvents`. */
  onContactBegin(handler: (event: ContactBegin) => void): Unsubscribe {
    this.#needsContactEvents("onContactBegin");
    return this.on(EventKind.ContactBegin, handler);
  }

  /** It has parted from something, or that has been destroyed. It must have been made with `contactEvents`. */
  onContactEnd(handler: (event: ContactEnd) => void): Unsubscribe {
    this.#needsContactEvents("onContactEnd");
    return this.on(EventKind.ContactEnd, handler);
  }

  #needsContactEvents(method: string): void {
    if (!this.#touching) fail(`body.${method}() needs a body that was made with contactEvents: true`, TypeError);
  }

  /** @internal */
  override receive(kind: EventKind, other: PhysicsObject | undefined, numbers: number[]): void {
    if (kind === EventKind.ContactBegin) {
      const [x, y, nx, ny] = numbers;
      if (other) this.#report(kind, { body: this, other, x, y, nx, ny });
    } else if (kind === EventKind.ContactEnd) {
      const parted = other ? [other] : [...this.#touching!].filter((it) => it.destroyed);
      for (const it of parted) this.#report(kind, { body: this, other: it });
    } else super.receive(kind, other, numbers);
  }

  #report(kind: EventKind, event: object): void {
    this.emit(kind, event);
    this.world.emit(kind, event);
  }
}

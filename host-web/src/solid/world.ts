import { COLLIDERS, Command, EventKind, Key, Kind, Query, SolverNames, ZONES } from "../../generated/wire.js";
import { pair } from "../check.js";
import { flag, type Group, withRequired, word } from "../encode.js";
import { enableTickEvents, objects } from "../loop.js";
import type { Point, Surface, Unsubscribe } from "../types.js";
import { World as ContractWorld, WORLD_OPTIONS } from "../world.js";
import { Zone } from "../zone.js";
import { Body } from "./body.js";
import { Collider, COLLIDER_OPTIONS, geometry } from "./collider.js";
import { Joint } from "./joint.js";
import { explained } from "./refusal.js";
import type {
  BodyOptions,
  Break,
  ColliderOptions,
  ContactBegin,
  ContactEnd,
  Energy,
  JointOptions,
  Momentum,
  RayHit,
  WorldOptions,
  ZoneOptions,
} from "./types.js";

/** @internal */
export const OPTIONS: Group = { ...WORLD_OPTIONS, solver: word(Key.Solver, SolverNames), sleep: flag(Key.Sleep) };
const ZONE_OPTIONS = withRequired({ shape: geometry, mask: Key.Mask }, "shape");

/** A space that bodies share. Objects of different worlds never meet. Make one with `createWorld()`. */
export class World extends ContractWorld {
  /** @internal */
  readonly isSolid: boolean;

  /** @internal */
  constructor({ solver = "solid", ...options }: WorldOptions, known = OPTIONS) {
    super({ ...options, solver } as WorldOptions, known);
    this.isSolid = solver === "solid";
  }

  /** Oldest first. */
  override get bodies(): Body[] {
    return this.all(Body);
  }

  override get colliders(): Collider[] {
    return this.all(Collider);
  }

  get joints(): Joint[] {
    return this.all(Joint).filter((joint) => !joint.destroyed);
  }

  get energy(): Energy {
    return {
      kinetic: this.query(Query.KineticEnergy),
      height: this.query(Query.HeightEnergy),
      spring: this.query(Query.SpringEnergy),
      total: this.query(Query.Energy),
    };
  }

  get momentum(): Momentum {
    const angular = this.query(Query.AngularMomentum);
    return { x: this.query(Query.MomentumX), y: this.query(Query.MomentumY), angular };
  }

  /** How many contacts the last tick had no room for. */
  get missedContacts(): number {
    return this.query(Query.MissedContacts);
  }

  /** Adds something that moves. */
  override body(options: BodyOptions = {}): Body {
    return explained("body", () => new Body(options, this));
  }

  /** Adds a wall, a floor or a paddle. */
  override collider(options: ColliderOptions): Collider {
    const species = [Kind.Collider, "collider", COLLIDERS, COLLIDER_OPTIONS] as const;
    return explained("collider", () => new Collider(species, options, this));
  }

  /** Adds an area that tells of the bodies that come and go. */
  override zone(options: ZoneOptions): Zone {
    return explained("zone", () => new Zone([Kind.Zone, "zone", ZONES, ZONE_OPTIONS], options, this));
  }

  /** Joins two bodies as they are now, or one to the world. */
  joint(options: JointOptions): Joint {
    return explained("joint", () => new Joint(options, this));
  }

  /** The `pickable` body, made or grabbed last, that is within `slop` px of a point of a surface. */
  override pick(x: number, y: number, surface?: Surface, slop?: number): Body | undefined {
    return super.pick(x, y, surface, slop) as Body | undefined;
  }

  /** Throws bodies away from a point, at `speed` px/s there and at none `radius` away. Below 0 it pulls. */
  explode(x: number, y: number, radius = 100, speed = 600): void {
    this.command(Command.Explode, "explode", x, y, radius, speed);
  }

  /** The first thing that a line enters. It does not see a shape that it starts inside. */
  castRay(from: Point, to: Point): RayHit | undefined {
    const line = [...pair(from, "castRay's start"), ...pair(to, "castRay's end")];
    const ask = (query: Query): number => this.query(query, ...line);
    const target = objects.get(ask(Query.Ray)) as RayHit["target"] | undefined;
    return target && { target, x: ask(Query.RayX), y: ask(Query.RayY), nx: ask(Query.RayNx), ny: ask(Query.RayNy) };
  }

  /** Any joint has broken. Its own handlers have run. */
  onBreak(handler: (event: Break) => void): Unsubscribe {
    return this.on(EventKind.Break, handler);
  }

  /** A body with `contactEvents` has begun to touch something. If both have it, each reports the contact. */
  onContactBegin(handler: (event: ContactBegin) => void): Unsubscribe {
    return this.on(EventKind.ContactBegin, handler);
  }

  /** A body with `contactEvents` has parted from something. A body that is destroyed reports nothing itself. */
  onContactEnd(handler: (event: ContactEnd) => void): Unsubscribe {
    return this.on(EventKind.ContactEnd, handler);
  }

  /** A tick is about to run: the time to apply forces, at any frame rate. It does not keep frames coming. */
  onTick(handler: () => void): Unsubscribe {
    enableTickEvents();
    return this.on("tick", handler);
  }

  /** It has run out of room for contacts, and `missed` of them were left out of a tick. */
  onContactsFull(handler: (missed: number) => void): Unsubscribe {
    return this.on(EventKind.ContactsFull, handler);
  }
}

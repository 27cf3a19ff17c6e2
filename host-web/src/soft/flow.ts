// Sources and drains, which are zones with a flow.
import { Command, FlowKind, Key, Kind, Query, ZONES } from "../../generated/wire.js";
import * as check from "../check.js";
import { type Encoder, type Group, withRequired } from "../encode.js";
import { PhysicsObject } from "../physics-object.js";
import { geometry } from "../solid/collider.js";
import type { Point } from "../types.js";
import { POURING, ranged } from "./options.js";
import type { DrainOptions, Flow, SourceOptions } from "./types.js";
import type { World } from "./world.js";

const DEFAULT_RATE = 60;
const MAX_RATE = 10_000;

const FLOW: Group = { rate: ranged(Key.FlowRate, 0, MAX_RATE), velocity: [Key.Vx, Key.Vy] };

/** Its mask is empty, so that it keeps no list of the bodies inside it. */
const zoneWith =
  (kind: FlowKind, more?: Group): Encoder =>
  (value, path, request) => {
    request.pairs.push(Key.Flow, kind, Key.Mask, 0);
    withRequired({ shape: geometry, ...more }, "shape")(value, path, request);
  };

/** Adds water, except where there is some already. Make one with `world.source()`. */
export class Source extends PhysicsObject {
  readonly #rate: number;
  readonly #velocity: Point;

  /** @internal */
  constructor(options: SourceOptions, world: World) {
    const { rate = DEFAULT_RATE, velocity = POURING } = options ?? {};
    super([Kind.Zone, "source", ZONES, zoneWith(FlowKind.Source, FLOW)], { ...options, rate, velocity }, world);
    this.#rate = rate;
    this.#velocity = [...velocity];
  }

  /** How many drops it has added. */
  get dropsPassed(): number {
    return this.query(Query.DropsPassed);
  }

  /** What is left out is as it was when the source was made. `{ rate: 0 }` turns it off, and `{}` on again. */
  setFlow(flow: Flow): void {
    const { rate = this.#rate, velocity = this.#velocity } = check.options(flow, "flow", FLOW);
    const numbers = [check.within(rate, "flow.rate", 0, MAX_RATE), ...check.pair(velocity, "flow.velocity")];
    this.command(Command.Flow, "setFlow", FlowKind.Source, ...numbers);
  }
}

/** Removes the drops that are inside it after each tick. Make one with `world.drain()`. */
export class Drain extends PhysicsObject {
  /** @internal */
  constructor(options: DrainOptions, world: World) {
    super([Kind.Zone, "drain", ZONES, zoneWith(FlowKind.Drain)], options, world);
  }

  /** How many drops it has removed. */
  get dropsPassed(): number {
    return this.query(Query.DropsPassed);
  }
}

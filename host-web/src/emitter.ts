import {
  AlphaCurveNames,
  Command,
  EMITTER_TEXTURES,
  EMITTER_VIEWS,
  Key,
  Query,
  ScaleCurveNames,
} from "../generated/wire.js";
import * as check from "./check.js";
import { encode, type Encoder, list, withRequired, view, word } from "./encode.js";
import { PhysicsObject } from "./physics-object.js";
import type { Burst } from "./types.js";
import { Role } from "./views.js";

const range =
  (min: Key, max: Key): Encoder =>
  (value, path, request) =>
    encode([min, max], typeof value === "number" ? [value, value] : value, path, request);

/** The engine picks among their indices in the list. */
const textures: Encoder = (value, path, { pairs, viewRecords }) => {
  const names = check.list(value, path, EMITTER_TEXTURES).map(String);
  names.forEach((_, index) => pairs.push(Key.Texture, index));
  for (const record of viewRecords) record.textures = names;
};

const node = view(Key.View, Role.Particle);

/** A particle is drawn at its own position, so a view's `offset` has no effect. */
const particle: Encoder = (value, path, request) =>
  encode("node" in Object(value) ? { node, offset: check.pair } : node, value, path, request);

/** @internal */
export const EMITTER_OPTIONS = withRequired(
  {
    views: list(EMITTER_VIEWS, particle),
    textures,
    life: range(Key.LifeMin, Key.LifeMax),
    speed: range(Key.SpeedMin, Key.SpeedMax),
    size: range(Key.SizeMin, Key.SizeMax),
    spin: range(Key.SpinMin, Key.SpinMax),
    drag: Key.Drag,
    gravity: [Key.GravityX, Key.GravityY],
    scale: word(Key.ScaleCurve, ScaleCurveNames),
    alpha: word(Key.AlphaCurve, AlphaCurveNames),
    stream: { angle: Key.StreamAngle, spread: Key.StreamSpread },
  },
  "views",
);

/** A pool of particles. Make one with `world.emitter()`. */
export class Emitter extends PhysicsObject {
  /** How many particles are alive. */
  get live(): number {
    return this.query(Query.Particles);
  }

  /** Emits up to 64 particles at a point of the world. With none idle, it takes live ones. */
  burst(x: number, y: number, count: number, { angle = -90, spread = 360, speed = 1 }: Burst = {}): void {
    this.command(Command.Burst, "burst", x, y, this.world.isMotionReduced ? 0 : count, angle, spread, speed);
  }

  /** Emits `rate` particles a second from a rectangle of the world, until `stop()`. */
  stream(rate: number, x: number, y: number, width = 0, height = 0): void {
    this.command(Command.Stream, "stream", this.world.isMotionReduced ? 0 : rate, x, y, width, height);
  }

  /** Ends the stream. Live particles live on. */
  stop(): void {
    this.stream(0, 0, 0);
  }
}

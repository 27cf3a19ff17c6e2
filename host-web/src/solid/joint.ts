import { Command, EventKind, JointKindNames, JOINTS, Key, Kind, Query } from "../../generated/wire.js";
import type { Body } from "../body.js";
import { spring } from "../body-options.js";
import * as check from "../check.js";
import { encode, type Encoder, flag, type Group, withRequired, POINT, reference, word } from "../encode.js";
import { wasm } from "../engine.js";
import { PhysicsObject } from "../physics-object.js";
import { springArguments } from "../springs.js";
import type { Point, SpringLike, Unsubscribe } from "../types.js";
import type { World } from "../world.js";
import type { Break, JointOptions, LinearMotor, Motor } from "./types.js";

const JOINED: Group = {
  type: word(Key.Type, JointKindNames),
  a: reference(Key.BodyA, Kind.Body, "body"),
  b: reference(Key.BodyB, Kind.Body, "body"),
  breakStrain: Key.BreakStrain,
  collide: flag(Key.Collide),
};
/** The points are sent afterwards, both of them and in order. */
const AT_POINT: Group = { ...JOINED, at: check.pair };
const BETWEEN_POINTS: Group = { ...JOINED, from: check.pair, to: check.pair, length: Key.Length };
const MOTOR = withRequired({ speed: Key.MotorSpeed, torque: Key.MotorTorque }, "speed", "torque");
const LINEAR_MOTOR = withRequired({ speed: Key.MotorSpeed, force: Key.MotorForce }, "speed", "force");
const SPRING = spring(Key.Stiffness, Key.Damping);

const direction: Encoder = (value, place, request) => {
  encode([Key.AxisX, Key.AxisY], value, place, request);
  if ((value as Point).every((part) => part === 0)) check.refuse(place, "a direction", value);
};
const ALONG_AXIS: Group = { ...AT_POINT, axis: direction, limits: [Key.LowerTranslation, Key.UpperTranslation] };

const TYPES: Record<JointOptions["type"], Encoder> = {
  pin: withRequired({ ...AT_POINT, motor: MOTOR, limits: [Key.LowerAngle, Key.UpperAngle] }, "a"),
  weld: withRequired(AT_POINT, "a"),
  rod: withRequired(BETWEEN_POINTS, "a"),
  rope: withRequired(BETWEEN_POINTS, "a"),
  spring: withRequired({ ...BETWEEN_POINTS, spring: SPRING }, "a", "spring"),
  slider: withRequired({ ...ALONG_AXIS, motor: LINEAR_MOTOR }, "a"),
  wheel: withRequired({ ...ALONG_AXIS, motor: MOTOR, spring: SPRING }, "a", "spring"),
};

const OPTIONS: Encoder = (value, place, request) => {
  const options = Object(value) as JointOptions;
  check.word(JointKindNames, options.type, `${place}.type`);
  TYPES[options.type](value, place, request);
  for (const point of pointsOf(options)) encode(POINT, point, place, request);
};

/** Where a new joint is tied, in the world. */
function pointsOf(options: JointOptions): [Point, Point] {
  const { a, b, at, from, to, type } = options as JointOptions & Partial<Record<"at" | "from" | "to", Point>>;
  const first = at ?? from ?? [a.x, a.y];
  if (["pin", "weld", "slider", "wheel"].includes(type)) return [first, first];
  return [first, to ?? (b ? [b.x, b.y] : check.fail(`a ${type} needs joint.b or joint.to`, TypeError))];
}

function turned([x, y]: Point, degrees: number): Point {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return [x * cos - y * sin, x * sin + y * cos];
}

/** Returns what tells where a point that is fixed to `body` now has got to. */
function follow([x, y]: Point, body?: Body): () => Point {
  if (!body) return () => [x, y];
  const own = turned([x - body.x, y - body.y], -body.angle);
  return () => {
    const [across, down] = turned(own, body.angle);
    return [body.x + across, body.y + down];
  };
}

/** Holds two bodies together, or one to the world, and goes when either does. Make one with `world.joint()`. */
export class Joint extends PhysicsObject {
  readonly type: JointOptions["type"];
  readonly a: Body;
  readonly b: Body | undefined;
  readonly #ends: [() => Point, () => Point];

  /** @internal */
  constructor(options: JointOptions, world: World) {
    super([Kind.Joint, "joint", JOINTS, OPTIONS], options, world);
    ({ type: this.type, a: this.a, b: this.b } = options);
    const [first, second] = pointsOf(options);
    this.#ends = [follow(first, this.a), follow(second, this.b)];
    this.followBodies();
  }

  /** @internal Makes it go when either body does. */
  followBodies(): void {
    for (const body of [this.a, this.b]) {
      const forget = body?.on("destroy", () => this.destroy());
      if (forget) this.on("destroy", forget);
    }
  }

  /** A joint that has broken is destroyed. */
  override get destroyed(): boolean {
    return super.destroyed || !wasm.wobble_is_live(this.handle);
  }

  /** Where it is tied to `a` and to `b`, in the world: what to draw a line between. */
  get ends(): [Point, Point] {
    return [this.#ends[0](), this.#ends[1]()];
  }

  /** The distance between its ends. */
  get length(): number {
    return this.query(Query.Length);
  }

  /** The force on it, in mass × px/s². A pull is positive, and a push negative. */
  get strain(): number {
    return this.query(Query.Strain);
  }

  /** What it turns `a` by, in mass × px²/s². */
  get torque(): number {
    return this.query(Query.Torque);
  }

  /** How far a slider's or a wheel's `a` has moved along the axis, in px. It is 0 for other joints. */
  get translation(): number {
    return this.query(Query.Translation);
  }

  /** Of a pin or a wheel, with a `torque`, or of a slider, with a `force`. */
  setMotor(motor: Motor | LinearMotor): void {
    this.#needs("setMotor", "pin", "slider", "wheel");
    const { speed, force, torque } = Object(motor) as Motor & LinearMotor;
    const most = this.type === "slider" ? check.number(force, "motor.force") : check.number(torque, "motor.torque");
    this.command(Command.Motor, "setMotor", speed, most);
  }

  /** Of a spring, or of a wheel's suspension. */
  setSpring(spring: SpringLike): void {
    this.#needs("setSpring", "spring", "wheel");
    this.command(Command.Spring, "setSpring", ...springArguments(spring, "joint.setSpring()"));
  }

  /** Of a rod, a rope, or a spring at rest. */
  setLength(length: number): void {
    this.#needs("setLength", "rod", "rope", "spring");
    this.command(Command.Length, "setLength", length);
  }

  #needs(method: string, ...types: JointOptions["type"][]): void {
    if (!types.includes(this.type)) check.fail(`a ${this.type} has no ${method}`, TypeError);
  }

  /** Its strain has passed its `breakStrain`. */
  onBreak(handler: (event: Break) => void): Unsubscribe {
    return this.on(EventKind.Break, handler);
  }

  /** @internal */
  override receive(kind: EventKind, _: unknown, [x, y, , , strain]: number[]): void {
    const event = { joint: this, x, y, strain };
    this.emit(kind, event);
    this.world.emit(kind, event);
    this.destroy();
  }
}

// The keys of a body's options.
import { AnchorKind, AxesNames, BODY_VIEWS, Key, Kind, ShapeKind, SquashAxisNames } from "../generated/wire.js";
import * as check from "./check.js";
import {
  encode,
  type Encoder,
  flag,
  type Group,
  list,
  MATERIAL,
  withRequired,
  POSITION,
  shape,
  SHAPES,
  type Shapes,
  reference,
  view,
  word,
} from "./encode.js";
import { withStiffness } from "./springs.js";
import { write } from "./styles.js";
import { Role } from "./views.js";

export const spring =
  (stiffness: Key, damping: Key, more?: Group): Encoder =>
  (value, path, request) => {
    // The last two are gone by then, and are named for the message about an unknown option.
    const fields = { stiffness, damping, duration: check.number, bounce: check.number, ...more };
    withRequired(fields, "stiffness")(withStiffness(value, path), path, request);
  };

/** The core keeps a corner within its box, so this one stays fully round at any size. */
const ROUND = 1e6;

/** One of `shapes`, or `"view"`. */
export const bodyShape =
  (shapes: Shapes): Encoder =>
  (value, path, request) => {
    if (typeof value !== "string") return shape(shapes)(value, path, request);
    const kind = check.word({ view: ShapeKind.View }, value, path);
    const { element } = request.viewRecords[0] ?? check.fail(`${path} is "view", which needs a view`, TypeError);
    const radius = getComputedStyle(element).borderTopLeftRadius;
    const size = Math.min(parseFloat(radius) || 0, ROUND);
    const side = Math.min(element.offsetWidth, element.offsetHeight) || 0;
    const corner = !radius.includes("%") ? size : size < 50 ? (side * size) / 100 : ROUND;
    request.pairs.push(Key.Shape, kind, Key.Corner, corner);
  };

const node = view(Key.View, Role.Body);
const offsetNode = { node, offset: [Key.ViewOffsetX, Key.ViewOffsetY] } as const;

const home: Encoder = (value, path, request) => {
  const isLayout = value === "layout";
  if (isLayout && !request.viewRecords.length) check.fail(`${path} is "layout", which needs a view`, TypeError);
  if (!isLayout && !Array.isArray(value)) check.refuse(path, '"layout" or a point', value);
  request.pairs.push(Key.Anchor, isLayout ? AnchorKind.Layout : AnchorKind.Point);
  if (!isLayout) encode([Key.AnchorX, Key.AnchorY], value, path, request);
};

const position: Encoder = (value, path, request) => {
  encode(POSITION, value, path, request);
  for (const record of request.viewRecords) {
    record.waiting = true;
    write(record, "visibility", "hidden");
  }
};

/** An anchor's axes, as bits. */
export function axesBits(value: unknown = Object.keys(AxesNames), path = ""): number {
  if (typeof value !== "object" || !value) return check.number(value, path);
  const held: unknown[] = Array.isArray(value)
    ? value
    : Object.entries(value).flatMap(([name, on]) => (on ? [name] : []));
  return held.reduce((bits: number, name) => bits | check.word(AxesNames, name, path), 0);
}

const axes: Encoder = (value, path, { pairs }) => pairs.push(Key.AnchorAxes, axesBits(value, path));

export const BODY_OPTIONS: Group = {
  views: list(BODY_VIEWS, (value, path, request) =>
    encode("node" in Object(value) ? offsetNode : node, value, path, request),
  ),
  shape: bodyShape(SHAPES),
  position,
  angle: Key.Angle,
  velocity: [Key.Vx, Key.Vy],
  spin: Key.Spin,
  density: Key.Density,
  mass: Key.Mass,
  inertia: Key.Inertia,
  ...MATERIAL,
  gravityScale: Key.GravityScale,
  linearDamping: Key.LinearDamping,
  angularDamping: Key.AngularDamping,
  maxSpin: Key.MaxSpin,
  bounceSpeed: Key.BounceSpeed,
  hitSpeed: Key.HitSpeed,
  pickable: flag(Key.Pickable),
  asleep: flag(Key.Asleep),
  ghost: reference(Key.Ghost, Kind.Collider, "collider"),
  anchor: withRequired(
    {
      to: home,
      angle: Key.AnchorAngle,
      axes,
      spring: spring(Key.Stiffness, Key.Damping),
      spin: spring(Key.SpinStiffness, Key.SpinDamping),
      airGravity: Key.AirGravity,
      free: flag(Key.AnchorFree),
    },
    "to",
  ),
  jelly: {
    squash: spring(Key.SquashStiffness, Key.SquashDamping, {
      limit: Key.SquashLimit,
      across: Key.SquashX,
      along: Key.SquashY,
      axis: word(Key.SquashAxis, SquashAxisNames),
    }),
    impact: Key.SquashImpact,
    dent: { gain: Key.Dent, limit: Key.DentLimit },
    land: { gain: Key.LandGain, min: Key.LandMin, max: Key.LandMax, spin: Key.LandSpin },
    lean: spring(Key.LeanStiffness, Key.LeanDamping, {
      gain: Key.LeanGain,
      limit: Key.LeanLimit,
      impact: Key.LeanImpact,
    }),
    pulse: spring(Key.PulseStiffness, Key.PulseDamping),
    stretch: { gain: Key.StretchGain, limit: Key.StretchLimit },
    pivot: Key.Pivot,
    minSpeed: Key.JellySpeed,
  },
};

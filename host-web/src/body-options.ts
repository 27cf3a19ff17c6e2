// The keys of a body's options.
import { AnchorKind, AxesNames, BODY_VIEWS, Key, Kind, SquashAxisNames } from "../generated/wire.js";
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
  reference,
  view,
  word,
} from "./encode.js";
import { Role, write } from "./views.js";

export const spring = (stiffness: Key, damping: Key, more?: Group): Encoder =>
  withRequired({ stiffness, damping, ...more }, "stiffness");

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

const axes: Encoder = (value, path, request) => {
  if (typeof value === "object" && value) {
    const held = Array.isArray(value) ? value : Object.entries(value).flatMap(([name, on]) => (on ? [name] : []));
    value = held.reduce((bits: number, name) => bits | check.word(AxesNames, name, path), 0);
  }
  encode(Key.AnchorAxes, value, path, request);
};

export const BODY_OPTIONS: Group = {
  views: list(BODY_VIEWS, (value, path, request) =>
    encode("node" in Object(value) ? offsetNode : node, value, path, request),
  ),
  shape: shape(SHAPES),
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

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
  needing,
  POSITION,
  shape,
  SHAPES,
  thing,
  view,
  word,
} from "./encode.js";
import { Role, write } from "./views.js";

export const spring = (stiffness: Key, damping: Key, more?: Group): Encoder =>
  needing({ stiffness, damping, ...more }, "stiffness");

const node = view(Key.View, Role.Body);
const offsetNode = { node, offset: [Key.ViewOffsetX, Key.ViewOffsetY] } as const;

const home: Encoder = (value, place, draft) => {
  const isLayout = value === "layout";
  if (isLayout && !draft.slots.length) check.fail(`${place} is "layout", which needs a view`, TypeError);
  if (!isLayout && !Array.isArray(value)) check.refuse(place, '"layout" or a point', value);
  draft.pairs.push(Key.Anchor, isLayout ? AnchorKind.Layout : AnchorKind.Point);
  if (!isLayout) encode([Key.AnchorX, Key.AnchorY], value, place, draft);
};

const position: Encoder = (value, place, draft) => {
  encode(POSITION, value, place, draft);
  for (const slot of draft.slots) {
    slot.waiting = true;
    write(slot, "visibility", "hidden");
  }
};

const axes: Encoder = (value, place, draft) => {
  if (typeof value === "object" && value) {
    const held = Array.isArray(value) ? value : Object.entries(value).flatMap(([name, on]) => (on ? [name] : []));
    value = held.reduce((bits: number, name) => bits | check.word(AxesNames, name, place), 0);
  }
  encode(Key.AnchorAxes, value, place, draft);
};

export const BODY_OPTIONS: Group = {
  views: list(BODY_VIEWS, (value, place, draft) =>
    encode("node" in Object(value) ? offsetNode : node, value, place, draft),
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
  ghost: thing(Key.Ghost, Kind.Collider, "collider"),
  anchor: needing(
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

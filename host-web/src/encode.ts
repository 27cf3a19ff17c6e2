// Options, as the `[key, value]` pairs of a create. A table of fields says which go where.
import { CHAIN_POINTS, Key, Kind, ShapeKind } from "../generated/wire.js";
import * as check from "./check.js";
import type { Thing } from "./thing.js";
import { adopt, Role, type Slot } from "./views.js";
import type { World } from "./world.js";

/** A create on its way to the engine. */
export interface Draft {
  readonly pairs: number[];
  readonly slots: Slot[];
  readonly world: World;
}

/** The key of a number; the two keys of a point; a group of options; or a way of its own. */
export type Field = Key | readonly [Key, Key] | Group | Encoder;
export type Encoder = (value: unknown, place: string, draft: Draft) => unknown;
export interface Group {
  readonly [name: string]: Field;
}

export function encode(field: Field, value: unknown, place: string, draft: Draft): void {
  if (typeof field === "function") field(value, place, draft);
  else if (typeof field === "number") draft.pairs.push(field, check.number(value, place));
  else if (Array.isArray(field))
    check.pair(value, place).forEach((part, axis) => draft.pairs.push(field[axis] as Key, part));
  else {
    const given = check.options(value, place, field);
    for (const [name, inner] of Object.entries(field as Group)) {
      if (given[name] !== undefined) encode(inner, given[name], `${place}.${name}`, draft);
    }
  }
}

/** A group in which `names` cannot be left out. */
export const needing =
  (group: Group, ...names: string[]): Encoder =>
  (value, place, draft) => {
    encode(group, value, place, draft);
    for (const name of names) {
      if ((value as Record<string, unknown>)[name] === undefined) check.fail(`${place}.${name} is missing`, TypeError);
    }
  };

export const flag =
  (key: Key): Encoder =>
  (value, _, { pairs }) =>
    pairs.push(key, value ? 1 : 0);

export const word =
  (key: Key, words: Record<string, number>): Encoder =>
  (value, place, { pairs }) =>
    pairs.push(key, check.word(words, value, place));

export const list =
  (limit: number, item: Field): Encoder =>
  (value, place, draft) =>
    check.list(value, place, limit).forEach((each, index) => encode(item, each, `${place}[${index}]`, draft));

export const view =
  (key: Key, role: Role): Encoder =>
  (value, place, { pairs, slots, world }) => {
    const slot = adopt(check.element(value, place), world.roots, role, place);
    slots.push(slot);
    pairs.push(key, slot.id);
  };

/** Another object of the same world. */
export const thing =
  (key: Key, kind: Kind, name: string): Encoder =>
  (value, place, { pairs, world }) => {
    const other = value as Thing | null;
    if (other?.world !== world || other.handle >> 28 !== (kind as number) || other.destroyed) {
      check.refuse(place, `a live ${name} of this world`, value);
    }
    pairs.push(key, other.handle);
  };

/** Each kind of shape, by the option that names it, with its number and all its options. */
export type Shapes = Record<string, readonly [ShapeKind, Group]>;

export const shape =
  (shapes: Shapes, common?: Group, key = Key.Shape): Encoder =>
  (value, place, draft) => {
    const names = Object.keys(shapes);
    const name =
      names.find((each) => each in Object(value)) ?? check.refuse(place, `{ ${names.join(" } or { ")} }`, value);
    const [kind, group] = shapes[name]!;
    draft.pairs.push(key, kind);
    encode(needing({ ...group, ...common }, name), value, place, draft);
  };

export const POSITION = [Key.X, Key.Y] as const;
export const POINT = [Key.PointX, Key.PointY] as const;
export const MATERIAL = { restitution: Key.Restitution, friction: Key.Friction, layer: Key.Layer, mask: Key.Mask };

/** The engine would take a negative size for none, and the body would hang in the air. */
const size =
  (field: Field): Encoder =>
  (value, place, draft) => {
    encode(field, value, place, draft);
    if ([value as number].flat().some((part) => part < 0)) check.refuse(place, "zero or more", value);
  };

const CIRCLE = { circle: size(Key.Radius) };
const BOX = { box: size([Key.HalfWidth, Key.HalfHeight]), corner: Key.Corner };

export const SHAPES: Shapes = { circle: [ShapeKind.Circle, CIRCLE], box: [ShapeKind.Box, BOX] };

export const GEOMETRIES: Shapes = {
  circle: [ShapeKind.Circle, { ...CIRCLE, at: POSITION }],
  box: [ShapeKind.Box, { ...BOX, at: POSITION }],
  chain: [ShapeKind.Chain, { chain: list(CHAIN_POINTS, POINT), radius: Key.Radius, closed: flag(Key.Closed) }],
  node: [ShapeKind.Node, { node: view(Key.Node, Role.Outline), pad: Key.Pad, corner: Key.Corner }],
};

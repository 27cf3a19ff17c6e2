// Encodes options as the `[key, value]` pairs of a create call. A table of fields maps options to keys.
import { CHAIN_POINTS, Key, Kind, ShapeKind } from "../generated/wire.js";
import * as check from "./check.js";
import type { PhysicsObject } from "./physics-object.js";
import { attachView, Role, type ViewRecord } from "./views.js";
import type { World } from "./world.js";

/** The arguments of a create call, while they are being encoded. */
export interface CreateRequest {
  readonly pairs: number[];
  readonly viewRecords: ViewRecord[];
  readonly world: World;
}

/** The key of a number; the two keys of a point; a group of options; or a custom encoder. */
export type Field = Key | readonly [Key, Key] | Group | Encoder;
export type Encoder = (value: unknown, path: string, request: CreateRequest) => unknown;
export interface Group {
  readonly [name: string]: Field;
}

export function encode(field: Field, value: unknown, path: string, request: CreateRequest): void {
  if (typeof field === "function") field(value, path, request);
  else if (typeof field === "number") request.pairs.push(field, check.number(value, path));
  else if (Array.isArray(field))
    check.pair(value, path).forEach((part, axis) => request.pairs.push(field[axis] as Key, part));
  else {
    const given = check.options(value, path, field);
    for (const [name, inner] of Object.entries(field as Group)) {
      if (given[name] !== undefined) encode(inner, given[name], `${path}.${name}`, request);
    }
  }
}

/** A group in which `names` cannot be left out. */
export const withRequired =
  (group: Group, ...names: string[]): Encoder =>
  (value, path, request) => {
    encode(group, value, path, request);
    for (const name of names) {
      if ((value as Record<string, unknown>)[name] === undefined) check.fail(`${path}.${name} is missing`, TypeError);
    }
  };

export const flag =
  (key: Key): Encoder =>
  (value, _, { pairs }) =>
    pairs.push(key, value ? 1 : 0);

export const word =
  (key: Key, words: Record<string, number>): Encoder =>
  (value, path, { pairs }) =>
    pairs.push(key, check.word(words, value, path));

export const list =
  (limit: number, item: Field): Encoder =>
  (value, path, request) =>
    check.list(value, path, limit).forEach((each, index) => encode(item, each, `${path}[${index}]`, request));

export const view =
  (key: Key, role: Role): Encoder =>
  (value, path, { pairs, viewRecords, world }) => {
    const record = attachView(check.element(value, path), world.roots, role, path);
    viewRecords.push(record);
    pairs.push(key, record.id);
  };

/** A reference to another object of the same world. */
export const reference =
  (key: Key, kind: Kind, name: string): Encoder =>
  (value, path, { pairs, world }) => {
    const other = value as PhysicsObject | null;
    if (other?.world !== world || other.handle >> 28 !== (kind as number) || other.destroyed) {
      check.refuse(path, `a live ${name} of this world`, value);
    }
    pairs.push(key, other.handle);
  };

/** Each kind of shape, by the option that names it, with its number and all its options. */
export type Shapes = Record<string, readonly [ShapeKind, Group]>;

export const shape =
  (shapes: Shapes, common?: Group, key = Key.Shape): Encoder =>
  (value, path, request) => {
    const names = Object.keys(shapes);
    const name =
      names.find((each) => each in Object(value)) ?? check.refuse(path, `{ ${names.join(" } or { ")} }`, value);
    const [kind, group] = shapes[name]!;
    request.pairs.push(key, kind);
    encode(withRequired({ ...group, ...common }, name), value, path, request);
  };

export const POSITION = [Key.X, Key.Y] as const;
export const POINT = [Key.PointX, Key.PointY] as const;
export const MATERIAL = { restitution: Key.Restitution, friction: Key.Friction, layer: Key.Layer, mask: Key.Mask };

/** The engine would take a negative size for none, and the body would hang in the air. */
const size =
  (field: Field): Encoder =>
  (value, path, request) => {
    encode(field, value, path, request);
    if ([value as number].flat().some((part) => part < 0)) check.refuse(path, "zero or more", value);
  };

const CIRCLE = { circle: size(Key.Radius) };
const BOX = { box: size([Key.HalfWidth, Key.HalfHeight]), corner: Key.Corner };

export const SHAPES: Shapes = { circle: [ShapeKind.Circle, CIRCLE], box: [ShapeKind.Box, BOX] };

export const GEOMETRIES: Shapes = {
  circle: [ShapeKind.Circle, { ...CIRCLE, at: POSITION }],
  box: [ShapeKind.Box, { ...BOX, at: POSITION }],
  chain: [ShapeKind.Chain, { chain: list(CHAIN_POINTS, POINT), radius: Key.Radius, closed: flag(Key.Closed) }],
  node: [ShapeKind.Node, { node: view(Key.Node, Role.Outline), pad: Key.Pad, corner: Key.Corner }],
  inside: [ShapeKind.Enclosure, { inside: view(Key.Node, Role.Outline), pad: Key.Pad }],
};

// The outlines that the solid solver adds.
import { Key, POLYGON_POINTS, ShapeKind } from "../../generated/wire.js";
import { refuse } from "../check.js";
import { encode, type Encoder, list, POINT, type Shapes } from "../encode.js";

const ends: Encoder = (value, place, request) => {
  if (!Array.isArray(value) || value.length !== 2) refuse(place, "an array of two points", value);
  encode(list(2, POINT), value, place, request);
};

export const ROUNDED: Shapes = {
  polygon: [ShapeKind.Polygon, { polygon: list(POLYGON_POINTS, POINT), radius: Key.Radius }],
  capsule: [ShapeKind.Capsule, { capsule: ends, radius: Key.Radius }],
};

// PocketJS's names for the API's types, so that its programs need only a new import.
import type { Anchor, Geometry, Jelly, Launch, Node, Point, Shape, View } from "./types.js";

export type NodeLike = Node;
export type Vec = Point;
export type ViewSpec = View;
export type ShapeSpec = Shape;
export type AnchorOptions = Anchor;
export type JellyOptions = Jelly;
export type GeometrySpec = Geometry;
export type LaunchOptions = Launch;

// What the overlay can show, and the colour of each.
import { Kind } from "./figures.js";

export interface Layer {
  readonly name: string;
  readonly colour: string;
  readonly kinds: readonly Kind[];
}

export const LAYERS: readonly Layer[] = [
  { name: "Awake", colour: "#ff5fa2", kinds: [Kind.Awake] },
  { name: "Resting", colour: "#4cc9f0", kinds: [Kind.Resting] },
  { name: "Colliders", colour: "#b9aedb", kinds: [Kind.Collider, Kind.Enclosure] },
  { name: "Homes", colour: "#5ee6a0", kinds: [Kind.Home] },
  { name: "Contacts", colour: "#ffd23f", kinds: [Kind.Contact] },
  { name: "Joints", colour: "#ff9447", kinds: [Kind.Joint] },
  { name: "Zones", colour: "#b583ff", kinds: [Kind.Zone] },
];

/** The layer of each kind of figure. */
export const LAYER_OF = new Map(LAYERS.flatMap((layer) => layer.kinds.map((kind) => [kind, layer])));

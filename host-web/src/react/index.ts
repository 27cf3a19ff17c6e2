"use client";

export { Body, type BodyProps, useBody, type UseBodyOptions } from "./body.js";
export { Letters, type LettersProps } from "./letters.js";
export { Presence, type PresenceProps } from "./presence.js";
export { Reorder, type ReorderProps } from "./reorder.js";
export { Collider, type ColliderProps, Zone, type ZoneProps } from "./static.js";
export { useWorld, World, type WorldProps } from "./world.js";

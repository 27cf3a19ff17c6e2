// Elements that do not move, and that bodies hit or enter.
import { createElement, type ElementType, forwardRef, useContext } from "react";
import type { Body } from "../index.js";
import type { ColliderOptions } from "../solid/types.js";
import { useAttachment } from "./attachment.js";
import { type ComponentAs, split } from "./props.js";
import { requireElement, useElement } from "./refs.js";
import { WorldContext } from "./world.js";

interface OutlineProps {
  /** Added to the element's box on every side, in px. */
  pad?: number;
  /** The radius of the corners, in px. */
  corner?: number;
}

export interface ColliderProps extends OutlineProps, Omit<ColliderOptions, "shape" | "angle"> {}

export interface ZoneProps extends OutlineProps {
  /** The layers that it watches. */
  mask?: number;
  /** A body's centre has come inside. */
  onEnter?: (body: Body) => void;
  onLeave?: (body: Body) => void;
}

const OUTLINE_PROPS = ["pad", "corner"] as const;
const COLLIDER_PROPS = ["friction", "layer", "mask", "oneWay", "owner", "restitution", "surfaceSpeed"] as const;

/** An element that bodies hit, such as a shelf. */
export const Collider = /* @__PURE__ */ forwardRef<unknown, ColliderProps & { as?: ElementType }>(function Collider(
  { as = "div", ...props },
  forwarded,
) {
  const [own, rest] = split<ColliderProps>(props, [...OUTLINE_PROPS, ...COLLIDER_PROPS]);
  const element = useElement(forwarded, as);
  useAttachment(useContext(WorldContext), {
    options: { ...own, element },
    start(world, { element: view, pad, corner, ...options }) {
      const shape = { node: requireElement(view, "Collider"), pad, corner };
      const collider = world.collider({ ...options, shape });
      return () => collider.destroy();
    },
  });
  return createElement(as, { ...rest, ref: element });
}) as ComponentAs<"div", ColliderProps>;

/** An element that reports the bodies that enter and leave it, such as a drop target. */
export const Zone = /* @__PURE__ */ forwardRef<unknown, ZoneProps & { as?: ElementType }>(function Zone(
  { as = "div", ...props },
  forwarded,
) {
  const [own, rest] = split<ZoneProps>(props, [...OUTLINE_PROPS, "mask", "onEnter", "onLeave"]);
  const element = useElement(forwarded, as);
  useAttachment(useContext(WorldContext), {
    options: { ...own, element },
    start(world, { element: view, pad, corner, mask, onEnter, onLeave }) {
      const zone = world.zone({ shape: { node: requireElement(view, "Zone"), pad, corner }, mask });
      if (onEnter) zone.onEnter(onEnter);
      if (onLeave) zone.onLeave(onLeave);
      return () => zone.destroy();
    },
  });
  return createElement(as, { ...rest, ref: element });
}) as ComponentAs<"div", ZoneProps>;

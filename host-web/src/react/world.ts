import {
  createContext,
  createElement,
  type ElementType,
  forwardRef,
  type ReactNode,
  type Ref,
  useContext,
  useState,
} from "react";
import { pair } from "../check.js";
import { createWorld, hasPhysics, type World as EngineWorld } from "../index.js";
import type { Point, Unsubscribe, WorldOptions } from "../types.js";
import { useAttachment, useCommitEffect } from "./attachment.js";
import { useElement, useSlot, useSlotRef } from "./refs.js";
import { type ComponentAs, type ElementRef, split, type WithRefs } from "./props.js";
import { Slot } from "./slot.js";

export interface WorldProps extends WithRefs<Omit<WorldOptions, "bounds">, "root" | "auxiliaryRoot"> {
  /** Walls that keep bodies inside an element. With `true`, it is the world's own element. */
  bounds?: boolean | WorldOptions["bounds"] | ElementRef;
  /** Makes the world. For stacks and joints, pass the one from `wobble-physics/solid`. */
  createWorld?(this: void, options?: WorldOptions): EngineWorld;
  /** Gets the engine's world. `ref` gets the element. */
  worldRef?: Ref<EngineWorld>;
  children?: ReactNode;
}

const WORLD_PROPS = [
  "auxiliaryRoot",
  "bounds",
  "createWorld",
  "gravity",
  "maxSpeed",
  "reducedMotion",
  "root",
  "seed",
  "substeps",
  "surfaces",
] as const;

const DEFAULT_GRAVITY: Point = [0, 980];

/** Fills a slot with a new world. If the engine cannot run here, the page stays as it is, with no motion. */
function openWorld(slot: Slot<EngineWorld>, options: WorldOptions = {}, create = createWorld): Unsubscribe | void {
  let world: EngineWorld;
  try {
    world = create({ reducedMotion: "user", ...options });
  } catch (error) {
    if (hasPhysics()) throw error;
    return console.error(error);
  }
  slot.set(world);
  return () => {
    slot.set(undefined);
    world.destroy();
  };
}

/** A world depends on nothing, so it is attached to a slot that is always full. */
const always = /* @__PURE__ */ new Slot<true>((slot) => slot.set(true));

/** The world of components that have no `<World>` above them. It exists while any of them does. */
const sharedWorld = /* @__PURE__ */ new Slot<EngineWorld>(openWorld);

export const WorldContext = /* @__PURE__ */ createContext(sharedWorld);

/** Owns a world for as long as the component is mounted. */
export function useOwnWorld({ gravity, bounds, ...options }: WorldProps): Slot<EngineWorld> {
  const [slot] = useState(() => new Slot<EngineWorld>());
  useAttachment(always, {
    options: { ...options, bounds: bounds || undefined },
    start: (_, { createWorld: create, ...given }) => openWorld(slot, { gravity, ...(given as WorldOptions) }, create),
  });
  useAttachment(slot, {
    options: { to: gravity ?? DEFAULT_GRAVITY },
    start: (world, { to }) => world.setGravity(...pair(to, "world.gravity")),
  });
  return slot;
}

/**
 * A space that the bodies inside it share. It renders only its children, unless it is given `as`,
 * `bounds={true}` or a prop such as `className`. It then renders an element, which is its `root`.
 */
export const World = /* @__PURE__ */ forwardRef<unknown, WorldProps & { as?: ElementType }>(function World(
  { as, children, worldRef, ...props },
  forwarded,
) {
  const [own, rest] = split<WorldProps>(props, WORLD_PROPS);
  const hasElement = !!(as || forwarded || own.bounds === true || Object.keys(rest).length);
  const tag = hasElement && (as ?? "div");
  const element = useElement(forwarded, tag);
  const bounds = own.bounds === true ? element : own.bounds;
  const slot = useOwnWorld({ ...own, bounds, root: own.root ?? (tag ? element : undefined) });
  useSlotRef(slot, worldRef);
  const content = tag ? createElement(tag, { ...rest, ref: element }, children) : children;
  return createElement(WorldContext.Provider, { value: slot }, content);
}) as ComponentAs<"div", WorldProps>;

const undrawn = new Set<EngineWorld>();

/** Measures after each commit. One that comes after a frame's drawing would show the new layout for that frame. */
export function useRedraw(slot: Slot<EngineWorld>): void {
  useCommitEffect(() => {
    const world = slot.get();
    if (!world || undrawn.has(world)) return;
    undrawn.add(world);
    queueMicrotask(() => {
      undrawn.delete(world);
      world.redraw();
    });
  });
}

/** The world of the nearest `<World>`. It is `undefined` on a server, and in the first render. */
export function useWorld(): EngineWorld | undefined {
  return useSlot(useContext(WorldContext));
}

import { createElement, type ElementType, forwardRef, type Ref, useContext, useRef, useState } from "react";
import { pair } from "../check.js";
import type { Body as EngineBody, World } from "../index.js";
import type { Point, Unsubscribe } from "../types.js";
import { stopUnmounted, useAttachment } from "./attachment.js";
import {
  bodyOptions,
  dragOptions,
  type EventProps,
  GESTURE_PROPS,
  type GestureProps,
  PHYSICS_PROPS,
  type PhysicsProps,
} from "./body-props.js";
import { requireElement, useElement, useSlot, useSlotRef } from "./refs.js";
import { PresenceContext, withoutPresence } from "./presence.js";
import { type ComponentAs, type ElementRef, isSame, split } from "./props.js";
import { Slot } from "./slot.js";
import { useRedraw, WorldContext } from "./world.js";

export interface UseBodyOptions extends PhysicsProps, GestureProps, EventProps {
  /** It glides to this offset from its home, whenever the value changes. */
  offset?: Point;
}

export interface BodyProps extends UseBodyOptions {
  /** Gets the engine's body, for commands such as `impulse`. `ref` gets the element. */
  bodyRef?: Ref<EngineBody>;
}

const BODY_PROPS = ["offset", "onHit", "onLand", "onRest"] as const;
/** The least speed that reaches `onHit` if the body has no `hitSpeed`, in px/s. */
const HIT_SPEED = 60;

/** What a body leaves to the one that replaces it. `start` is the position and the angle that it was given. */
interface Legacy {
  readonly world: World;
  readonly view: Element;
  readonly start: string;
  readonly handOver: ReturnType<EngineBody["handOver"]>;
}

function useBodySlot(element: ElementRef, props: UseBodyOptions, component?: string): Slot<EngineBody> {
  const { onRest, onLand, onHit, offset } = props;
  const [physics] = split<PhysicsProps>(props, PHYSICS_PROPS);
  const world = useContext(WorldContext);
  const presence = useContext(PresenceContext);
  const [slot] = useState(() => new Slot<EngineBody>());
  const legacy = useRef<Legacy>(undefined);
  const isBusy = (): boolean => slot.get()?.mode === "grabbed";

  const updateBody = useAttachment(world, {
    options: { ...physics, hitSpeed: physics.hitSpeed ?? (onHit && HIT_SPEED), element },
    isBusy,
    start(parent, { element: view, ...options }) {
      if (!view && !component) return;
      stopUnmounted();
      const body = parent.body(bodyOptions(requireElement(view, component!), options));
      const start = String([options.position, options.angle]);
      const last = legacy.current;
      if (last?.world === parent && last.view === view && last.start === start) last.handOver?.(body);
      const leave = presence?.add(body, view);
      slot.set(body);
      return () => {
        legacy.current = { world: parent, view, start, handOver: body.handOver() };
        slot.set(undefined);
        leave?.();
        body.destroy();
      };
    },
  });

  const updateDrag = useAttachment(slot, {
    options: dragOptions(props),
    takesOver: true,
    isBusy,
    start: (body, options) =>
      body.draggable({
        ...options,
        onRelease(...args) {
          options.onRelease?.(...args);
          // Options that changed during the drag have waited for this.
          for (const update of [updateBody, updateDrag, updateOffset]) queueMicrotask(update);
        },
      }),
  });

  const hasHadOffset = useRef(false);
  const updateOffset = useAttachment(slot, {
    // The end of `draggable` sends a body home.
    options: { offset, isDraggable: !!props.draggable },
    isBusy,
    start(body, options) {
      hasHadOffset.current ||= !!options.offset;
      const to = pair(options.offset ?? [0, 0], "body.offset");
      if (hasHadOffset.current && !isSame(to, body.target)) body.glideTo(...to);
    },
  });

  useAttachment(slot, {
    options: { onRest, onLand, onHit },
    start(body, handlers) {
      const stops: (Unsubscribe | undefined)[] = [
        handlers.onRest && body.onRest(handlers.onRest),
        handlers.onLand && body.onLand(handlers.onLand),
        handlers.onHit && body.onHit(handlers.onHit),
      ];
      return () => stops.forEach((stop) => stop?.());
    },
  });

  useRedraw(world);
  return slot;
}

/**
 * Makes the element of `ref` a body, with the options that `<Body>` takes as props. Returns the body, which
 * is `undefined` on a server, and in the first render.
 */
export function useBody(ref: ElementRef, options: UseBodyOptions = {}): EngineBody | undefined {
  return useSlot(useBodySlot(ref, options));
}

/** An element that springs to its place in the layout, and can be dragged, dropped and hit. */
export const Body = /* @__PURE__ */ forwardRef<unknown, BodyProps & { as?: ElementType }>(function Body(
  { as = "div", bodyRef, ...props },
  forwarded,
) {
  const [own, rest] = split<UseBodyOptions>(props, [...PHYSICS_PROPS, ...GESTURE_PROPS, ...BODY_PROPS]);
  const element = useElement(forwarded, as);
  const slot = useBodySlot(element, own, "Body");
  useSlotRef(slot, bodyRef);
  return withoutPresence(createElement(as, { ...rest, ref: element }));
}) as ComponentAs<"div", BodyProps>;

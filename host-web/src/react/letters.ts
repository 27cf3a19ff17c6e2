import { createElement, type ElementType, forwardRef, type ReactNode, useContext } from "react";
import type { Body, DragOptions, World } from "../index.js";
import { letters, restoreText } from "../text/index.js";
import type { Unsubscribe } from "../types.js";
import { useAttachment } from "./attachment.js";
import {
  bodyOptions,
  dragOptions,
  GESTURE_PROPS,
  type GestureProps,
  PHYSICS_PROPS,
  type PhysicsProps,
} from "./body-props.js";
import { PresenceContext, withoutPresence } from "./presence.js";
import { type ComponentAs, split } from "./props.js";
import { requireElement, useElement } from "./refs.js";
import { useRedraw, WorldContext } from "./world.js";

export interface LettersProps extends PhysicsProps, GestureProps {
  /** The text, in place of children. */
  text?: string;
  /** How fast a letter jumps when a pointer comes over it, in px/s. Default 260. With 0 or `false`, it stays. */
  hop?: number | false;
  children?: ReactNode;
}

const DEFAULTS: PhysicsProps = { spring: { stiffness: 220, damping: 10 }, jelly: true };
const HOP_SPEED = 260;
/** How much a hop stretches a letter, and how fast it turns it, in degrees a second. */
const HOP_STRETCH = 6;
const HOP_SPIN = 120;

function createLetter(world: World, letter: HTMLElement, physics: PhysicsProps, hop: number, drag?: DragOptions): Body {
  const body = world.body(bodyOptions(letter, { ...DEFAULTS, ...physics }));
  if (hop) letter.onpointerenter = () => body.hop(hop, HOP_STRETCH, HOP_SPIN);
  if (drag) body.draggable(drag);
  return body;
}

/** Keeps `start` running for each letter of `element`, whichever component changes its text. */
function eachLetter(element: HTMLElement, start: (letter: HTMLElement) => Unsubscribe): Unsubscribe {
  const stops = new Map<HTMLElement, Unsubscribe>();
  const observer = new MutationObserver(update);

  function update(): void {
    const current = new Set(letters(element));
    observer.takeRecords();
    for (const [letter, stop] of stops) if (!current.has(letter) && stops.delete(letter)) stop();
    for (const letter of current) if (!stops.has(letter)) stops.set(letter, start(letter));
  }

  function stopAll(): void {
    observer.disconnect();
    for (const stop of stops.values()) stop();
    restoreText(element);
  }

  try {
    update();
  } catch (error) {
    stopAll();
    throw error;
  }
  observer.observe(element, { subtree: true, childList: true, characterData: true });
  return stopAll;
}

/** Text whose every letter is a body. A server renders it as plain text. */
export const Letters = /* @__PURE__ */ forwardRef<unknown, LettersProps & { as?: ElementType }>(function Letters(
  { as = "span", text, children, hop = HOP_SPEED, ...props },
  forwarded,
) {
  const [physics, others] = split<PhysicsProps>(props, PHYSICS_PROPS);
  const [gestures, rest] = split<GestureProps>(others, GESTURE_PROPS);
  const element = useElement(forwarded, as);
  const world = useContext(WorldContext);
  const presence = useContext(PresenceContext);
  useAttachment(world, {
    options: { element, physics, hop, drag: dragOptions(gestures) },
    start: (parent, options) =>
      eachLetter(requireElement(options.element, "Letters"), (letter) => {
        const body = createLetter(parent, letter, options.physics, options.hop || 0, options.drag);
        const leave = presence?.add(body, letter);
        return () => {
          leave?.();
          body.destroy();
        };
      }),
  });
  useRedraw(world);
  return withoutPresence(createElement(as, { ...rest, ref: element }, text ?? children));
}) as ComponentAs<"span", LettersProps>;

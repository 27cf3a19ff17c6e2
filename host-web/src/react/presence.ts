import {
  Children,
  createContext,
  createElement,
  isValidElement,
  type ReactElement,
  type ReactNode,
  useCallback,
  useRef,
  useState,
} from "react";
import type { Body } from "../index.js";
import type { Transition, Unsubscribe } from "../types.js";
import { useCommitEffect } from "./attachment.js";

export interface PresenceProps extends Transition {
  /** Whether the children of the first render enter too. Default false, so that a page starts complete. */
  initial?: boolean;
  /** One or more children have left, and have been unmounted. */
  onExit?: () => void;
  children?: ReactNode;
}

/** The bodies in one child of a `<Presence>`, which enter and leave together. */
class Group {
  transition: Transition;
  readonly #enters: boolean;
  readonly #bodies = new Map<Body, HTMLElement>();
  /** A body that is made again for the same element does not enter again. */
  readonly #seen = new WeakSet<Element>();
  #isLeaving = false;

  constructor(enters: boolean, transition: Transition) {
    this.#enters = enters;
    this.transition = transition;
  }

  add(body: Body, element: HTMLElement): Unsubscribe {
    this.#bodies.set(body, element);
    if (this.#isLeaving) void body.hide(this.transition);
    else if (this.#enters && !this.#seen.has(element)) void body.show(this.transition);
    this.#seen.add(element);
    return () => this.#bodies.delete(body);
  }

  /** Hides its bodies, which can then be neither clicked nor focused. */
  leave(): Promise<unknown>[] {
    this.#isLeaving = true;
    for (const element of this.#bodies.values()) element.toggleAttribute("inert", true);
    return [...this.#bodies.keys()].map((body) => body.hide(this.transition));
  }

  stay(): void {
    if (!this.#isLeaving) return;
    this.#isLeaving = false;
    for (const [body, element] of this.#bodies) {
      element.removeAttribute("inert");
      void body.show(this.transition);
    }
  }
}

export const PresenceContext = /* @__PURE__ */ createContext<Group | undefined>(undefined);

/** What is inside a body enters and leaves with it, and so needs no transition of its own. */
export const withoutPresence = (children: ReactNode): ReactElement =>
  createElement(PresenceContext.Provider, { value: undefined }, children);

interface Child {
  readonly key: string;
  readonly node: ReactNode;
  readonly isPresent: boolean;
}

const NONE: ReadonlySet<string> = new Set();

interface ItemProps {
  child: Child;
  enters: boolean;
  transition: Transition;
  onGone: (key: string) => void;
}

function Item({ child: { key, node, isPresent }, enters, transition, onGone }: ItemProps): ReactNode {
  const [group] = useState(() => new Group(enters, transition));
  useCommitEffect(() => {
    group.transition = transition;
  });
  useCommitEffect(() => {
    if (isPresent) return group.stay();
    const hidden = group.leave();
    if (!hidden.length) return onGone(key);
    let isWanted = true;
    void Promise.all(hidden).then(() => isWanted && onGone(key));
    return () => void (isWanted = false);
  }, [group, isPresent, key, onGone]);
  return createElement(PresenceContext.Provider, { value: group }, node);
}

/** The present children, with each one that is leaving still after the one that it followed. */
function merge(before: readonly Child[], children: ReactNode): Child[] {
  const present = Children.toArray(children).map((node, index) => ({
    key: isValidElement(node) ? node.key! : `${index}`,
    node,
    isPresent: true,
  }));
  const followers = new Map(present.map(({ key }) => [key, [] as Child[]]));
  const first: Child[] = [];
  let leaving = first;
  for (const child of before) {
    const own = followers.get(child.key);
    if (own) leaving = own;
    else leaving.push({ ...child, isPresent: false });
  }
  return [...first, ...present.flatMap((child) => [child, ...followers.get(child.key)!])];
}

/**
 * Grows and fades in the bodies of a child that is added. A child that is removed stays mounted until its
 * bodies have shrunk and faded out. Children are told apart by their keys.
 */
export function Presence({ children, initial, onExit, scale = 0.6, opacity, spring }: PresenceProps): ReactNode {
  const committed = useRef<Child[]>(undefined);
  /** The keys of children that have finished leaving. */
  const [gone, setGone] = useState<ReadonlySet<string>>(NONE);
  const shown = merge(committed.current ?? [], children).filter(({ key, isPresent }) => isPresent || !gone.has(key));
  useCommitEffect(() => {
    committed.current = shown;
    if (!gone.size) return;
    setGone((keys) => (keys === gone ? NONE : new Set([...keys].filter((key) => !gone.has(key)))));
    onExit?.();
  });
  const onGone = useCallback((key: string) => setGone((keys) => new Set(keys).add(key)), []);
  const enters = !!(initial || committed.current);
  const transition = { scale, opacity, spring };
  return shown.map((child) => createElement(Item, { key: child.key, child, enters, transition, onGone }));
}

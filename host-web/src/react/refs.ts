// How a component hands its element, and its object in the engine, to the caller.
import { type ForwardedRef, type Ref, type RefObject, useImperativeHandle, useRef, useSyncExternalStore } from "react";
import { fail } from "../check.js";
import { useCommitEffect } from "./attachment.js";
import type { Slot } from "./slot.js";

/** A ref for a component's element, which the caller's own ref follows. */
export function useElement(forwarded: ForwardedRef<unknown>, tag: unknown): RefObject<HTMLElement | null> {
  const element = useRef<HTMLElement>(null);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- Another tag is another element.
  useImperativeHandle(forwarded, () => element.current, [tag]);
  return element;
}

export function requireElement(element: unknown, component: string): HTMLElement {
  if (!element) fail(`the "as" of <${component}> must pass its ref on to an element`, TypeError);
  return element as HTMLElement;
}

/** Renders again when what a slot holds changes. On a server it holds nothing. */
export function useSlot<T>(slot: Slot<T>): T | undefined {
  return useSyncExternalStore(slot.subscribe, slot.get, () => undefined);
}

/** Keeps `ref` at what a slot holds, with no render. */
export function useSlotRef<T>(slot: Slot<T>, ref: Ref<T> | undefined): void {
  useCommitEffect(() => {
    if (!ref) return;
    let cleanUp: unknown;
    const assign = (value: T | null): void => {
      const previous = cleanUp;
      cleanUp = undefined;
      if (typeof previous === "function") Reflect.apply(previous, undefined, []);
      if (typeof ref !== "function") ref.current = value;
      else if (value || typeof previous !== "function") cleanUp = ref(value);
    };
    const follow = (): void => assign(slot.get() ?? null);
    if (slot.get()) follow();
    const unsubscribe = slot.subscribe(follow);
    return () => {
      unsubscribe();
      assign(null);
    };
  }, [slot, ref]);
}

// The one effect that every component uses to make something in the engine, and to destroy it.
import { useEffect, useLayoutEffect, useState } from "react";
import type { Unsubscribe } from "../types.js";
import { hasEmptyRef, isSame, snapshot } from "./props.js";
import type { Slot } from "./slot.js";

/** React 18 warns of a layout effect on a server. */
export const useCommitEffect = typeof document === "undefined" ? useEffect : useLayoutEffect;

/** Options as `start` gets them: a ref has become its element. */
type Resolved<Options> = { [Name in keyof Options]: Exclude<Options[Name], { readonly current: unknown } | null> };

interface Recipe<Parent, Options> {
  /** Compared by value. With none, nothing is started. */
  options: Options | undefined;
  start: (parent: Parent, options: Resolved<Options>) => Unsubscribe | void;
  /** While this is true, changed options wait for another `update`. */
  isBusy?: () => boolean;
  /** Whether `start` takes over from its last run, which must then not be stopped first. */
  takesOver?: boolean;
}

/** Those whose effects React has cleaned up, and may be about to run again. */
const unmounted = new Set<{ stop(): void }>();

/** Runs after each commit, and sooner if a new body needs the element of one that has gone. */
export function stopUnmounted(): void {
  for (const attachment of unmounted) attachment.stop();
}

class Attachment<Parent, Options> {
  recipe: Recipe<Parent, Options> | undefined;
  readonly #throw: (error: unknown) => void;
  #slot: Slot<Parent> | undefined;
  #unsubscribe: Unsubscribe | undefined;
  #running: { parent: Parent; options: unknown; stop: Unsubscribe | void } | undefined;

  constructor(onError: (error: unknown) => void) {
    this.#throw = onError;
  }

  mount(slot: Slot<Parent>): void {
    unmounted.delete(this);
    if (slot === this.#slot) return;
    this.stop();
    this.#slot = slot;
    this.#unsubscribe = slot.subscribe(this.update);
  }

  /** StrictMode and fast refresh mount an effect again at once, which must not end a drag or a glide. */
  unmount(): void {
    if (!unmounted.size) queueMicrotask(stopUnmounted);
    unmounted.add(this);
  }

  stop(): void {
    unmounted.delete(this);
    this.#end();
    this.#unsubscribe?.();
    this.#slot = this.#unsubscribe = undefined;
  }

  readonly update = (): void => {
    // An ancestor's ref is set after this component's effects, but before the browser paints.
    if (this.#slot?.get() && hasEmptyRef(this.recipe?.options)) queueMicrotask(() => this.#restart());
    else this.#restart();
  };

  #restart(): void {
    const parent = this.#slot?.get();
    const { start, isBusy, takesOver, options: given } = this.recipe!;
    const options = snapshot(given, () => this.recipe!.options);
    const running = this.#running;
    const isChange = !!running && running.parent === parent && !!options;
    if (isChange && (isSame(running.options, options) || isBusy?.() || unmounted.has(this))) return;
    if (!(isChange && takesOver)) this.#end();
    if (!parent || !options || unmounted.has(this)) return;
    try {
      this.#running = { parent, options, stop: start(parent, options as Resolved<Options>) };
    } catch (error) {
      this.#throw(error);
    }
  }

  #end(): void {
    const running = this.#running;
    this.#running = undefined;
    running?.stop?.();
  }
}

/**
 * Runs `start` while `slot` holds something, and again when the options' values change. An error goes
 * to the component's error boundary. Returns what checks the options again.
 */
export function useAttachment<Parent, Options extends object>(
  slot: Slot<Parent>,
  recipe: Recipe<Parent, Options>,
): () => void {
  const [failure, setFailure] = useState<{ error: unknown }>();
  const [attachment] = useState(() => new Attachment<Parent, Options>((error) => setFailure({ error })));
  useCommitEffect(() => {
    attachment.mount(slot);
    return () => attachment.unmount();
  }, [attachment, slot]);
  useCommitEffect(() => {
    attachment.recipe = recipe;
    attachment.update();
  });
  if (failure) throw failure.error;
  return attachment.update;
}

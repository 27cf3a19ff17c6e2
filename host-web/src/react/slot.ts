import type { Unsubscribe } from "../types.js";

/**
 * Holds a world or a body, which may come and go.
 *
 * A context passes the slot, and not what it holds. A context that changed would render every body
 * again, and would make React discard the server's HTML of a Suspense boundary that is still loading.
 */
export class Slot<T> {
  #value: T | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #fill: ((slot: Slot<T>) => Unsubscribe | void) | undefined;
  #empty: Unsubscribe | void = undefined;

  /** `fill` runs when the first listener comes, and what it returns runs when the last one goes. */
  constructor(fill?: (slot: Slot<T>) => Unsubscribe | void) {
    this.#fill = fill;
  }

  readonly get = (): T | undefined => this.#value;

  set(value: T | undefined): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }

  readonly subscribe = (listener: () => void): Unsubscribe => {
    if (!this.#listeners.size) this.#empty = this.#fill?.(this);
    this.#listeners.add(listener);
    return () => {
      if (this.#listeners.delete(listener) && !this.#listeners.size) this.#empty?.();
    };
  };
}

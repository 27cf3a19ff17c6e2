// Notices code that runs with no frame, timer or input behind it, and says what kind it is where that can be known.
import { patch, type Undo } from "../inspector/index.js";
import type { Log } from "./log.js";

/** What a task is `by` if it reads an observer's entry. */
export const OBSERVER = "observer";
export const BODY_READERS = ["json", "text", "blob", "arrayBuffer"] as const;

/** What each promise of a request will make a task `by`. The number tells responses apart, in whatever order they come. */
export const responseNames = new WeakMap<Promise<unknown>, string>();

/** Entries are watched and not observers, because an observer may be older than the recording. */
function watchEntries(log: Log, prototype: object): Undo[] {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, descriptor]) => {
    if (!("get" in descriptor)) return [];
    function get(this: unknown): unknown {
      log.cause(OBSERVER);
      return descriptor.get!.call(this);
    }
    Object.defineProperty(prototype, name, { ...descriptor, get });
    return () => void Object.defineProperty(prototype, name, descriptor);
  });
}

function watchResponses(log: Log): Undo[] {
  let count = 0;
  let isActive = true;
  const watched = <T>(promise: Promise<T>): Promise<T> => {
    const name = `response ${++count}`;
    responseNames.set(promise, name);
    return promise.finally(() => isActive && log.cause(name));
  };
  return [
    () => (isActive = false),
    patch(
      window as Window,
      "fetch",
      (fetch) =>
        (...args) =>
          watched(fetch(...args)),
    ),
    ...BODY_READERS.map((name) =>
      patch(
        Response.prototype,
        name as "json",
        (read) =>
          function (this: Response) {
            return watched(read.call(this));
          },
      ),
    ),
  ];
}

export function watchTasks(log: Log): Undo[] {
  // A change to the DOM shows that some code has run. Styles are left out, because they change in every frame.
  const mutations = new MutationObserver(() => log.cause());
  mutations.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] });
  const entries = [globalThis.IntersectionObserverEntry, globalThis.ResizeObserverEntry].filter(Boolean);
  return [
    () => mutations.disconnect(),
    ...entries.flatMap(({ prototype }) => watchEntries(log, prototype)),
    ...watchResponses(log),
  ];
}

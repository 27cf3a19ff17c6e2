// Callbacks that a browser runs when it likes: observers', messages', idle time's and responses'. A replay holds each
// one back until the place on the tape where it ran.
import { patch } from "../../inspector/index.js";
import { BODY_READERS, OBSERVER, responseNames } from "../../tape/tasks.js";
import { runGuarded } from "./real-time.js";

interface HeldTask {
  /** Its kind, as a tape's task has it. */
  readonly by?: string;
  readonly run: () => void;
}

export class HeldTasks {
  /** How many requests have not been answered. */
  requests = 0;
  readonly #queue: HeldTask[] = [];

  constructor() {
    this.#holdObservers("IntersectionObserver");
    this.#holdObservers("ResizeObserver");
    this.#holdMessages();
    this.#holdIdleCallbacks();
    const hold = this.#hold.bind(this);
    patch(
      window as Window,
      "fetch",
      (fetch) =>
        (...args) =>
          hold(fetch(...args)),
    );
    for (const name of BODY_READERS) {
      patch(
        Response.prototype,
        name as "json",
        (read) =>
          function (this: Response) {
            return hold(read.call(this));
          },
      );
    }
  }

  /** Runs the oldest task that `matches`. Returns whether there was one. */
  runNext(matches: (by: string | undefined) => boolean): boolean {
    const index = this.#queue.findIndex(({ by }) => matches(by));
    if (index >= 0) runGuarded(this.#queue.splice(index, 1)[0]!.run);
    return index >= 0;
  }

  #hold<T>(promise: Promise<T>): Promise<T> {
    this.requests++;
    const held = new Promise<T>((resolve) => {
      const hold = (): void => {
        this.requests--;
        this.#queue.push({ by: responseNames.get(held), run: () => resolve(promise) });
      };
      promise.then(hold, hold);
    });
    return held;
  }

  #holdObservers(name: "IntersectionObserver" | "ResizeObserver"): void {
    const queue = this.#queue;
    const Observer = window[name] as typeof IntersectionObserver;
    (window[name] as typeof IntersectionObserver) = class extends Observer {
      /** What was reported before a `disconnect` is dropped, as a browser would drop it. */
      #connection = {};

      constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
        super((entries) => {
          const connection = this.#connection;
          queue.push({
            by: OBSERVER,
            run: () => connection === this.#connection && callback.call(this, entries, this),
          });
        }, options);
      }

      override disconnect(): void {
        this.#connection = {};
        super.disconnect();
      }
    };
  }

  /** React schedules its work with a channel whose two ends are both in the page. */
  #holdMessages(): void {
    const holdMessages = (from: MessagePort, to: MessagePort): void => {
      patch(from, "postMessage", (post) => (data: unknown, transfer?: unknown) => {
        if (!to.onmessage || transfer) return post.call(from, data, transfer as StructuredSerializeOptions);
        const event = new MessageEvent("message", { data: structuredClone(data) });
        this.#queue.push({ by: "message", run: () => to.dispatchEvent(event) });
      });
    };
    window.MessageChannel = class extends MessageChannel {
      constructor() {
        super();
        holdMessages(this.port1, this.port2);
        holdMessages(this.port2, this.port1);
      }
    };
  }

  #holdIdleCallbacks(): void {
    if (!("requestIdleCallback" in window)) return;
    const pending = new Set<number>();
    let lastId = 0;
    window.cancelIdleCallback = (id) => void pending.delete(id);
    window.requestIdleCallback = (callback) => {
      const id = ++lastId;
      pending.add(id);
      this.#queue.push({ run: () => pending.delete(id) && callback({ didTimeout: true, timeRemaining: () => 0 }) });
      return id;
    };
  }
}

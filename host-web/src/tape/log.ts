// The lines of a recording, and which cause the running code has.
import { type Cause, FORMAT_VERSION, INPUT, type Line } from "./format.js";

/** A cause lasts through its promises' callbacks, up to this many deep. Nothing says when the last has run. */
const MICROTASK_DEPTH = 32;

const currentEvent = (): Event | undefined => (globalThis as { event?: Event }).event;

export class Log {
  readonly lines: Line[] = [];
  /** The state hash after each tick. */
  readonly hashes: string[] = [];
  /** How many tasks have been noticed. */
  tasks = 0;
  onLine: ((line: Line) => void) | undefined;
  /** Offers an event whose listeners have had an effect before the recorder's own has run. */
  onEarlyEvent: ((event: Event) => void) | undefined;
  #cause: Cause | undefined;
  #event: Event | undefined;
  #microtasksLeft = 0;

  constructor(readonly time: () => number) {}

  /** Whether the running code has a cause already. */
  get isBusy(): boolean {
    const event = this.#event;
    if (this.#microtasksLeft > 0 || !event) return this.#microtasksLeft > 0;
    // Chromium leaves the phase set on the window's own events, and a listener in a shadow root sees no current event.
    return event.target instanceof Node ? !!event.eventPhase : event === currentEvent();
  }

  /** The cause of the running code. Asking for it is an effect, so code that has none becomes a task. */
  cause(by?: string): Cause {
    const event = currentEvent();
    if (!this.isBusy && event) this.onEarlyEvent?.(event);
    if (!this.isBusy) {
      this.tasks++;
      this.begin({ type: "task", t: this.time(), by: by ?? event?.type });
    }
    return this.#cause!;
  }

  /** Adds a cause for the code that runs next, or for the listeners of an event that is being dispatched. */
  begin(cause: Cause, event?: Event): void {
    this.add(cause);
    this.#cause = cause;
    this.#event = event;
    if (event) return;
    if (!this.#microtasksLeft) queueMicrotask(this.#countDown);
    this.#microtasksLeft = MICROTASK_DEPTH;
  }

  /** Counts an event's listeners as part of the last cause. */
  extend(event: Event): void {
    this.#event = event;
  }

  /** Adds a line that the running code has brought about. */
  addEffect(line: Line): void {
    this.cause();
    this.add(line);
  }

  add(line: Line): void {
    this.lines.push(line);
    this.onLine?.(line);
  }

  readonly #countDown = (): void => {
    if (--this.#microtasksLeft) queueMicrotask(this.#countDown);
  };

  tapeText(revision: number, headerWords: string): string {
    const isEngine = (line: Line): boolean => typeof line === "string" && line.startsWith("engine ");
    const lines = this.lines.filter(isEngine).length > 1 ? this.lines : this.lines.filter((line) => !isEngine(line));
    const text = [`wobble-recording ${FORMAT_VERSION} core=${revision} ${headerWords}`];
    let ticks = 0;
    for (const line of lines) {
      ticks = line === "tick" ? ticks + 1 : 0;
      if (ticks > 1) text.pop();
      if (ticks) text.push(`tick ${ticks}`);
      else text.push(typeof line === "string" ? line : INPUT + JSON.stringify(line));
    }
    text.push(`end ${this.hashes.length}\n`);
    return text.join("\n");
  }

  hashesText(revision: number): string {
    const lines = this.hashes.map((hash, tick) => `${tick} ${hash} ${"0".repeat(16)}\n`);
    return `wobble-hashes v1 core=${revision} revision=${FORMAT_VERSION} app=recording\n${lines.join("")}`;
  }
}

// The page's clock in a replay. Timers and frames wait here until the player runs them.
import { patch } from "../../inspector/index.js";
import { type Callback, deriveDate, seededRandom } from "../../tape/time.js";
import { runGuarded } from "./real-time.js";

/** After this many readings of a clock that stands still, it creeps on, so that a busy wait ends. */
const STILL_READINGS = 1000;
const CREEP = 0.1;
/** Browsers give a repeating timer at least this delay, in ms. */
const SHORTEST_INTERVAL = 4;

export interface PendingTimer {
  readonly id: number;
  readonly callback: Callback;
  readonly args: never[];
  readonly delay: number;
  readonly repeats: boolean;
  due: number;
}

export interface PendingFrame {
  readonly id: number;
  readonly callback: Callback;
  readonly requestedAt: number;
}

export class Scheduler {
  /** The latest time that the page has been told. A tape's steps may have earlier ones. */
  now = 0;
  /** The time of the step that is running. */
  stepTime = 0;
  readonly #timers = new Map<number, PendingTimer>();
  readonly #frames = new Map<number, PendingFrame>();
  #lastId = 0;
  /** The readings that the step's code got when it was recorded, last first. */
  #readings: number[] = [];
  #stillReadings = 0;

  /** `epoch` is the date at which the page's clock was 0. */
  constructor(public epoch: number) {
    const addTimer =
      (repeats: boolean) =>
      (handler: TimerHandler, given?: number, ...args: unknown[]) => {
        const [id, delay] = [++this.#lastId, Math.max(Number(given) || 0, 0)];
        const callback = typeof handler === "string" ? (): unknown => window.eval(handler) : (handler as Callback);
        this.#timers.set(id, { id, callback, args: args as never[], delay, repeats, due: this.now + delay });
        return id;
      };
    const clearTimer = (id: number): void => void this.#timers.delete(id);
    Object.assign(window, {
      setTimeout: addTimer(false),
      setInterval: addTimer(true),
      clearTimeout: clearTimer,
      clearInterval: clearTimer,
      requestAnimationFrame: (callback: Callback) => {
        const id = ++this.#lastId;
        this.#frames.set(id, { id, callback, requestedAt: this.now });
        return id;
      },
      cancelAnimationFrame: (id: number) => void this.#frames.delete(id),
    });
    patch(performance, "now", () => () => this.#read());
    deriveDate(() => this.epoch);
    Math.random = seededRandom(0);
  }

  /** The earliest first. */
  get timers(): PendingTimer[] {
    return [...this.#timers.values()].sort((a, b) => a.due - b.due);
  }

  get frames(): PendingFrame[] {
    return [...this.#frames.values()];
  }

  /** Moves to the time of a step, whose code will get these readings from the clock. */
  moveTo(time: number, readings: readonly number[] = []): void {
    this.stepTime = time;
    this.now = Math.max(this.now, time);
    this.#stillReadings = 0;
    this.#readings = [...readings].reverse();
  }

  /** Sets the clock, and leaves each timer as long to wait as it had. */
  jumpTo(time: number): void {
    for (const timer of this.#timers.values()) timer.due += time - this.now;
    this.now = this.stepTime = time;
  }

  fire(timer: PendingTimer): void {
    if (timer.repeats) timer.due = this.now + Math.max(timer.delay, SHORTEST_INTERVAL);
    else this.#timers.delete(timer.id);
    runGuarded(() => timer.callback.apply(window, timer.args));
  }

  /** An earlier callback of the same frame may have cancelled it. */
  runFrame({ id, callback }: PendingFrame): void {
    if (this.#frames.delete(id)) runGuarded(() => (callback as FrameRequestCallback)(this.stepTime));
  }

  #read(): number {
    const reading = this.#readings.pop();
    if (reading === undefined) return ++this.#stillReadings > STILL_READINGS ? (this.now += CREEP) : this.now;
    if (reading < -1) this.#readings.push(reading + 1);
    return reading < 0 ? this.now : (this.now = reading);
  }
}

// Records what a page gets from time and chance: frames, timers, clocks and `Math.random`.
import { engines, patch, type Undo } from "../inspector/index.js";
import type { Cause } from "./format.js";
import type { Log } from "./log.js";
import { nameOfEngine } from "./statements.js";

export type Callback = (...args: never[]) => unknown;

/** Times are rounded to microseconds before the page sees them, which keeps their text short. */
export const rounded = (milliseconds: number): number => Math.round(milliseconds * 1000) / 1000;

/** Mulberry32, a generator of numbers from 0 up to 1. */
export function seededRandom(state: number): () => number {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A smaller difference between the date and the page's clock may be only their rounding, in ms. */
const MAX_DRIFT = 100;

/** Returns what gives the date at which `now` was 0. That moves when the machine sleeps, or its clock is set. */
export function trackEpoch(date: () => number, now: () => number): () => number {
  let epoch = -Infinity;
  return () => {
    const measured = Math.round(date() - now());
    return Math.abs(measured - epoch) > MAX_DRIFT ? (epoch = measured) : epoch;
  };
}

/** Makes `Date` follow `performance.now`, from the date that `epoch` returns. */
export function deriveDate(epoch: () => number): Undo {
  const RealDate = Date;
  const now = (): number => Math.floor(epoch() + performance.now());
  let isActive = true;
  const derived = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, isActive && !args.length ? [now()] : args, newTarget) as Date,
  });
  globalThis.Date = RealDate.prototype.constructor = derived;
  const stopNow = patch(RealDate, "now", () => now);
  return () => {
    isActive = false;
    stopNow();
    if (Date === derived) globalThis.Date = RealDate.prototype.constructor = RealDate;
  };
}

function addReading(cause: Cause, time: number): void {
  const readings = (cause.now ??= []);
  const repeats = readings.at(-1)! < 0 ? readings.pop()! : 0;
  if (readings.at(-1) === time) readings.push(repeats - 1);
  else readings.push(...(repeats ? [repeats, time] : [time]));
}

/** `wrappers` gets each callback that is handed to the browser, and the page's own that it calls. */
export function watchTime(log: Log, newSeed: () => number, wrappers: WeakMap<Callback, Callback>): Undo[] {
  let isActive = true;
  let random: () => number;

  const wrap = <Args extends unknown[]>(callback: (...args: Args) => unknown, begin: (...args: Args) => Args) => {
    const wrapper = function (this: unknown, ...args: Args): void {
      callback.apply(this, isActive ? begin(...args) : args);
    };
    wrappers.set(wrapper, callback);
    return wrapper;
  };

  const watchTimers = (name: "setTimeout" | "setInterval"): Undo =>
    patch(window as Window, name, (start) => (handler, delay, ...args: unknown[]) => {
      if (typeof handler !== "function") return start(handler, delay);
      log.cause();
      const begin = (...given: unknown[]): unknown[] => {
        log.begin({ type: "timer", t: log.time(), delay: Math.max(Number(delay) || 0, 0) });
        return given;
      };
      return start(wrap(handler as (...given: unknown[]) => unknown, begin), delay, ...args);
    });

  return [
    () => (isActive = false),
    watchTimers("setTimeout"),
    watchTimers("setInterval"),
    patch(window as Window, "requestAnimationFrame", (request) => (callback) => {
      const engine = engines().find(({ frame }) => frame === callback);
      if (!engine) log.cause();
      const begin = (time: number): [number] => {
        log.begin({ type: "frame", t: rounded(time), engine: engine && nameOfEngine(engine) });
        return [rounded(time)];
      };
      return request(wrap(callback, begin));
    }),
    patch(performance, "now", (now) => () => {
      const time = rounded(now.call(performance));
      addReading(log.cause(), time);
      return time;
    }),
    // Each cause has its own seed, so one that draws more or fewer numbers in a replay disturbs no other.
    patch(Math, "random", () => () => {
      const cause = log.cause();
      if (cause.seed === undefined) random = seededRandom((cause.seed = newSeed()));
      return random();
    }),
  ];
}

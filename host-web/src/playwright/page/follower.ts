// Runs the page's frames, timers and tasks in the order and at the times that a tape has them.
import { engines } from "../../inspector/index.js";
import type { Cause, Frame, Task } from "../../tape/format.js";
import type { Recorder } from "../../tape/recorder.js";
import { nameOfEngine } from "../../tape/statements.js";
import { OBSERVER } from "../../tape/tasks.js";
import type { Callback } from "../../tape/time.js";
import type { Step } from "../tape-file.js";
import type { Comparison } from "./comparison.js";
import { loadScripts, nextTask, PATIENCE, realNow, render, runGuarded, sleep } from "./real-time.js";
import type { PendingFrame } from "./scheduler.js";
import { FRAME_TIME, type Stage } from "./stage.js";

/** A held task waits for a task on the tape that is within this many ms, or else this many frames. */
const NEAR_TIME = 250;
const NEAR_FRAMES = 4;
/** A timer that the tape does not mention fires when it is this late, in ms. */
const OVERDUE = 500;
/** How far apart an animation's start or end may be in a recording and in its replay, in ms. */
const ANIMATION_SLACK = 100;
/** The most callbacks that are tried for one task. */
const MAX_ATTEMPTS = 200;

const isByAnimation = (by: string | undefined): boolean => /^(transitionend|animationend|finish)$/.test(by ?? "");
const isByResponse = (by: string | undefined): boolean => !!by?.startsWith("response ");
/** An observer that reads none of its entries, or an animation's promise, leaves no sign of its kind on the tape. */
const mayBe = (by: string | undefined, task: Task): boolean =>
  by === task.by ||
  (isByAnimation(by) && isByAnimation(task.by)) ||
  (!task.by && (by === OBSERVER || isByAnimation(by)));
const isUnexplained = (cause: Cause): boolean => cause.type === "task" && !cause.by;

/** A script that only adds listeners leaves no mark on the tape, so it must have come by the next of these. */
export const isPress = (cause: Cause): boolean => cause.type === "event" && /^(pointer|key)down$/.test(cause.name);

export class Follower {
  readonly #stage: Stage;
  readonly #steps: readonly Step[];
  readonly #recorder: Recorder;
  readonly #comparison: Comparison;
  /** The index of the last step that a timer of each delay has. */
  readonly #lastTimers = new Map<number, number>();
  /** The index of each response's step. */
  readonly #responses = new Map<string | undefined, number>();
  /** The index of the last step whose calls may have come from a timer that the recorder did not see. */
  readonly #lastUnexplained: number;

  constructor(stage: Stage, steps: readonly Step[], recorder: Recorder, comparison: Comparison) {
    this.#stage = stage;
    this.#steps = steps;
    this.#recorder = recorder;
    this.#comparison = comparison;
    for (const [index, { cause }] of steps.entries()) {
      if (cause.type === "timer") this.#lastTimers.set(cause.delay, index);
      if (cause.type === "task" && isByResponse(cause.by)) this.#responses.set(cause.by, index);
    }
    this.#lastUnexplained = steps.findLastIndex(({ cause, from, to }) => isUnexplained(cause) && to > from);
  }

  /** Runs a step that is a frame, a timer or a task. */
  async run(index: number): Promise<void> {
    const { cause } = this.#steps[index]!;
    const { clock } = this.#stage;
    if (cause.type === "frame") await this.#runFrame(cause, index);
    if (cause.type === "task") await this.#runTask(cause, index);
    if (cause.type === "timer") {
      const timer = clock.timers.find(({ callback, delay }) => this.#isSeen(callback) && delay === cause.delay);
      if (timer) clock.fire(timer);
    }
  }

  /** After a step, runs what the tape has no place for: it had no effect then, or the page has changed since. */
  async runRest(index: number): Promise<void> {
    const stage = this.#stage;
    const { clock } = stage;
    const near = this.#nearCauses(index);
    // An animation starts with the next frame, and the tape has only the frames that some script asked for.
    const frame = [this.#steps[index]!.cause, ...near].find(({ type }) => type === "frame");
    stage.animations.adopt(
      frame && frame.t < clock.stepTime + ANIMATION_SLACK ? frame.t : clock.stepTime + FRAME_TIME / 2,
    );
    const tasks = near.filter((cause) => cause.type === "task");
    const isAwaited = (by: string | undefined): boolean =>
      this.#responses.get(by)! > index || tasks.some((task) => mayBe(by, task));
    await stage.runTasks((by) => !isAwaited(by));
    for (const timer of clock.timers.filter(({ due }) => due < clock.now - OVERDUE)) {
      const lastPlace = this.#isSeen(timer.callback) ? this.#lastTimers.get(timer.delay) : this.#lastUnexplained;
      if ((lastPlace ?? -1) > index || !clock.timers.includes(timer)) continue;
      clock.fire(timer);
      await nextTask();
    }
  }

  /** Whether the recorder sees this callback. It misses those of a timer or a library that is older than itself. */
  #isSeen(callback: Callback): boolean {
    return this.#recorder.wrappers.has(callback);
  }

  #pageFrames(areSeen: boolean): PendingFrame[] {
    return this.#stage.clock.frames.filter(({ callback }) => {
      const original = this.#recorder.wrappers.get(callback);
      return !!original === areSeen && !engines().some(({ frame }) => frame === original);
    });
  }

  #nearCauses(index: number): Cause[] {
    const near: Cause[] = [];
    const frameTimes = new Set<number>();
    for (let at = index + 1; at < this.#steps.length; at++) {
      const { cause } = this.#steps[at]!;
      const isLate = cause.t > this.#steps[index]!.cause.t + NEAR_TIME;
      if (cause.type === "frame") frameTimes.add(cause.t);
      // A busy machine may leave a long gap between two steps, so time alone does not say what is near.
      if (isLate && (frameTimes.size > NEAR_FRAMES || near.length > 8 * NEAR_FRAMES)) break;
      near.push(cause);
    }
    return near;
  }

  async #runFrame({ t, engine: name }: Frame, index: number): Promise<void> {
    const { clock } = this.#stage;
    const engine = engines().find((each) => nameOfEngine(each) === name);
    const [first] = this.#pageFrames(true);
    this.#stage.frameTime = t;
    if (engine) {
      // It runs whether or not it has asked to, because what woke it may have been the browser's own doing.
      this.#recorder.log.begin({ type: "frame", t, engine: name });
      runGuarded(() => engine.frame(t));
    } else if (!name && first) clock.runFrame(first);

    const near = this.#nearCauses(index);
    if (near.some((cause) => cause.type === "frame" && cause.t === t)) return;
    const unseen = near.some(isUnexplained) ? [] : this.#pageFrames(false);
    for (const frame of [...this.#pageFrames(true), ...unseen].filter(({ requestedAt }) => requestedAt < t - 1)) {
      await nextTask();
      clock.runFrame(frame);
    }
  }

  /** The tape knows only that something ran. This tries what may have, likeliest first, until the effect is seen. */
  async #runTask({ by }: Task, index: number): Promise<void> {
    const step = this.#steps[index]!;
    const { log } = this.#recorder;
    const comparison = this.#comparison;
    const [tasksBefore, hasCalls] = [log.tasks, step.to > step.from];
    const isDone = (): boolean =>
      hasCalls ? comparison.position >= step.to || !!comparison.mismatch : log.tasks > tasksBefore;
    // What a later task is known to be by cannot explain this one.
    const later = this.#nearCauses(index).flatMap((cause) => (cause.type === "task" ? [cause.by] : []));
    const mayBeObserver = !by && !later.includes(OBSERVER);
    const sources = this.#sourcesOf(by, !later.some(isByAnimation));
    if (this.#mayBeScript(index)) sources.push(() => loadScripts().then(() => false));
    const deadline = realNow() + PATIENCE;
    for (let attempt = 0; attempt < MAX_ATTEMPTS && !isDone(); attempt++) {
      if (this.#stage.tasks.runNext((each) => each === by || (each === OBSERVER && mayBeObserver))) await nextTask();
      else if (sources.length) {
        if (!(await sources[0]!())) sources.shift();
        await nextTask();
      } else if (hasCalls && realNow() < deadline) {
        // An image, a script or a socket may be on its way.
        await Promise.all([loadScripts(), sleep(PATIENCE / MAX_ATTEMPTS)]);
      } else break;
    }
  }

  /** Whether a task may be the arrival of a script. One that makes no call gives way to a later one that does. */
  #mayBeScript(index: number): boolean {
    const { cause, from, to } = this.#steps[index]!;
    // React renders a lazy component in a message, once its script has come.
    if (!isUnexplained(cause)) return (cause as Task).by === "message";
    if (to > from || this.#lastUnexplained < index) return true;
    for (let at = index + 1; ; at++) {
      const later = this.#steps[at]!;
      if (isPress(later.cause)) return true;
      if (isUnexplained(later.cause) && later.to > later.from) return false;
    }
  }

  /** Each returns whether it is worth another try. */
  #sourcesOf(by: string | undefined, mayBeAnimation: boolean): (() => boolean | Promise<boolean>)[] {
    const stage = this.#stage;
    const { clock, animations } = stage;
    const endAnimations = async (): Promise<boolean> => {
      if (animations.finishDue() || animations.finishDue(ANIMATION_SLACK)) await render();
      return false;
    };
    const tellObservers = (): Promise<boolean> => render().then(() => false);
    const awaitRequests = (): Promise<boolean> => stage.awaitRequests();
    if (by === OBSERVER) return [tellObservers];
    if (isByResponse(by)) return [awaitRequests];
    if (by) return isByAnimation(by) ? [endAnimations] : [];
    const frames = this.#pageFrames(false);
    const runFrame = (): boolean => {
      if (frames.length) clock.runFrame(frames.shift()!);
      return frames.length > 0;
    };
    const timers = clock.timers.filter(
      ({ callback, repeats, due }) => !this.#isSeen(callback) && (repeats || due < clock.now + 2 * OVERDUE),
    );
    const fireTimer = (): boolean => {
      const timer = timers.shift();
      if (timer && clock.timers.includes(timer)) clock.fire(timer);
      return timers.length > 0;
    };
    return [runFrame, tellObservers, awaitRequests, ...(mayBeAnimation ? [endAnimations] : []), fireTimer];
  }
}

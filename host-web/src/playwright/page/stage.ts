// The page under a stepped clock, with no tape: it can run whatever is due, as a browser that is never late would.
import { FRAME_RATE } from "../../../generated/wire.js";
import { rounded } from "../../tape/time.js";
import { Animations } from "./animations.js";
import { HeldTasks } from "./held-tasks.js";
import { nextTask, PATIENCE, realNow, render, sleep } from "./real-time.js";
import { type PendingTimer, Scheduler } from "./scheduler.js";
import { takeOverScrolling } from "./scrolling.js";
import { UserEvents } from "./user-events.js";

export const FRAME_TIME = 1000 / FRAME_RATE;
/** Tasks that go on making more tasks are left for the next step after this many. */
const MAX_TASKS = 200;

export class Stage {
  readonly clock: Scheduler;
  readonly tasks = new HeldTasks();
  readonly animations = new Animations();
  readonly user = new UserEvents();
  /** When the last frame was. */
  frameTime = -Infinity;
  /** Requests that have outlasted our patience once, such as long polls. */
  #slowRequests = 0;

  constructor(epoch: number) {
    this.clock = new Scheduler(epoch);
    takeOverScrolling();
  }

  moveTo(time: number, readings?: readonly number[]): void {
    this.clock.moveTo(time, readings);
    this.animations.moveTo(time);
  }

  jumpTo(time: number): void {
    this.clock.jumpTo(time);
    this.animations.jumpTo(time);
    this.frameTime = -Infinity;
  }

  /** Runs every callback that waits for a frame, as one frame at the present time. */
  async runFrame(): Promise<void> {
    this.frameTime = this.clock.stepTime;
    for (const frame of this.clock.frames) {
      this.clock.runFrame(frame);
      await nextTask();
    }
  }

  /** Runs the next timer that is due by `time`, or frame by `frameLimit`. Returns whether there was one. */
  async runNext(time: number, frameLimit: number, mayFire = (timer: PendingTimer) => !!timer): Promise<boolean> {
    const { clock } = this;
    const timer = clock.timers.find(mayFire);
    const nextFrame = rounded(Math.max(this.frameTime + FRAME_TIME, clock.now));
    const frameTime = clock.frames.length && nextFrame <= frameLimit ? nextFrame : Infinity;
    // Time must pass, or a timer that sets itself again with no delay would never let a frame run.
    const timerTime = timer ? rounded(Math.max(timer.due, clock.now + 1)) : Infinity;
    if (timer && timerTime <= time && timerTime < frameTime) {
      this.moveTo(timerTime);
      clock.fire(timer);
      await nextTask();
    } else if (frameTime < Infinity) {
      this.moveTo(frameTime);
      await this.runFrame();
    } else return false;
    return true;
  }

  /** Runs the held tasks that `matches`, and ends the animations that are over. */
  async runTasks(matches: (by: string | undefined) => boolean = () => true): Promise<void> {
    if (matches("transitionend") && this.animations.finishDue()) await render();
    for (let count = 0; count < MAX_TASKS && this.tasks.runNext(matches); count++) await nextTask();
  }

  /** Waits for the page's requests, within reason. Returns whether there were any. */
  async awaitRequests(): Promise<boolean> {
    const deadline = realNow() + PATIENCE;
    const isWaiting = (): boolean => this.tasks.requests > this.#slowRequests;
    const wasWaiting = isWaiting();
    while (isWaiting() && realNow() < deadline) await sleep(5);
    this.#slowRequests = this.tasks.requests;
    return wasWaiting;
  }

  /** Lets all happen that takes no time on the page's clock. */
  async settle(rendersFirst: boolean): Promise<void> {
    this.animations.adopt(this.clock.now);
    if (rendersFirst) await render();
    for (let count = 0; count < MAX_TASKS; count++) {
      await this.runTasks();
      if (!(await this.awaitRequests())) break;
    }
  }
}

// Moves CSS transitions, CSS animations and the Web Animations API by the replay's clock.
import type { Undo } from "../../inspector/index.js";
import { cssAnimations } from "../../tape/css-animations.js";

/** An animation waits this near its end, in ms, because its events would come as soon as it got there. */
const ALMOST = 0.01;

interface Progress {
  readonly rate: number;
  /** The time up to which it has been moved. */
  time: number;
}

const endOf = (animation: Animation): number => Number(animation.effect?.getComputedTiming().endTime ?? 0);

export class Animations {
  readonly #running = new Map<Animation, Progress>();

  /** Takes over the animations that have begun. They start at the time `start`. */
  adopt(start: number): void {
    for (const animation of document.getAnimations()) {
      const { playState, playbackRate, timeline } = animation;
      if (playState !== "running" || !playbackRate || timeline !== document.timeline) continue;
      if (!this.#running.has(animation)) animation.currentTime = playbackRate > 0 ? 0 : endOf(animation) - ALMOST;
      this.#running.set(animation, { rate: playbackRate, time: start });
      // Playwright's screenshots finish a paused animation, but leave one alone that has no speed.
      animation.playbackRate = 0;
    }
  }

  moveTo(time: number): void {
    for (const [animation, progress] of this.#running) {
      if (animation.playState === "idle") this.#release(animation);
      if (animation.playState === "running" && time > progress.time) {
        const next = Number(animation.currentTime) + (time - progress.time) * progress.rate;
        animation.currentTime = Math.max(ALMOST, Math.min(next, endOf(animation) - ALMOST));
      }
      progress.time = Math.max(progress.time, time);
    }
  }

  /** Puts the CSS ones where a recording had them at the time `now`, unless the page now has others. */
  seek(times: readonly number[], now: number): void {
    const animations = cssAnimations();
    if (animations.length !== times.length) return;
    this.adopt(now);
    for (const [index, animation] of animations.entries()) {
      const [progress, time] = [this.#running.get(animation), times[index]!];
      if (!progress || !Number.isFinite(time)) continue;
      animation.currentTime = Math.min(time, endOf(animation) - ALMOST);
      progress.time = now;
    }
  }

  /** Counts from another time, and moves nothing. */
  jumpTo(time: number): void {
    for (const progress of this.#running.values()) progress.time = time;
  }

  /** Finishes those that have no more than `slack` ms to go. Returns whether there were any. */
  finishDue(slack = 0): boolean {
    const due = [...this.#running].filter(([animation, { rate }]) => {
      const time = Number(animation.currentTime);
      return animation.playState === "running" && (rate > 0 ? endOf(animation) - time : time) <= slack + 2 * ALMOST;
    });
    for (const [animation] of due) {
      this.#release(animation);
      animation.finish();
    }
    return due.length > 0;
  }

  /** Keeps a screenshot from finishing the paused ones, such as a body's fade. */
  protectPaused(): Undo {
    const paused = document.getAnimations().filter(({ playState }) => playState === "paused");
    const rates = paused.map(({ playbackRate }) => playbackRate);
    for (const animation of paused) animation.playbackRate = 0;
    return () => paused.forEach((animation, index) => (animation.playbackRate = rates[index]!));
  }

  #release(animation: Animation): void {
    animation.playbackRate = this.#running.get(animation)!.rate;
    this.#running.delete(animation);
  }
}

// Eyes that follow things, and moods that pass.
import type { Point } from "wobble-physics";
import { add } from "../dom.ts";
import { between } from "./math.ts";
import { after } from "./clock.ts";
import { room } from "./stage.ts";

export type Mood = "awake" | "asleep" | "happy" | "wincing";

/** The mouse or finger, in the world, while it is over the page. */
export const pointer: { at?: Point } = {};

/** The eyes are fully turned toward anything this far away, in the console's px. */
const FULL_TURN = 60;

export class Face {
  readonly element: HTMLElement;
  readonly #pupils: HTMLElement[];
  #calmDown?: () => void;

  constructor(parent: Element, features: readonly string[] = []) {
    this.element = add(parent, "face");
    this.element.dataset.mood = "awake";
    this.element.style.setProperty("--blink", `${between(2.6, 5.2)}s`);
    for (const feature of features) add(this.element, feature);
    this.#pupils = [-1, 1].map((side) => {
      const eye = add(this.element, "eye");
      eye.style.setProperty("--side", `${side}`);
      return add(eye, "pupil");
    });
  }

  /** Without `seconds`, the mood lasts until the next. */
  feel(mood: Mood, seconds?: number): void {
    this.#calmDown?.();
    this.element.dataset.mood = mood;
    if (seconds) this.#calmDown = after(seconds, () => this.feel("awake"));
  }

  /** Turns the eyes of something at `from` toward `target`, or ahead. A transition smooths it. */
  watch(from: { x: number; y: number; angle: number }, target?: Point): void {
    const [dx, dy] = target ? [target[0] - from.x, target[1] - from.y] : [0, 0];
    const reach = Math.min(Math.hypot(dx, dy) / (FULL_TURN * room.unit), 1);
    const direction = Math.atan2(dy, dx) - (from.angle * Math.PI) / 180;
    const turn = `${Math.round(Math.cos(direction) * reach * 16)}% ${Math.round(Math.sin(direction) * reach * 20)}%`;
    for (const pupil of this.#pupils) pupil.style.translate = turn;
  }
}

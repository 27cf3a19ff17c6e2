// The pocket, and whoever lives in it.
import type { Body, Collider, Point } from "wobble-physics";
import { find } from "../dom.ts";
import { isCalm } from "./calm.ts";
import { after } from "./clock.ts";
import { Face, type Mood, pointer } from "./face.ts";
import { burst } from "./sparks.ts";
import { room, spring, WALL, world } from "./stage.ts";

/** From the middle of the mouth, in the console's px. */
export const HALF_WIDTH = 50.6;
/** Half the thickness of its wall, in the console's px. */
export const RIM = 6;
const LEFT_SIDE: Point[] = [
  [-HALF_WIDTH, 0],
  [-HALF_WIDTH, 34],
  [-46.5, 46],
  [-34, 58],
  [-18.4, 65.8],
];
const OUTLINE: Point[] = [...LEFT_SIDE, [0, 68], ...LEFT_SIDE.map(([x, y]): Point => [-x, y]).reverse()];

export class Pocket {
  readonly button = find<HTMLButtonElement>(".pocket.front");
  readonly #back = find(".pocket.back");
  readonly #face = new Face(find(".head"));
  body!: Body;
  #wall?: Collider;
  #sink?: () => void;

  fit(): void {
    for (const part of [this.body, this.#wall]) part?.destroy();
    const { unit, mouth } = room;
    const body = (this.body = world.body({
      views: [this.button, this.#back],
      anchor: { to: "layout", spring: spring(900, 60), spin: spring(170, 5) },
      jelly: { squash: { ...spring(560, 15), limit: 2, across: 0.24, along: 0.3 }, pivot: 34 * unit },
    }));
    const chain = OUTLINE.map(([x, y]): Point => [mouth[0] + x * unit, mouth[1] + y * unit]);
    const owner = { body, minSpeed: 244 * unit, squash: 1 / (522 * unit), spin: 0.038 / unit };
    this.#wall = world.collider({ shape: { chain, radius: RIM * unit }, owner, ...WALL });
  }

  /** Whether a body's centre is below the mouth, and between the sides. */
  contains({ x, y }: Body): boolean {
    const { unit, mouth } = room;
    return y > mouth[1] && Math.abs(x - mouth[0]) < (HALF_WIDTH - RIM) * unit;
  }

  /** Whether something held at this point would drop in. */
  isUnder({ x, y }: Body): boolean {
    const { unit, mouth } = room;
    return Math.abs(x - mouth[0]) < (HALF_WIDTH + 12) * unit && Math.abs(y - mouth[1] + 5 * unit) < 65 * unit;
  }

  gape(isOpen: boolean): void {
    this.#back.classList.toggle("gaping", isOpen);
  }

  peek(seconds: number, mood: Mood = "awake"): void {
    this.#sink?.();
    this.#face.feel(mood);
    this.#back.classList.add("peeking");
    this.#sink = after(seconds, () => {
      this.#back.classList.remove("peeking");
      this.#face.feel("awake");
    });
  }

  /** Throws something up: a jolt, a flash and a puff. */
  heave(sparks: number): void {
    this.body.kick({ squash: -13 });
    burst("puffs", room.mouth, sparks, { spread: 120 });
    if (isCalm()) return;
    find(".mouth").animate([{ scale: "1 1", offset: 0.1 }], 730);
    find(".glow").animate([{ opacity: 1, scale: 1.35, offset: 0.07 }], 900);
  }

  look(): void {
    this.#face.watch({ x: room.mouth[0], y: room.mouth[1], angle: 0 }, pointer.at);
  }
}

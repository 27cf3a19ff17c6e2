// A pointer as the console's stylus. Every press and lift gets a frame of its own, however quick it was.

/** The touch screen's size, in the console's pixels. */
export const TOUCH_SCREEN = [320, 240] as const;
/** A stroke that crosses the top edge at this many pixels a frame is a flick. */
const FLICK_SPEED = 5;

/** In the touch screen's pixels. It may be off the screen. */
export type Point = [x: number, y: number];

/** The numbers must match `player/src/lib.rs`. */
const enum State {
  Up,
  Down,
  Cancelled,
}
type Change = { kind: "press" | "move"; point: Point } | { kind: "lift" | "cancel" };

export class Stylus {
  /** What the app has yet to see. */
  readonly #pending: Change[] = [];
  /** Where the stylus was in the last frame, if it was down. */
  #point?: Point;
  /** How far it went up in the last frame. */
  #rise = 0;

  get hasPending(): boolean {
    return this.#pending.length > 0;
  }

  press(point: Point): void {
    this.#pending.push({ kind: "press", point });
  }

  moveTo(point: Point): void {
    if (this.#pending.at(-1)?.kind === "move") this.#pending.pop();
    this.#pending.push({ kind: "move", point });
  }

  lift(): void {
    this.#pending.push({ kind: "lift" });
  }

  /** Ends the stroke without throwing what it holds. */
  cancel(): void {
    if (this.#point || this.hasPending) this.#pending.push({ kind: "cancel" });
  }

  /** The next frame's contact. A drag that leaves the screen runs along its edge. */
  next(): [state: State, ...Point] {
    const change = this.#pending.shift();
    const before = this.#point;
    if (change?.kind === "press") this.#point = change.point;
    else if (change?.kind === "move") this.#point = before && this.#follow(before, change.point);
    else if (change) this.#point = undefined;
    this.#rise = before && this.#point ? before[1] - this.#point[1] : 0;

    if (!this.#point) return [before && change?.kind === "cancel" ? State.Cancelled : State.Up, 0, 0];
    return [State.Down, ...nearestPixel(this.#point)];
  }

  /** A flick lifts the stylus at the top edge, because a stylus that stopped there would throw nothing. */
  #follow([, from]: Point, to: Point): Point | undefined {
    const isFlick = from >= 0 && to[1] < 0 && from - to[1] >= FLICK_SPEED;
    if (!isFlick) return to;
    // A short last step up to the edge would brake the throw.
    if (from < this.#rise) return undefined;
    this.#pending.unshift({ kind: "lift" });
    return to;
  }
}

function nearestPixel([x, y]: Point): Point {
  const clamp = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);
  return [clamp(x, TOUCH_SCREEN[0]), clamp(y, TOUCH_SCREEN[1])];
}

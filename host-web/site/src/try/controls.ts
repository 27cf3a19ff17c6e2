// What the player holds down, as one frame's controls. A control is named after its key.
import { Buttons } from "../../../generated/wire.ts";
import { Stylus } from "./stylus.ts";

const BUTTONS: Record<string, number> = {
  a: Buttons.A,
  b: Buttons.B,
  x: Buttons.X,
  y: Buttons.Y,
  l: Buttons.L,
  r: Buttons.R,
  q: Buttons.ZL,
  e: Buttons.ZR,
  " ": Buttons.SELECT,
  enter: Buttons.START,
  arrowup: Buttons.UP,
  arrowdown: Buttons.DOWN,
  arrowleft: Buttons.LEFT,
  arrowright: Buttons.RIGHT,
};
/** The keys for left and right, and for up and down. */
const STICK = ["fh", "tg"];
const TILT = ["12", "34"];
const CONTROLS = new Set([...Object.keys(BUTTONS), ...STICK.join(""), ...TILT.join("")]);

/** The circle pad's reading at rest, and how far from that it goes. */
const STICK_CENTRE = 128;
const STICK_RANGE = 127;
/** The tilt of a held key, and its change in one frame, in thousandths of a g. */
const FULL_TILT = 700;
const TILT_RATE = 50;

export const isControl = (key: string): boolean => CONTROLS.has(key);

/** Turns presses and releases, whenever they come, into the input of each frame. */
export class Controls {
  readonly stylus = new Stylus();
  /** Where the circle pad's knob is dragged to, in units of its travel. */
  knob = [0, 0];
  /** The control that each physical key or pointer holds. It is released by the same, whatever that types by then. */
  readonly #held = new Map<string | number, string>();
  /** Pressed since the last frame, so that the quickest press still lasts one. */
  readonly #tapped = new Set<string>();
  #tilt = [0, 0];

  press(source: string | number, control: string): void {
    this.#held.set(source, control);
    this.#tapped.add(control);
  }

  release(source: string | number): void {
    this.#held.delete(source);
  }

  /** Lets go of everything, for when releases will not reach the page. */
  releaseAll(): void {
    this.#held.clear();
    this.knob = [0, 0];
    this.stylus.cancel();
  }

  isHeld(control: string): boolean {
    return this.#tapped.has(control) || [...this.#held.values()].includes(control);
  }

  /** The circle pad's position, within the unit circle. */
  stick(): number[] {
    const push = STICK.map((keys, axis) => this.#direction(keys) + this.knob[axis]!);
    const length = Math.max(Math.hypot(...push), 1);
    return push.map((value) => value / length);
  }

  /** The arguments of the module's `step`. */
  next(): number[] {
    const buttons = Object.entries(BUTTONS).reduce((bits, [key, bit]) => (this.isHeld(key) ? bits | bit : bits), 0);
    const [across = 0, down = 0] = this.stick().map((value) => STICK_CENTRE + Math.round(value * STICK_RANGE));
    this.#tilt = this.#tilt.map(
      (tilt, axis) => tilt + Math.sign(this.#direction(TILT[axis]!) * FULL_TILT - tilt) * TILT_RATE,
    );
    this.#tapped.clear();
    return [buttons, across * 256 + down, ...this.#tilt, ...this.stylus.next()];
  }

  #direction([less = "", more = ""]: string): number {
    return +this.isHeld(more) - +this.isHeld(less);
  }
}

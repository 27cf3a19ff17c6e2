// The keyboard, the buttons on the page and the pointer, as one frame's controls.
import { Buttons } from "../../../generated/wire.ts";
import type { Player } from "./player.ts";
import { FACE } from "./screens.ts";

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
const TYPED: Record<string, string> = { Backspace: "\b", Enter: "\n", Escape: "\x1b" };

/** The tilt of a held key, and its change in one frame, in thousandths of a g. */
const FULL_TILT = 700;
const TILT_RATE = 50;
const TOUCH_SCREEN = { x: 40, y: 296, width: 320, height: 240 };

const enum Stylus {
  Up,
  Down,
  Cancelled,
}
type Contact = [state: Stylus, x: number, y: number];

export class Controls {
  readonly #held = new Set<string>();
  /** Pressed since the last frame, so that the quickest press still lasts one. */
  readonly #tapped = new Set<string>();
  /** Stylus events that no frame has consumed yet. Each press and lift gets a frame of its own. */
  readonly #pending: { contact: Contact; isMove: boolean }[] = [];
  #contact: Contact = [Stylus.Up, 0, 0];
  #pointer?: number;
  #tilt = [0, 0];

  constructor(canvas: HTMLCanvasElement, player: Player) {
    this.#listenToKeys(player);
    this.#listenToButtons();
    this.#listenToStylus(canvas);
  }

  /** The arguments of the module's `step`. */
  next(): number[] {
    const keys = new Set([...this.#held, ...this.#tapped]);
    this.#tapped.clear();
    const sign = ([less = "", more = ""]: string): number => +keys.has(more) - +keys.has(less);
    const buttons = [...keys].reduce((bits, key) => bits | (BUTTONS[key] ?? 0), 0);
    const [across = 0, down = 0] = STICK.map(sign);
    const range = across && down ? 90 : 127;
    this.#tilt = this.#tilt.map((tilt, axis) => tilt + Math.sign(sign(TILT[axis]!) * FULL_TILT - tilt) * TILT_RATE);

    if (this.#contact[0] === Stylus.Cancelled) this.#contact = [Stylus.Up, 0, 0];
    this.#contact = this.#pending.shift()?.contact ?? this.#contact;
    return [buttons, (128 + across * range) * 256 + 128 + down * range, ...this.#tilt, ...this.#contact];
  }

  #set(key: string, isHeld: boolean): void {
    if (isHeld) this.#tapped.add(key);
    this.#held[isHeld ? "add" : "delete"](key);
    document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.classList.toggle("held", isHeld);
  }

  #listenToKeys(player: Player): void {
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const isForPage = [" ", "enter"].includes(key) && (event.target as Element).matches("a, button");
      if (isForPage || event.metaKey || event.ctrlKey !== event.altKey) return;
      const character = TYPED[event.key] ?? ([...event.key].length === 1 ? event.key : undefined);
      const isControl = key in BUTTONS || [...STICK.join(""), ...TILT.join("")].includes(key);
      if (character && player.wants_text()) player.typed(character.codePointAt(0)!);
      else if (key === "escape" || key === "0") player.menu();
      else if (isControl) this.#set(key, true);
      else if (character) player.typed(character.codePointAt(0)!);
      else return;
      event.preventDefault();
    });
    addEventListener("keyup", (event) => this.#set(event.key.toLowerCase(), false));
    addEventListener("blur", () => {
      this.#held.forEach((key) => this.#set(key, false));
      this.#end(Stylus.Cancelled);
    });
  }

  #listenToButtons(): void {
    for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
      const key = button.dataset.key!;
      // Each has a key of its own, so Tab need not stop at all eighteen.
      button.tabIndex = -1;
      button.onmousedown = button.oncontextmenu = (event: Event) => event.preventDefault();
      button.onpointerdown = () => this.#set(key, true);
      button.onpointerup = button.onpointerleave = () => this.#set(key, false);
      button.onclick = ({ detail }) => detail || this.#tapped.add(key);
    }
  }

  #listenToStylus(canvas: HTMLCanvasElement): void {
    const { x, y, width, height } = TOUCH_SCREEN;
    const locate = ({ offsetX, offsetY }: PointerEvent): [number, number] => {
      const scale = canvas.clientWidth / FACE[0];
      return [Math.floor(offsetX / scale) - x, Math.floor(offsetY / scale) - y];
    };
    const clamp = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);

    canvas.onpointerdown = (event) => {
      const [across, down] = locate(event);
      if (event.button || this.#pointer !== undefined || across !== clamp(across, width) || down < 0) return;
      canvas.setPointerCapture((this.#pointer = event.pointerId));
      this.#pending.push({ contact: [Stylus.Down, across, clamp(down, height)], isMove: false });
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId !== this.#pointer) return;
      const [across, down] = locate(event);
      if (this.#pending.at(-1)?.isMove) this.#pending.pop();
      this.#pending.push({ contact: [Stylus.Down, clamp(across, width), clamp(down, height)], isMove: true });
    };
    canvas.onpointerup = canvas.onpointercancel = ({ pointerId, type }) => {
      if (pointerId === this.#pointer) this.#end(type === "pointerup" ? Stylus.Up : Stylus.Cancelled);
    };
  }

  #end(how: Stylus): void {
    if (this.#pointer !== undefined) this.#pending.push({ contact: [how, 0, 0], isMove: false });
    this.#pointer = undefined;
  }
}

// One letter of the title.
import type { Body, DragEnd, Hit, Point } from "wobble-physics";
import { add } from "../dom.ts";
import { sticker } from "./art.ts";
import { between, clamp, oneOf, withRandomSign } from "./math.ts";
import { isCalm } from "./calm.ts";
import { after } from "./clock.ts";
import { Face } from "./face.ts";
import type { Pocket } from "./pocket.ts";
import { burst } from "./sparks.ts";
import { say } from "./speech.ts";
import { LAYER, room, spring, world } from "./stage.ts";

type State = "inside" | "flying" | "home" | "held" | "gulped";

const TILTS = [-5, 3, -2.5, 4, -3, 5, 4, -4, 2.5, -3, 5];
/** The font size that the console's numbers are for. */
const CONSOLE_FONT = 72;
const TRAIL_RATE = 34;
const MAX_DRAG_TILT = 24;
/** It shies from a mouse this near, by up to this much, in font sizes. */
const SHY = { within: 1.2, by: 0.1 };
const TEASES = ["Hey!", "That tickles!", "Boing.", "I was resting!", "Do the others too", "Don't feed me to it"];

export class Letter {
  readonly capital: string;
  readonly face?: Face;
  body!: Body;
  /** Told when it comes down on its home, and how hard, from 1.4 to 6.4. */
  onLand?: (force: number) => void;
  readonly #sticker: HTMLElement;
  readonly #tilt: number;
  #state!: State;
  /** How many px one of the console's takes, at this font size. */
  #unit = 1;
  #isHovered = false;
  #pending: (() => void)[] = [];

  constructor(
    readonly element: HTMLElement,
    index: number,
    readonly pocket: Pocket,
  ) {
    this.capital = element.textContent;
    this.#tilt = TILTS[index % TILTS.length]!;
    element.classList.add("letter");
    element.style.setProperty("--index", `${index}`);
    this.#sticker = add(element, "sticker");
    const bob = add(this.#sticker, "bob");
    bob.innerHTML = sticker(this.capital, index);
    if (this.capital === "O") this.face = new Face(bob, ["cheeks", "lips"]);
    element.onpointerenter = ({ pointerType }) => this.#hover(pointerType === "mouse");
    element.onpointerleave = () => this.#hover(false);
    this.state = "inside";
  }

  get state(): State {
    return this.#state;
  }

  set state(state: State) {
    this.#state = this.element.dataset.state = state;
  }

  /** Makes its body anew for the font size. It does not spring to its new home, as it would sweep toys along. */
  fit(): void {
    if (this.state === "inside" && !this.#pending.length) this.#build();
    else this.appear();
  }

  /** Puts it at home with no flight. */
  appear(): void {
    this.#build();
    this.body.wake();
    this.#settle();
  }

  /** Flies home out of the pocket. */
  launch(duration: number): void {
    const { mouth, unit } = room;
    const home = this.body.home ?? mouth;
    const side = home[0] < mouth[0] ? -1 : 1;
    const from: Point = [mouth[0] + clamp(0.12 * (home[0] - mouth[0]), -20 * unit, 20 * unit), mouth[1] + 10 * unit];
    this.body.launch({
      from,
      duration,
      grow: 0.3,
      turn: isCalm() ? 0 : 360 * side,
      endOffset: side * between(8, 15),
      arrive: between(281, 324) * unit,
    });
    this.face?.feel("wincing");
    this.pocket.heave(9);
    // Until a tick has moved it, it is still drawn at home.
    const show = (): void => {
      this.state = "flying";
      this.#trail();
    };
    this.#pending.push(after(1 / 30, show));
  }

  hop(power = 1, spin = withRandomSign(80)): void {
    if (this.state === "home") this.body.hop(202 * (isCalm() ? 0.5 : 1) * power * this.#unit, 4 * power, spin * power);
  }

  /** Leans away from the mouse, or from its own motion while it is held. */
  lean(mouse?: Point): void {
    const { body } = this;
    const size = this.#unit * CONSOLE_FONT;
    const [dx, dy] = mouse ? [body.x - mouse[0], body.y - mouse[1]] : [Infinity, 0];
    const distance = Math.hypot(dx, dy);
    const isShy = this.state === "home" && !isCalm() && distance > 0 && distance < SHY.within * size;
    // Strongest halfway in, so that it does not flip as the mouse crosses its middle.
    const push = (SHY.by * size * Math.sin((Math.PI * distance) / (SHY.within * size))) / distance;
    this.#sticker.style.translate = isShy ? `${dx * push}px ${dy * push}px` : "";
    const tilt = clamp((0.05 * body.vx) / this.#unit, -MAX_DRAG_TILT, MAX_DRAG_TILT);
    this.#sticker.style.rotate = this.state === "held" ? `${tilt}deg` : "";
  }

  #build(): void {
    this.body?.destroy();
    const { element } = this;
    const unit = (this.#unit = parseFloat(getComputedStyle(element).fontSize) / CONSOLE_FONT);
    const box: Point = [element.offsetWidth / 2 + 3 * unit, 29 * unit];
    this.body = world.body({
      views: [element],
      angle: this.#tilt,
      asleep: true,
      shape: { box, corner: Math.min(...box) * (this.face ? 0.96 : "CSU".includes(this.capital) ? 0.5 : 0.26) },
      density: 0.2,
      inertia: 1.4,
      restitution: 1,
      friction: 0.55,
      hitSpeed: 300 * room.unit,
      layer: LAYER.letters,
      mask: LAYER.toys,
      anchor: {
        to: "layout",
        angle: this.#tilt,
        spring: spring(190, 13),
        spin: spring(230, 13),
        airGravity: 792 * unit,
      },
      jelly: {
        squash: spring(540, 12),
        impact: 0.111 / unit,
        pivot: 23 * unit,
        land: { gain: 0.0215 / unit, min: 1.4, max: 6.4, spin: 9 },
        lean: { ...spring(320, 11), gain: 0.0444 / unit, impact: 1.75 / unit },
        pulse: spring(340, 20),
        stretch: { gain: 0.000764 / unit },
      },
    });
    this.body.onLand((speed) => this.#land(speed));
    this.body.onHit((hit) => this.#flinch(hit));
    this.body.draggable({
      mode: "carry",
      onGrab: () => {
        this.state = "held";
        this.body.press(0.14);
      },
      onDrag: () => this.body.press(0, 1.1),
      onRelease: (end) => this.#letGo(end),
    });
  }

  #settle(): void {
    this.#pending.splice(0).forEach((cancel) => cancel());
    this.state = "home";
    this.face?.feel("awake");
  }

  #hover(isHovered: boolean): void {
    this.#isHovered = isHovered;
    if (this.state === "home") this.body.press(0, isHovered ? 1.05 : 1);
  }

  #trail(): void {
    if (this.state !== "flying") return;
    burst("trails", [this.body.x, this.body.y], 2);
    after(2 / TRAIL_RATE, () => this.#trail());
  }

  #land(speed: number): void {
    if (this.state === "gulped") return this.#chew();
    if (this.state === "flying") {
      this.state = "home";
      this.face?.feel("asleep", 0.22);
      burst("sparks", [this.body.x, this.body.y + 26 * this.#unit], 5, { spread: 150, speed: 0.45 });
    }
    this.onLand?.(clamp((0.0215 * speed) / this.#unit, 1.4, 6.4));
  }

  #flinch({ x, y, nx, ny, speed }: Hit): void {
    burst("sparks", [x, y], 4, { angle: (Math.atan2(-ny, -nx) * 180) / Math.PI, spread: 120, speed: 0.6 });
    if (speed > 493 * room.unit) this.face?.feel("wincing", 0.6);
  }

  #letGo(end: DragEnd): void {
    const { body, pocket } = this;
    this.state = "home";
    this.#hover(this.#isHovered);
    if (end === "tap") {
      this.hop(1.2);
      burst("sparks", [body.x, body.y], 9);
      if (Math.random() < 0.35) say(body, 36 * this.#unit, oneOf(TEASES));
    } else if (end === "drop" && pocket.isUnder(body)) {
      this.state = "gulped";
      body.launch({
        to: [room.mouth[0], room.mouth[1] + 30 * room.unit],
        duration: 0.36,
        arrive: 400 * room.unit,
        turn: 40,
        endScale: 0.25,
      });
    }
  }

  /** It has been gulped: two chews, and out again. */
  #chew(): void {
    this.state = "inside";
    this.#build();
    this.pocket.peek(0.7, "happy");
    const chew = (spin: number) => () => this.pocket.body.kick({ squash: 9, spin });
    this.#pending = [after(0.14, chew(60)), after(0.34, chew(-90)), after(0.64, () => this.launch(0.66))];
  }
}

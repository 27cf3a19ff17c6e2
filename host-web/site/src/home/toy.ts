// One toy, from its pop to its end.
import type { Body, BodyOptions, DragEnd, Point } from "wobble-physics";
import { add } from "../dom.ts";
import { drawing } from "./art.ts";
import { between, clamp, oneOf, withRandomSign } from "./math.ts";
import { after } from "./clock.ts";
import { Face, pointer } from "./face.ts";
import { HALF_WIDTH, type Pocket } from "./pocket.ts";
import { burst } from "./sparks.ts";
import { say } from "./speech.ts";
import { isMotionReduced, LAYER, room, spring, stage, world } from "./stage.ts";
import { HANDHELD, MYSTERY, type ToyKind } from "./toy-kinds.ts";

/** Of a toy of size 1, in the console's px. */
const RADIUS = 21;
/** A toy this far above the floor casts no shadow, in the console's px. */
const SHADOW_REACH = 170;
const SECRETS = ["No peeking!", "Guess what?", "Not yet…", "Shh!", "It's a surprise"];

export class Toy {
  body!: Body;
  state: "emerging" | "loose" | "held" | "leaving" = "emerging";
  readonly #element: HTMLElement;
  readonly #drawing: HTMLElement;
  readonly #shade = add(stage, "shade");
  readonly #face?: Face;
  readonly #size = between(0.94, 1.06);
  #wasTouched = false;

  constructor(
    readonly kind: ToyKind,
    readonly pocket: Pocket,
    start: (radius: number) => BodyOptions,
  ) {
    const element = (this.#element = add(stage, "toy", kind === HANDHELD ? "a" : "div"));
    element.dataset.kind = kind.name;
    // Behind the handheld, so that its label can be read.
    if (kind !== HANDHELD) stage.prepend(element);
    element.style.setProperty("--size", `${this.#size}`);
    if (kind.halo) add(element, `halo ${kind.halo}`);
    this.#drawing = add(element, "drawing");
    this.#drawing.style.backgroundImage = drawing(`toys/${kind.name}`);
    if (kind.eyes) {
      this.#face = new Face(this.#drawing);
      this.#face.element.style.setProperty("--apart", `${kind.eyes[1]}`);
      this.#face.element.style.marginTop = `calc(${kind.eyes[0]} * var(--px))`;
    }
    if (kind === HANDHELD) {
      element.setAttribute("href", "try/");
      add(element, "tag", "span").textContent = "Play me!";
    }
    this.#build(start(this.radius));
  }

  get radius(): number {
    return RADIUS * this.kind.size * this.#size * room.unit;
  }

  /** Makes its body anew for the room, as far across it and as high above its floor as before. */
  fit(before: typeof room): void {
    if (this.state === "leaving") return;
    const { x, y, angle } = this.body;
    const across = clamp((x / before.width) * room.width, this.radius, room.width - this.radius);
    const down = clamp(room.floor - ((before.floor - y) * room.unit) / before.unit, this.radius, room.floor);
    this.body.destroy();
    this.state = "loose";
    this.#build({ position: [across, down], angle });
  }

  /** It has fallen into the pocket: swallowed if someone has played with it, or else spat out. */
  fallIn(): void {
    if (this.state === "emerging" || this.state === "leaving") return;
    const { body, pocket, radius } = this;
    const { mouth, unit } = room;
    const offset = body.x - mouth[0];
    if (this.#wasTouched) {
      this.state = "leaving";
      this.#element.style.pointerEvents = "none";
      body.launch({ to: [mouth[0] + 0.3 * offset, mouth[1] + 1.4 * radius], duration: 0.38, turn: 131, endScale: 0.5 });
      after(0.38, () => this.#remove());
      pocket.body.kick({ squash: 5 });
      pocket.peek(1.2, "happy");
      burst("twinkles", mouth, 5, { spread: 60, speed: 4 });
    } else {
      const side = offset < 0 ? -1 : 1;
      const up = between(406, 499) * unit;
      const toClear = ((HALF_WIDTH + 24) * unit + radius - Math.abs(offset)) / ((2 * up) / room.gravity);
      body.teleport(body.x, mouth[1] - radius - 6 * unit);
      body.setVelocity(side * Math.max(between(104, 186) * unit, toClear), -up, side * between(229, 516));
      body.kick({ squash: 8 });
      pocket.heave(4);
    }
  }

  fadeOut(): void {
    this.state = "leaving";
    this.#element.animate({ opacity: 0 }, { duration: 600, fill: "forwards" });
    after(0.6, () => this.#remove());
  }

  /** Shakes, and says something. */
  talk(): void {
    if (!isMotionReduced())
      this.#drawing.animate({ rotate: ["0deg", "14deg", "-14deg", "0deg"] }, { duration: 140, iterations: 3 });
    say(this.body, 1.1 * this.radius, oneOf(SECRETS));
  }

  /** A special that has come to rest on its side jumps, spinning just enough to land upright. */
  rightItself(): void {
    const { body } = this;
    const tilt = body.angle - 360 * Math.round(body.angle / 360);
    if (this.state !== "loose" || body.speed > 26 * room.unit || Math.abs(tilt) < 26) return;
    const up = 325 * room.unit;
    body.setVelocity(0, -up, -tilt / ((2 * up) / room.gravity));
  }

  /** Its shadow and its eyes. */
  draw(): void {
    const { body, radius } = this;
    const nearness = clamp(1 - (room.floor - radius - body.y) / (SHADOW_REACH * room.unit), 0, 1);
    this.#shade.style.transform = `translateX(${body.x}px) scale(${(0.4 + 0.7 * nearness) * this.kind.size})`;
    this.#shade.style.opacity = `${this.state === "leaving" ? 0 : 0.8 * nearness}`;
    this.#face?.watch(body, pointer.at);
  }

  #build(start: BodyOptions): void {
    const { kind, radius } = this;
    const { unit } = room;
    const [width, height, corner = 0] = kind.outline;
    const body = (this.body = world.body({
      views: [this.#element],
      shape: height ? { box: [width * radius, height * radius], corner: corner * radius } : { circle: width * radius },
      inertia: height ? 1.26 / (width ** 2 + height ** 2) : 1 / width ** 2,
      mass: radius ** 2,
      restitution: kind.restitution * (isMotionReduced() ? 0.3 : 1),
      friction: 0.35,
      angularDamping: 1.4,
      bounceSpeed: 64 * unit,
      hitSpeed: 244 * unit,
      layer: LAYER.toys,
      anchor: kind.halo ? { to: [0, 0], axes: ["angle"], spin: spring(16, 1.4), free: true } : undefined,
      jelly: {
        squash: { ...spring(900, 20), axis: "impact", limit: 0.35, across: 0.65 },
        dent: { gain: 1 / (3016 * unit) },
        minSpeed: 151 * unit,
      },
      ...start,
    }));
    if (!start.ghost) this.state = "loose";
    body.onClear(() => {
      if (this.state === "emerging") this.state = "loose";
    });
    body.onHit(({ x, y, ny, speed }) => {
      const isOnFloor = ny < -0.7 && y > room.floor - 4 * unit;
      if (isOnFloor && speed > 330 * unit) burst("dust", [x, y] satisfies Point, 5, { spread: 170 });
    });
    body.draggable({
      mode: "tether",
      strength: unit,
      onGrab: () => {
        this.#wasTouched = true;
        if (this.state !== "leaving") this.state = "held";
      },
      onRelease: (end) => this.#letGo(end),
    });
  }

  #letGo(end: DragEnd): void {
    if (this.state !== "held") return;
    this.state = "loose";
    if (end !== "tap") return;
    const [up, spin] = this.kind === MYSTERY ? [191, 120] : [360, 570];
    this.body.setVelocity(this.body.vx, Math.min(this.body.vy, -up * room.unit), withRandomSign(spin));
    this.body.kick({ squash: 8 });
    if (this.kind === MYSTERY) this.talk();
  }

  #remove(): void {
    this.body.destroy();
    this.#element.remove();
    this.#shade.remove();
  }
}

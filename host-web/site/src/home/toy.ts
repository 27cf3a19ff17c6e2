// One toy, from its pop to its end.
import type { Body, BodyOptions, DragEnd, Point } from "wobble-physics";
import { add } from "../dom.ts";
import { drawing } from "./art.ts";
import { between, clamp, oneOf, withRandomSign } from "./math.ts";
import { isCalm } from "./calm.ts";
import { after } from "./clock.ts";
import { Face, pointer } from "./face.ts";
import { Hand } from "./hand.ts";
import { HALF_WIDTH, type Pocket, RIM } from "./pocket.ts";
import { burst } from "./sparks.ts";
import { say } from "./speech.ts";
import { LAYER, room, spring, stage, world } from "./stage.ts";
import { HANDHELD, MYSTERY, type ToyKind } from "./toy-kinds.ts";

/** Of a toy of size 1, in the console's px. */
const RADIUS = 21;
/** A press this far outside a toy still takes it, in the console's px. */
const SLOP = 5;
/** A toy this far above the floor casts no shadow, in the console's px. */
const SHADOW_REACH = 170;
/** A toy that is slower than this, and moves less between two checks, is only creeping. In the console's px. */
const STILL = { speed: 60, distance: 6 };
/** Toys that merely touch are farther apart than this share of the sum of their radii. */
const DEEP_OVERLAP = 0.66;
/** How often a toy tries to leave the pocket, or to stand up, before it gives up. */
const MOST_TRIES = 3;
const SECRETS = ["No peeking!", "Guess what?", "Not yet…", "Shh!", "It's a surprise"];

export class Toy {
  body!: Body;
  state: "loose" | "held" | "leaving" = "loose";
  readonly #element: HTMLElement;
  readonly #drawing: HTMLElement;
  readonly #shade = add(stage, "shade");
  readonly #face?: Face;
  readonly #size = between(0.94, 1.06);
  readonly #hand = new Hand();
  #wasTouched = false;
  #spits = 0;
  #jumps = 0;
  #lastChecked: Point = [Infinity, Infinity];

  constructor(
    readonly kind: ToyKind,
    readonly pocket: Pocket,
    start: (radius: number) => BodyOptions,
  ) {
    const element = (this.#element = add(stage, "toy", kind === HANDHELD ? "a" : "div"));
    element.dataset.kind = kind.name;
    element.style.setProperty("--size", `${this.#size}`);
    // It is pressed by its outline. A square would cover its neighbours in a pile.
    const [width, height = width, corner = width] = kind.outline;
    const length = (share: number, times = 1): string =>
      `calc(${times * (share * RADIUS * kind.size + SLOP)} * var(--px))`;
    Object.assign(element.style, { width: length(width, 2), height: length(height, 2), borderRadius: length(corner) });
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

  /**
   * Makes its body anew for the room, as high above the floor and as far from the pocket to the wall as
   * before. If one of the `placed` toys is there, it goes on top.
   */
  fit(before: typeof room, placed: readonly Toy[]): void {
    const { x, y } = this.body;
    const { radius } = this;
    const offset = x - before.mouth[0];
    const [oldNear, oldFar] = floorSpan(before, (radius * before.unit) / room.unit);
    const [near, far] = floorSpan(room, radius);
    const share = clamp((Math.abs(offset) - oldNear) / (oldFar - oldNear), 0, 1);
    const isBeside = Math.abs(offset) > HALF_WIDTH * before.unit;
    const distance = isBeside ? near + share * (far - near) : (Math.abs(offset) * room.unit) / before.unit;
    const height = ((before.floor - y) * room.unit) / before.unit;
    const newX = room.mouth[0] + Math.sign(offset) * distance;
    let newY = room.floor - height;
    // Two boxes that start deep in each other can stay locked together.
    const overlaps = (other: Toy): boolean =>
      Math.hypot(other.body.x - newX, other.body.y - newY) < DEEP_OVERLAP * (other.radius + radius);
    while (placed.some(overlaps)) newY -= radius;
    this.#rebuild({ position: [newX, Math.max(newY, radius)] });
  }

  /** Stops it where it is, until its body is woken. */
  sleep(): void {
    const { x, y, vx, vy, spin } = this.body;
    this.#rebuild({ position: [x, y], velocity: [vx, vy], spin, asleep: true });
  }

  /** Whether it has all but stayed in place since the last call. */
  checkStillness(): boolean {
    const { x, y, speed } = this.body;
    const [lastX, lastY] = this.#lastChecked;
    this.#lastChecked = [x, y];
    const isSlow = speed < STILL.speed * room.unit;
    return this.state === "loose" && isSlow && Math.hypot(x - lastX, y - lastY) < STILL.distance * room.unit;
  }

  /** Call it on every frame. */
  update(): void {
    const { body, radius } = this;
    const isOnItsWayOut = this.state === "loose" && body.vy < -STILL.speed * room.unit;
    if (this.state !== "leaving" && !isOnItsWayOut && this.pocket.contains(body)) this.#fallIn();
    const nearness = clamp(1 - (room.floor - radius - body.y) / (SHADOW_REACH * room.unit), 0, 1);
    this.#shade.style.transform = `translateX(${body.x}px) scale(${(0.4 + 0.7 * nearness) * this.kind.size})`;
    this.#shade.style.opacity = `${this.state === "leaving" ? 0 : 0.8 * nearness}`;
  }

  look(): void {
    this.#face?.watch(this.body, pointer.at);
  }

  fadeOut(): void {
    this.state = "leaving";
    this.#element.animate({ opacity: 0 }, { duration: 600, fill: "forwards" });
    after(0.6, () => this.remove());
  }

  /** Shakes, and says something. */
  talk(): void {
    if (!isCalm())
      this.#drawing.animate({ rotate: ["0deg", "14deg", "-14deg", "0deg"] }, { duration: 140, iterations: 3 });
    say(this.body, 1.1 * this.radius, oneOf(SECRETS));
  }

  /** A special that has come to rest on its side jumps, spinning just enough to land upright. */
  rightItself(): void {
    const { body } = this;
    const tilt = body.angle - 360 * Math.round(body.angle / 360);
    if (this.state !== "loose" || body.speed > 26 * room.unit) return;
    if (Math.abs(tilt) < 26) this.#jumps = 0;
    if (Math.abs(tilt) < 26 || this.#jumps++ >= MOST_TRIES) return;
    const up = 325 * room.unit;
    body.setVelocity(0, -up, -tilt / ((2 * up) / room.gravity));
  }

  remove(): void {
    this.body.destroy();
    this.#element.remove();
    this.#shade.remove();
  }

  /** The pocket swallows a toy that someone has played with, or that finds no room outside. */
  #fallIn(): void {
    const hasNoRoom = !this.kind.halo && this.#spits >= MOST_TRIES;
    if (this.#wasTouched || hasNoRoom) this.#getSwallowed();
    else this.#getSpatOut();
  }

  #getSwallowed(): void {
    const { body, pocket } = this;
    const { mouth } = room;
    this.state = "leaving";
    const to: Point = [mouth[0] + 0.3 * (body.x - mouth[0]), mouth[1] + 1.4 * this.radius];
    body.launch({ to, duration: 0.38, arrive: 300 * room.unit, turn: 131, endScale: 0.5 });
    after(0.38, () => this.remove());
    pocket.body.kick({ squash: 5 });
    pocket.peek(1.2, "happy");
    burst("twinkles", mouth, 5, { spread: 60, speed: 4 });
  }

  /** First to the nearer side. If it comes back, that side may be full, so the sides take turns. */
  #getSpatOut(): void {
    const { body, radius } = this;
    const { mouth, unit } = room;
    const offset = body.x - mouth[0];
    const side = (offset < 0 ? -1 : 1) * (this.#spits++ % 2 ? -1 : 1);
    const up = between(406, 499) * unit;
    const toClear = ((HALF_WIDTH + 24) * unit + radius - side * offset) / ((2 * up) / room.gravity);
    body.teleport(body.x, mouth[1] - radius - RIM * unit);
    body.setVelocity(side * Math.max(between(104, 186) * unit, toClear), -up, side * between(229, 516));
    body.kick({ squash: 8 });
    this.pocket.heave(4);
  }

  #rebuild(start: BodyOptions): void {
    if (this.state === "leaving") return this.remove();
    const { angle } = this.body;
    this.body.destroy();
    this.state = "loose";
    this.#build({ angle, ...start });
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
      restitution: kind.restitution * (isCalm() ? 0.3 : 1),
      friction: 0.35,
      angularDamping: isCalm() ? 12 : 1.4,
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
    body.onHit(({ x, y, ny, speed }) => {
      const isOnFloor = ny < -0.7 && y > room.floor - 4 * unit;
      if (isOnFloor && speed > 330 * unit) burst("dust", [x, y] satisfies Point, 5, { spread: 170 });
    });
    body.draggable({
      mode: "tether",
      strength: unit,
      onGrab: () => {
        this.#wasTouched = true;
        this.#jumps = 0;
        if (this.state !== "leaving") this.state = "held";
      },
      onDrag: (event) => this.#hand.follow(event),
      onRelease: (end, event) => this.#letGo(end, event),
    });
  }

  #letGo(end: DragEnd, event: PointerEvent): void {
    if (this.state !== "held") return;
    this.state = "loose";
    if (end === "tap") this.#jump();
    // It may still be swinging on its tether, and left to itself it could miss the mouth.
    else if (end === "drop" && this.pocket.isUnder(this.body) && !this.#hand.isThrowing(event)) this.#getSwallowed();
  }

  #jump(): void {
    const [up, spin] = this.kind === MYSTERY ? [191, 120] : [360, 570];
    this.body.setVelocity(this.body.vx, Math.min(this.body.vy, -up * room.unit), withRandomSign(spin));
    this.body.kick({ squash: 8 });
    if (this.kind === MYSTERY) this.talk();
  }
}

/** The least and the most distance from the pocket's middle at which a toy fits beside it. */
function floorSpan({ unit, width }: typeof room, radius: number): [near: number, far: number] {
  return [(HALF_WIDTH + RIM) * unit + radius, width / 2 - radius];
}

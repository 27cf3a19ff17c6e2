// The toys together: which comes out next, where it is thrown, and when they sleep.
import { type Body, type BodyOptions, type Point, step } from "wobble-physics";
import { isCalm } from "./calm.ts";
import { after } from "./clock.ts";
import { between, shuffled } from "./math.ts";
import { HALF_WIDTH, type Pocket } from "./pocket.ts";
import { room } from "./stage.ts";
import { Toy } from "./toy.ts";
import { HANDHELD, MYSTERY, ORDINARY, type ToyKind } from "./toy-kinds.ts";

/** There is room for a toy for every so many of the console's px of width. */
const WIDTH_A_TOY = 35;
/** How often toys are checked for having come to rest, in seconds. */
const CHECK_INTERVAL = 0.5;
/** A throw rises by at least this share of its reach, or it would hit the rim. */
const LEAST_RISE = 0.3;
/** The O watches a toy that is faster than this, in the console's px/s. */
const EYE_CATCHING = 150;

export class Toys {
  #all: Toy[] = [];
  #bag: ToyKind[] = [];
  #pops = 0;
  #side = 1;
  /** What cancels the next check. There is none while the toys sleep. */
  #cancelCheck?: () => void;

  constructor(readonly pocket: Pocket) {}

  get all(): Toy[] {
    return (this.#all = this.#all.filter((toy) => !toy.body.destroyed));
  }

  find(kind: ToyKind): Toy | undefined {
    return this.all.find((toy) => toy.kind === kind);
  }

  pop(): void {
    this.#pops++;
    const special = this.#pops % 6 === 0 ? HANDHELD : this.#pops % 8 === 4 ? MYSTERY : undefined;
    if (!this.#bag.length) this.#bag = shuffled(ORDINARY);
    if (Math.random() < 0.8) this.#side *= -1;
    this.toss(special && !this.find(special) ? special : this.#bag.pop()!, this.#side * between(0.1, 1));
    this.pocket.peek(0.8, "happy");
    this.#surplus.forEach((toy) => toy.fadeOut());
  }

  fit(before: typeof room): void {
    this.#surplus.forEach((toy) => toy.remove());
    const lowestFirst = this.all.toSorted((a, b) => b.body.y - a.body.y);
    lowestFirst.forEach((toy, index) => toy.fit(before, lowestFirst.slice(0, index)));
    this.wake();
  }

  /** The contract's solver lets a pile creep without end, so toys are put to sleep from here, all together. */
  sleep(): void {
    this.#cancelCheck?.();
    this.#cancelCheck = undefined;
    this.all.forEach((toy) => toy.sleep());
  }

  /** Wakes them all, and puts off the next check. */
  wake(): void {
    if (this.#cancelCheck) this.#cancelCheck();
    else this.all.forEach((toy) => toy.body.wake());
    this.#cancelCheck = after(CHECK_INTERVAL, () => this.#check());
  }

  /** The sign of `aim` is the side, and its size, up to 1, is how far out the toy should land. */
  toss(kind: ToyKind, aim: number): void {
    const toy = new Toy(kind, this.pocket, (radius) => arc(kind, radius, aim));
    if (kind.halo) toy.body.settle(0.22, 0.15);
    this.#all.push(toy);
    this.pocket.heave(14);
    this.wake();
  }

  /** Stands a toy on the floor with no throw. */
  place(kind: ToyKind, aim: number): void {
    const start = (radius: number): BodyOptions => ({
      position: [room.mouth[0] + reach(radius, aim), room.floor - radius],
    });
    this.#all.push(new Toy(kind, this.pocket, start));
  }

  /** The toy that is held. */
  get held(): Body | undefined {
    return this.all.find((toy) => toy.state === "held")?.body;
  }

  /** The highest of the fast toys, which is the nearest to the letters. */
  get eyeCatcher(): Point | undefined {
    const fast = this.all.map((toy) => toy.body).filter((body) => body.speed > EYE_CATCHING * room.unit);
    return fast.map(({ x, y }): Point => [x, y]).sort((a, b) => a[1] - b[1])[0];
  }

  /** The oldest ordinary toys that the room is too narrow for. */
  get #surplus(): Toy[] {
    const live = this.all.filter((toy) => toy.state !== "leaving");
    const excess = live.length - Math.round(room.width / room.unit / WIDTH_A_TOY);
    return live.filter((toy) => !toy.kind.halo && toy.state !== "held").slice(0, Math.max(excess, 0));
  }

  #check(): void {
    const moving = this.all.filter((toy) => !toy.checkStillness());
    if (isCalm() && !moving.length) {
      this.sleep();
      // A new body is hidden until its first tick, which would show as a blink.
      step();
      return;
    }
    if (!isCalm()) for (const toy of this.all) if (toy.kind.halo) toy.rightItself();
    this.wake();
  }
}

/** From the mouth across to where a toy is aimed. */
function reach(radius: number, aim: number): number {
  const nearest = 69 * room.unit + radius;
  const farthest = Math.max(0.8 * (room.width / 2 - radius), nearest);
  return Math.sign(aim) * (nearest + (farthest - nearest) * Math.abs(aim));
}

/** A throw from the mouth that clears the rim. Three in ten go high. */
function arc(kind: ToyKind, radius: number, aim: number): BodyOptions {
  const { mouth, unit, gravity, floor } = room;
  const fallTime = (height: number): number => Math.sqrt((2 * Math.max(height, 0)) / gravity);
  const isHigh = !kind.halo && Math.random() < 0.3;
  const distance = Math.abs(reach(radius, aim));
  const rise = Math.max(isHigh ? between(0.6, 0.95) * mouth[1] : between(52, 80) * unit, LEAST_RISE * distance);
  const climb = fallTime(rise);
  const toFloor = distance / (climb + fallTime(floor - radius - mouth[1] + rise));
  const pastRim = ((HALF_WIDTH + 12) * unit + radius) / (climb + fallTime(rise - radius));
  return {
    position: [mouth[0], mouth[1] + radius / 4],
    angle: between(-20, 20),
    velocity: [Math.sign(aim) * Math.max(toFloor * (isHigh ? 1.8 : 1), pastRim), -gravity * climb],
    spin: Math.sign(aim) * (kind.halo ? between(29, 115) : between(115, 516)),
  };
}

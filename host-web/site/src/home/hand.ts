// The pointer's recent path, which tells a throw from a drop.
import { room } from "./stage.ts";

/** The pointer's speed is averaged over this long, in ms. */
const WINDOW = 80;
/** A pointer that lets go faster than this, upward or sideways, is throwing. In the console's px/s. */
const THROW_SPEED = 350;

export class Hand {
  #path: PointerEvent[] = [];

  follow(event: PointerEvent): void {
    this.#path = [...this.#path.filter(({ timeStamp }) => event.timeStamp - timeStamp <= WINDOW), event];
  }

  isThrowing(release: PointerEvent): boolean {
    this.follow(release);
    const [first = release] = this.#path;
    const distance = Math.max(Math.abs(release.clientX - first.clientX), first.clientY - release.clientY);
    return distance / (WINDOW / 1000) > THROW_SPEED * room.unit;
  }
}

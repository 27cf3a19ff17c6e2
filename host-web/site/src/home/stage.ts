// The world, its measures and its walls.
import { createWorld, type Point, type Spring } from "wobble-physics";
import { add, find } from "../dom.ts";
import { isCalm } from "./calm.ts";

export const LAYER = { toys: 1, letters: 2, walls: 4 };
export const WALL = { layer: LAYER.walls, friction: 0.75 };

/** In the console's px/s². */
const GRAVITY = 1250;

export const stage = find(".stage");
export const world = createWorld({ root: stage, seed: Math.floor(Math.random() * 1e9) });

/** A spring that, on a calm page, comes to rest without swinging. */
export const spring = (stiffness: number, damping: number): Spring => ({
  stiffness,
  damping: isCalm() ? 2 * Math.sqrt(stiffness) : damping,
});

/** The scene as the browser has laid it out. `unit` is how many px one of the console's takes. */
export const room = { unit: 1, gravity: GRAVITY, width: 0, floor: 0, mouth: [0, 0] as Point };

export function measureRoom(): void {
  const pocket = find(".pocket.front");
  room.unit = pocket.offsetWidth / 101;
  room.gravity = GRAVITY * room.unit;
  room.width = stage.clientWidth;
  room.floor = find(".floor").offsetTop;
  room.mouth = [room.width / 2, pocket.offsetTop];
  world.setGravity(0, room.gravity);
}

/** The top bar's lower edge is the ceiling. */
export function buildWalls(): void {
  for (const side of ["left", "right", "under", "over"]) {
    world.collider({ shape: { node: add(stage, `wall ${side}`) }, ...WALL });
  }
}

export const isInView = (): boolean => !stage.classList.contains("out-of-view");

/** Calls `onChange` when the stage is scrolled out of the window, or back into it. */
export function watchView(onChange: () => void): void {
  const notice = (entries: IntersectionObserverEntry[]): void => {
    if (entries.at(-1)?.isIntersecting === isInView()) return;
    stage.classList.toggle("out-of-view");
    onChange();
  };
  // A link to the next section leaves the stage touching the window's edge, which would count as in view.
  new IntersectionObserver(notice, { rootMargin: "-8px 0px 0px" }).observe(stage);
}

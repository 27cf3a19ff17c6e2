// The world, its measures, its walls, and the text and buttons that toys bounce off.
import { type Body, type Collider, createWorld, type Point, type Spring } from "wobble-physics";
import { add, find } from "../dom.ts";

export const LAYER = { toys: 1, letters: 2, walls: 4 };
export const WALL = { layer: LAYER.walls, friction: 0.75 };

/** In the console's px/s². */
const GRAVITY = 1250;
/** A toy needs this much room over the mouth to get out of the pocket, in the console's px. */
const HEADROOM = 80;

export const stage = find(".stage");
export const world = createWorld({ root: stage, seed: Math.floor(Math.random() * 1e9) });

export const isMotionReduced = (): boolean => document.documentElement.classList.contains("calm");

/** A spring that, on a calm page, comes to rest without swinging. */
export const spring = (stiffness: number, damping: number): Spring => ({
  stiffness,
  damping: isMotionReduced() ? 2 * Math.sqrt(stiffness) : damping,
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

/** On a short screen, what is this close over the pocket would trap toys, so they pass behind it. */
function isInTheWay(node: Element): boolean {
  const { left, width, bottom } = node.getBoundingClientRect();
  const [from, lowest] = world.fromClient({ clientX: left, clientY: bottom });
  const [x, y] = room.mouth;
  const headroom = HEADROOM * room.unit;
  return lowest > y - headroom && from < x + headroom && from + width > x - headroom;
}

let furniture: (Body | Collider)[] = [];

export function fitFurniture(): void {
  furniture.forEach((piece) => piece.destroy());
  const solids = [...stage.querySelectorAll(".solid")].filter((node) => !isInTheWay(node));
  furniture = solids.flatMap((node) => {
    const body = world.body({
      views: [node],
      anchor: { to: "layout", spring: spring(900, 60), spin: spring(230, 13) },
      jelly: { squash: { ...spring(540, 12), limit: 0.2, across: 0.3 } },
    });
    const { unit } = room;
    const owner = {
      body,
      minSpeed: 120 * unit,
      squash: 1 / (200 * unit),
      squashLimit: 3,
      spin: 0.08 / unit,
      spinLimit: 40,
    };
    return [body, world.collider({ shape: { node, corner: 14 }, owner, ...WALL })];
  });
}

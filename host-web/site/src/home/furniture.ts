// The tagline and the buttons, which toys bounce off where there is room to go round them.
import type { Body, Collider, Zone } from "wobble-physics";
import { isInView, LAYER, room, spring, stage, WALL, world } from "./stage.ts";

/** A toy needs this much room over the mouth to get out of the pocket, in the console's px. */
const HEADROOM = 80;
/** Throws at the letters need this share of the room's width to be free on each side. */
const LANE = 0.3;

let parts: (Body | Collider | Zone)[] = [];

export function fitFurniture(): void {
  parts.forEach((part) => part.destroy());
  parts = [...stage.querySelectorAll(".furniture")].flatMap((node) => {
    const isSolid = !isInTheWay(node);
    const body = world.body({
      views: [node],
      anchor: { to: "layout", spring: spring(900, 60), spin: spring(230, 13) },
      jelly: { squash: { ...spring(540, 12), limit: 0.2, across: 0.3 } },
    });
    return [body, isSolid ? collider(node, body) : sensor(node, body)];
  });
}

/** Whether it would trap toys over the pocket, or shield the letters from a throw. */
function isInTheWay(node: Element): boolean {
  const { left, width, bottom } = node.getBoundingClientRect();
  const [from, lowest] = world.fromClient({ clientX: left, clientY: bottom });
  const to = from + width;
  const [x, y] = room.mouth;
  const headroom = HEADROOM * room.unit;
  const isOverPocket = lowest > y - headroom && from < x + headroom && to > x - headroom;
  return isOverPocket || Math.min(from, room.width - to) < LANE * room.width;
}

function collider(node: Element, body: Body): Collider {
  const { unit } = room;
  const owner = {
    body,
    minSpeed: 120 * unit,
    squash: 1 / (200 * unit),
    squashLimit: 3,
    spin: 0.08 / unit,
    spinLimit: 40,
  };
  return world.collider({ shape: { node, corner: 14 }, owner, ...WALL });
}

/** Toys fly past in front of it, and it only trembles. */
function sensor(node: Element, body: Body): Zone {
  const zone = world.zone({ shape: { node }, mask: LAYER.toys });
  zone.onEnter(() => isInView() && body.kick({ squash: 1.5 }));
  return zone;
}

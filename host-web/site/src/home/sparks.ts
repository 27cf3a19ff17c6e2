// Five pools of sixty particles.
import type { Burst, Emitter, EmitterOptions, Point } from "wobble-physics";
import { add } from "../dom.ts";
import { isCalm } from "./calm.ts";
import { isInView, room, stage, world } from "./stage.ts";

const POOL = 60;
const STARS = ["yellow", "pink", "cyan", "lilac", "white", "yellow dot", "pink dot", "cyan dot"];

/** Speeds are in the console's px. */
const KINDS = {
  sparks: {
    life: [0.62, 0.82],
    speed: [250, 470],
    drag: 6,
    size: [0.6, 1.1],
    spin: [0, 420],
    gravity: [0, 240],
    scale: "pop",
    alpha: "constant",
  },
  puffs: { life: [0.45, 0.85], speed: [151, 441], size: [0.45, 0.9], spin: [0, 500], gravity: [0, 638] },
  trails: { life: [0.35, 0.6], speed: [10, 60], size: [0.4, 0.9], spin: [0, 300], gravity: [0, 120], scale: "shrink" },
  dust: { life: [0.3, 0.55], speed: [50, 130], drag: 4, size: [0.5, 1], spin: [0, 120], textures: ["dust"] },
  twinkles: {
    life: [1.6, 2.8],
    speed: [17, 41],
    size: [0.25, 0.5],
    gravity: [0, -5.8],
    alpha: "twinkle",
    stream: { spread: 40 },
  },
} satisfies Record<string, Partial<EmitterOptions>>;
type Kind = keyof typeof KINDS;

const pools = new Map<Kind, { views: HTMLElement[]; emitter: Emitter }>();

export function fitSparks(): void {
  const scaled = ([a, b]: Point): Point => [a * room.unit, b * room.unit];
  for (const [kind, options] of Object.entries(KINDS) as [Kind, Partial<EmitterOptions> & { speed: Point }][]) {
    const before = pools.get(kind);
    before?.emitter.destroy();
    const look = kind === "trails" || kind === "twinkles" ? "spark behind" : "spark";
    const views = before?.views ?? Array.from({ length: POOL }, () => add(stage, look));
    const speed = scaled(options.speed);
    const gravity = scaled(options.gravity ?? [0, 0]);
    pools.set(kind, { views, emitter: world.emitter({ textures: STARS, ...options, views, speed, gravity }) });
  }
  const { mouth, unit } = room;
  if (!isCalm() && isInView())
    pools.get("twinkles")?.emitter.stream(3.2, mouth[0] - 38 * unit, mouth[1] - 8 * unit, 77 * unit, 6 * unit);
}

export function burst(kind: Kind, [x, y]: Point, count: number, how?: Burst): void {
  if (!isCalm()) pools.get(kind)?.emitter.burst(x, y, count, how);
}

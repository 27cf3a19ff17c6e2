// The entry with soft bodies and water, in Node, against closed forms.
import { expect, test } from "@playwright/test";
import { restore, save } from "wobble-physics/snapshot";
import { type Area, createWorld, type Point, step, type World } from "wobble-physics/soft";
import type { Recorded } from "wobble-physics/tape";
import { checkWithCommand, inNode, save as saveFiles } from "./support/tape.ts";

let world: World;
test.beforeEach(() => void (world = createWorld()));
test.afterEach(() => world.destroy());

/** Its inside is from -80 to 80, and its floor is at y = 0. */
function tank(): void {
  world.collider({ shape: { box: [120, 20], at: [0, 20] } });
  for (const x of [-100, 100]) world.collider({ shape: { box: [20, 200], at: [x, -200] } });
}

/** A concave outline of 4,800 px². */
const ELL: Point[] = [
  [-40, -40],
  [0, -40],
  [0, 0],
  [40, 0],
  [40, 40],
  [-40, 40],
];

const axis = (points: ArrayLike<number>, which: number): number[] =>
  Array.from(points).filter((_, at) => at % 2 === which);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** By the shoelace formula. It is positive if the points run clockwise. */
function areaOf(points: ArrayLike<number>): number {
  const [xs, ys] = [axis(points, 0), axis(points, 1)];
  return xs.reduce((sum, x, at) => sum + (xs.at(at - 1)! * ys[at]! - x * ys.at(at - 1)!) / 2, 0);
}

/** The points that each loop of a path passes through. */
function loopsOf(path: string): number[][] {
  return (path.match(/(?<=M)[^Z]+/g) ?? []).map((loop) => {
    let [x, y] = [0, 0];
    return loop.split("c").flatMap((curve) => {
      const [dx = 0, dy = 0] = curve.split(" ").slice(-2).map(Number);
      return [(x += dx), (y += dy)];
    });
  });
}

test("a soft body has the area of its shape, keeps it when it lands, and its path passes through its outline", () => {
  world.collider({ shape: { box: [1000, 50], at: [0, 50] } });
  const bodies = [{ circle: 30 }, { box: [40, 20] as Point }, { polygon: ELL }].map((shape, nth) =>
    world.softBody({ shape, position: [200 * nth, -100] }),
  );
  for (const ticks of [0, 240]) {
    step(ticks);
    for (const [nth, area] of [Math.PI * 900, 3200, 4800].entries()) {
      const body = bodies[nth]!;
      expect(body.area / area).toBeCloseTo(1, 1);
      expect(areaOf(body.outline) / body.area).toBeCloseTo(1, 3);
      expect(areaOf(loopsOf(body.path)[0]!) / body.area).toBeCloseTo(1, 1);
      if (ticks) expect(Math.abs(Math.max(...axis(body.outline, 1)))).toBeLessThan(1.5);
    }
  }
  expect(world.softBodies).toEqual(bodies);
});

test("a square sags by about its softness, at any size", () => {
  world.collider({ shape: { box: [2000, 50], at: [0, 50] } });
  const cases = [
    [20, 0.04],
    [80, 0.04],
    [80, 0.1],
    [40, undefined],
  ] as const;
  const bodies = cases.map(([half, softness], nth) =>
    world.softBody({ shape: { box: [half, half] }, position: [400 * nth, -half - 0.5], softness, damping: 0.5 }),
  );
  step(300);
  for (const [nth, [half, softness = 0.04]] of cases.entries()) {
    const heights = axis(bodies[nth]!.outline, 1);
    const sag = 1 - (Math.max(...heights) - Math.min(...heights)) / (2 * half);
    expect(Math.abs(sag / softness - 1), `case ${nth}`).toBeLessThan(0.4);
  }
});

test("a column of water spreads to the depth that its volume gives, sleeps, and is drawn as one body", () => {
  tank();
  const { water } = world;
  expect(water.fill({ box: [40, 80], at: [-40, -80] })).toBe((80 * 160) / 8 ** 2);
  for (let second = 0; second < 40 && !world.resting; second++) step(60);
  expect([water.count, water.sleeping, water.countIn({ box: [80, 45], at: [0, -45] })]).toEqual([200, true, 200]);
  expect(Math.abs(mean(axis(water.positions, 1)) + 40)).toBeLessThan(2);
  const loops = loopsOf(water.path);
  expect(loops).toHaveLength(1);
  expect(Math.abs(areaOf(loops[0]!) / (80 * 160) - 1)).toBeLessThan(0.08);
});

test("a raft of half water's density floats half under, and a soft body of twice sinks", () => {
  tank();
  const raft = world.body({ shape: { box: [32, 16] }, position: [-35, -150], density: 0.5 });
  const stone = world.softBody({ shape: { circle: 20 }, position: [45, -150], density: 2 });
  const count = world.water.fill({ box: [80, 56], at: [0, -56] });
  step(600);
  const level = -(count * 8 ** 2 + 0.5 * 64 * 32 + stone.area) / 160;
  expect(Math.abs(raft.y - level)).toBeLessThan(4);
  // It is in the lowest third of the water.
  expect(stone.y).toBeGreaterThan(level / 3);
});

test("a source adds its rate, its drops fall freely, and a drain takes them all", () => {
  const source = world.source({ shape: { box: [4, 4] }, rate: 10, velocity: [200, 0] });
  const drain = world.drain({ shape: { box: [1000, 100], at: [0, 700] } });
  step(61);
  expect([source.dropsPassed, drain.dropsPassed, world.water.count]).toEqual([10, 0, 10]);
  const [[x = 0, y = 0], [vx = 0, vy = 0]] = [world.water.positions, world.water.velocities];
  expect(vx).toBeCloseTo(200, 0);
  expect(vy / ((980 * x) / 200)).toBeCloseTo(1, 1);
  expect(y / ((980 * (x / 200) ** 2) / 2)).toBeCloseTo(1, 1);
  source.setFlow({ rate: 0 });
  step(120);
  expect([source.dropsPassed, drain.dropsPassed, world.water.count, world.resting]).toEqual([10, 10, 0, true]);
  source.setFlow({});
  step(60);
  expect([source.dropsPassed, world.sources, world.drains]).toEqual([20, [source], [drain]]);
});

test("pouring adds only what has room, and water can be taken away", () => {
  const { water } = world;
  world.setGravity(0, 0);
  expect([water.pour(0, 0), water.pour(0, 0), water.pour(500, 0, { width: 40, velocity: [100, 0] })]).toEqual([
    3, 0, 5,
  ]);
  expect(axis(water.positions, 0).map((x) => Math.round(x) + 0)).toEqual([-8, 0, 8, 500, 500, 500, 500, 500]);
  expect([water.remove({ circle: 30, at: [500, 0] }), water.remove(), water.path]).toEqual([5, 3, ""]);
});

test("counting changes nothing, and finds the drops that removing takes", () => {
  const { water } = world;
  water.fill({ box: [80, 80] });
  const snapshot = save(world);
  const moved = (points: Point[]): Point[] => points.map(([x, y]) => [x + 8, y - 16]);
  const cases: [Area, number][] = [
    [{ box: [16, 24], at: [72, 0] }, 3 * 6],
    [{ box: [16, 16], corner: 16 }, 16],
    // The corners of a grid of 4 by 4 are 17 px from its middle.
    [{ circle: 15, at: [8, -16] }, 12],
    [{ chain: moved(ELL) }, 4800 / 64],
    [{ polygon: moved([ELL[0]!, [40, -40], ELL[4]!, ELL[5]!]) }, 100],
  ];
  for (const [area, count] of cases) {
    expect(water.countIn(area)).toBe(count);
    expect(Buffer.compare(save(world).bytes, snapshot.bytes)).toBe(0);
    expect(water.remove(area)).toBe(count);
    restore(world, snapshot);
  }
  expect(() => water.countIn({ polygon: ELL })).toThrow("cannot make the area");
});

test("the surface has a loop for each body of water and each hole, however far apart they are", () => {
  const { water } = world;
  water.fill({ box: [80, 80] });
  const removed = water.remove({ box: [32, 32] });
  for (const x of [-1e6, 1e6 + 1.7]) water.pour(x, -x, { width: 8, velocity: [0, 0] });
  const areas = loopsOf(water.path)
    .map(areaOf)
    .sort((a, b) => a - b);
  expect(areas).toHaveLength(4);
  const [hole = 0, small = 0, large = 0, pool = 0] = areas;
  expect(Math.abs(hole / (-removed * 64) - 1)).toBeLessThan(0.15);
  expect(pool / (160 * 160)).toBeCloseTo(1, 1);
  // A lone drop is round, and about as wide as its square.
  for (const area of [small, large]) expect(Math.abs(Math.sqrt((4 * area) / Math.PI) - 8)).toBeLessThan(1);
});

test("a mistake gets a message that names it, and changes nothing", () => {
  const { water } = world;
  const circle = { circle: 10 };
  const mistakes: [() => unknown, string][] = [
    [() => createWorld({ water: { dropSize: 0 } }), "world.water.dropSize must be from 1 to 256, not 0"],
    [() => createWorld({ water: { size: 4 } as object }), 'world.water has no option "size"'],
    [() => createWorld({ solver: "contract", water: {} }), "world.water needs the solid solver"],
    [() => world.softBody(undefined as never), "body.shape is missing"],
    [() => world.softBody({ shape: circle, softness: 1 }), "body.softness must be from 0.002 to 0.25, not 1"],
    [() => world.softBody({ shape: circle, kinematic: true } as never), 'body has no option "kinematic"'],
    [
      () =>
        world.softBody({
          shape: {
            polygon: [
              [0, 0],
              [40, 40],
              [40, 0],
              [0, 20],
            ],
          },
        }),
      "the outline crosses itself",
    ],
    [() => world.softBody({ shape: { polygon: Array(65).fill([0, 0]) as Point[] } }), "the limit is 64"],
    [() => water.fill({ box: [400, 400] }), "cannot fill the area: more than 8192 drops"],
    [() => water.fill({ box: [1e8, 1e8] }), "cannot fill the area"],
    [() => water.fill(undefined as never), "area must be { circle } or { box }"],
    [() => water.pour(NaN, 0), "pour's x must be a finite number"],
    [() => world.source({ shape: circle, rate: -1 }), "source.rate must be from 0 to 10000, not -1"],
    [() => world.drain({} as never), "drain.shape is missing"],
  ];
  for (const [mistake, message] of mistakes) expect(mistake, message).toThrow(message);
  expect([water.count, world.bodies, world.zones, world.sources]).toEqual([0, [], [], []]);
});

test("what has been destroyed is empty", () => {
  const jelly = world.softBody({ shape: { circle: 10 } });
  world.water.pour(100, 0);
  step();
  world.destroy();
  const { water } = world;
  expect([jelly.path, jelly.outline.length, water.path, water.fill({ circle: 20 }), water.count]).toEqual([
    "",
    0,
    "",
    0,
    0,
  ]);
});

test("a snapshot brings back the water, a destroyed soft body and a source, and the run repeats", () => {
  tank();
  const jelly = world.softBody({ shape: { polygon: ELL }, position: [0, -120], density: 0.6 });
  const source = world.source({ shape: { circle: 8, at: [50, -250] } });
  world.water.fill({ box: [80, 24], at: [0, -24] });
  step(30);
  const look = () => [jelly.path, world.water.path, source.dropsPassed];
  const [snapshot, then] = [save(world), look()];
  step(40);
  const later = look();
  for (const object of [jelly, source]) object.destroy();
  world.water.remove();
  expect(restore(world, snapshot).revived).toEqual([jelly, source]);
  expect(look()).toEqual(then);
  step(40);
  expect(look()).toEqual(later);
  expect(later).not.toEqual(then);
});

test("the simulator repeats a recording to the same bits, from its start and from its middle", () => {
  const recordings = inNode<Recorded[]>(`
    let recording = record();
    const world = soft.createWorld({ water: { dropSize: 6, viscosity: 20 } });
    world.collider({ shape: { chain: [[-90, -200], [-80, 0], [80, 0], [90, -200]], radius: 4 } });
    const jelly = world.softBody({ shape: { polygon: ${JSON.stringify(ELL)} }, position: [0, -120], density: 0.6 });
    const source = world.source({ shape: { circle: 8, at: [50, -250] } });
    world.water.fill({ box: [70, 20], at: [0, -24] });
    soft.step(40);
    result = [recording.stop()];
    recording = record();
    world.drain({ shape: { circle: 10, at: [-60, -10] } });
    world.joint({ type: "rope", a: jelly, to: [0, -200] });
    source.setFlow({ velocity: [-100, 0] });
    world.onTick(() => world.water.pour(-50, -150, { velocity: [30, 100] }));
    world.water.remove({ circle: 15, at: [0, -10] });
    soft.step(40);
    result.push(recording.stop());`);
  for (const recording of recordings) {
    expect(new Set(recording.hashes.match(/(?<=^\d+ )\w+/gm)).size).toBe(40);
    expect(checkWithCommand(saveFiles(recording))).toMatch(/^frames=40 /);
  }
});

// The package with no DOM at all.
import { expect, test } from "@playwright/test";
import { type Body, createWorld, hasPhysics, type Point, step, type World } from "wobble-physics";

let world: World;
test.beforeEach(() => void (world = createWorld()));
test.afterEach(() => world.destroy());

const floor = () => world.collider({ shape: { box: [1000, 50], at: [0, 150] } });

test("it imports in Node, and a body falls as theory says", () => {
  expect([hasPhysics(), typeof document]).toEqual([true, "undefined"]);
  const ball = world.body({ shape: { circle: 10 }, linearDamping: 0 });
  step(60);
  expect(ball.vy).toBeCloseTo(980, 1);
  // Semi-implicit Euler, in 120 substeps.
  expect(ball.y).toBeCloseTo((980 / 2) * (1 + 1 / 120), 1);
  expect([ball.mode, ball.home, ball.grounded, ball.airborne]).toEqual(["free", undefined, -1, false]);
});

test("an event arrives at the start of the next tick, at the body and then at the world", () => {
  const received: string[] = [];
  const body = world.body();
  world.onLand((landed) => received.push(`world ${landed === body}`));
  body.onLand((speed) => received.push(`body ${speed}`));
  body.launch({ from: [0, 0], to: [0, 100], duration: 0.5, arrive: 300 });
  step(30);
  expect([received, body.y]).toEqual([[], 100]);
  step();
  expect(received).toEqual(["body 300", "world true"]);
});

test("a world listens only while it has a handler", () => {
  const body = world.body();
  expect(world.listening).toBe(false);
  const stop = world.onHit(() => {});
  body.onLand(() => {});
  stop();
  stop();
  expect(world.listening).toBe(true);
  body.destroy();
  expect(world.listening).toBe(false);
});

test("a hit names both things, and a zone tells of all but a destroyed body's leaving", () => {
  const ground = floor();
  const zone = world.zone({ shape: { box: [500, 20], at: [0, 50] } });
  const [kept, toDestroy] = [0, 100].map((x) =>
    world.body({ shape: { circle: 5 }, position: [x, 0], hitSpeed: 100, restitution: 0 }),
  );
  const left: Body[] = [];
  const others: unknown[] = [];
  zone.onEnter((body) => body === toDestroy && body.destroy());
  zone.onLeave((body) => left.push(body));
  world.onHit(({ other, ny }) => others.push(other === ground, ny));
  step(120);
  expect([left.map((body) => body === kept), others, world.bodies.length, world.resting]).toEqual([
    [true],
    [true, -1],
    1,
    true,
  ]);
});

test("dropped events add up on the world", () => {
  const dropped: number[] = [];
  world.onOverflow((count) => dropped.push(count));
  for (let count = 0; count < 200; count++) world.body().launch({ duration: 0.01 });
  step(2);
  expect([dropped, world.droppedEvents]).toEqual([[72], 72]);
});

test("surfaces move points, and picking finds the body on top", () => {
  const split = createWorld({ surfaces: { auxiliary: [40, 296] } });
  const [, top] = [0, 1].map(() => split.body({ shape: { box: [10, 10] }, position: [50, 306], pickable: true }));
  expect(split.toWorld(10, 10, "auxiliary")).toEqual([50, 306]);
  expect([split.pick(10, 10, "auxiliary") === top, split.pick(10, 10)]).toEqual([true, undefined]);
  split.destroy();
  expect([top?.destroyed, top?.x]).toEqual([true, 0]);
});

test("a mistake is refused with its place and its cause", () => {
  const chain = Array.from({ length: 33 }, (_, x): Point => [x, 0]);
  const mistakes: [() => unknown, string][] = [
    [() => world.collider({ shape: { chain } }), "collider.shape.chain has 33 items; the limit is 32"],
    [() => world.body({ position: [1, NaN] }), "body.position[1] must be a finite number, not NaN"],
    [
      () => world.body({ jelly: { dent: { gian: 1 } as never } }),
      'body.jelly.dent has no option "gian"; it has gain, limit',
    ],
    [() => world.body({ anchor: { to: "layout" } }), 'body.anchor.to is "layout", which needs a view'],
    [() => world.body({ views: [null as never] }), "body.views[0] must be an element or its id, not null"],
    [() => world.zone({} as never), "zone.shape is missing"],
    [() => world.body().impulse(1, "2" as never), 'each number of body.impulse() must be a finite number, not "2"'],
    [() => createWorld({ solver: "solid" } as never), 'import "wobble-physics/solid"'],
    [() => Array.from({ length: 5000 }, () => world.body()), "no room for another body; the limit is 4096"],
  ];
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
});

test("a handler hears nothing that happened before it came", () => {
  floor();
  world.body({ shape: { circle: 10 }, position: [0, 89], velocity: [0, 300], hitSpeed: 200 });
  const stop = world.onHit(() => {});
  step();
  stop();
  step(600);
  const received: unknown[] = [];
  world.onHit((hit) => received.push(hit));
  step();
  expect(received).toEqual([]);
});

test("a negative size is refused", () => {
  expect(() => world.body({ shape: { circle: -5 } })).toThrow("body.shape.circle must be zero or more, not -5");
  expect(() => world.collider({ shape: { box: [5, -1], at: [0, 0] } })).toThrow("zero or more, not [5, -1]");
});

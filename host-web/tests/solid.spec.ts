// The solid solver's entry, against closed forms.
import { expect, test } from "@playwright/test";
import type * as Solid from "wobble-physics/solid";
import { type Break, createWorld, step } from "wobble-physics/solid";
import { ball, floor, GRAVITY, UNDAMPED, useWorld, world } from "./support/solid.ts";

useWorld();

test("a tower stands, bears its weight, sleeps, and is woken by a blast", () => {
  const ground = floor();
  const tower = Array.from({ length: 10 }, (_, nth) =>
    world.body({ shape: { box: [8, 8] }, position: [0, -8 - 16 * nth] }),
  );
  const foot = tower[0]!;
  const top = tower[9]!;
  step(300);
  expect([top.sleeping, world.resting, foot.mass]).toEqual([true, true, 256]);
  expect(Math.hypot(top.x, top.y + 152)).toBeLessThan(2);
  const lift = (from: unknown) =>
    foot.contacts.filter(({ other }) => other === from).reduce((sum, { force, ny }) => sum - force * ny, 0);
  expect(lift(ground) / (256 * GRAVITY)).toBeCloseTo(10, 1);
  expect(lift(tower[1]) / (256 * GRAVITY)).toBeCloseTo(-9, 1);
  world.explode(-20, -152, 60, 500);
  step(10);
  expect([top.sleeping, top.x > 20]).toEqual([false, true]);
});

test("a pendulum on a rod has theory's period, and its ends can be drawn", () => {
  const bob = ball([10, 100]);
  const rod = world.joint({ type: "rod", a: bob, to: [0, 0] });
  const crossings: number[] = [];
  for (let tick = 0, was = bob.x; tick < 600; tick++, was = bob.x) {
    step();
    if (was > 0 && bob.x <= 0) crossings.push(tick / 60);
  }
  expect((crossings[4]! - crossings[0]!) / 4).toBeCloseTo(2 * Math.PI * Math.sqrt(Math.hypot(10, 100) / GRAVITY), 1);
  expect(rod.ends).toEqual([
    [bob.x, bob.y],
    [0, 0],
  ]);
  expect(rod.length).toBeCloseTo(Math.hypot(10, 100), 0);
});

test("a rope bears a weight and can be paid out, and a spring sags by g over its stiffness", () => {
  const hung = ball([0, 50]);
  const sprung = ball([100, 50]);
  const rope = world.joint({ type: "rope", a: hung, to: [0, 0] });
  const spring = world.joint({ type: "spring", a: sprung, to: [100, 0], spring: { stiffness: 98, damping: 20 } });
  step(180);
  expect(rope.strain / (3 * GRAVITY)).toBeCloseTo(1, 2);
  expect(sprung.y).toBeCloseTo(60, 0);
  rope.setLength(80);
  spring.setSpring({ stiffness: 49, damping: 14 });
  step(240);
  expect([hung.y, sprung.y].map(Math.round)).toEqual([80, 70]);
});

test("a pin's motor turns at its speed up to its limit, and a weld comes along", () => {
  world.setGravity(0, 0);
  const wheel = world.body({ shape: { circle: 20 } });
  const tag = ball([30, 0]);
  const weld = world.joint({ type: "weld", a: tag, b: wheel, at: [20, 0] });
  const pin = world.joint({ type: "pin", a: wheel, motor: { speed: 60, torque: 1e8 }, limits: [-10, 90] });
  step(60);
  expect(wheel.angle).toBeCloseTo(60, 0);
  step(60);
  expect([wheel.angle, tag.y, weld.ends[0][1]].map(Math.round)).toEqual([90, 30, 20]);
  pin.setMotor({ speed: -300, torque: 1e8 });
  step(60);
  expect(wheel.angle).toBeCloseTo(-10, 0);
});

test("a joint goes when it breaks, heard or not, and when its body does", () => {
  const hang = (x: number, breakStrain: number) =>
    world.joint({ type: "rope", a: ball([x, 50]), to: [x, 0], breakStrain });
  const withoutHandler = hang(0, 2 * GRAVITY);
  const strong = hang(50, 9 * GRAVITY);
  step(30);
  expect([withoutHandler.destroyed, strong.destroyed, world.joints.length, world.listening]).toEqual([
    true,
    false,
    1,
    false,
  ]);

  const weak = hang(100, 2 * GRAVITY);
  const received: Break[] = [];
  weak.onBreak((event) => received.push(event));
  const stop = world.onBreak((event) => received.push(event));
  step(30);
  expect(received.map(({ joint, strain }) => joint === weak && strain > 2 * GRAVITY)).toEqual([true, true]);
  stop();
  strong.a.destroy();
  expect([strong.destroyed, world.joints.length, world.listening]).toEqual([true, 0, false]);
});

test("polygons, capsules and parts have their areas, and a ray finds them", () => {
  const wedge = world.body({
    shape: {
      polygon: [
        [0, 0],
        [30, 0],
        [0, -20],
      ],
    },
    position: [100, 0],
  });
  const pill = world.body({
    shape: {
      capsule: [
        [-10, 0],
        [10, 0],
      ],
      radius: 5,
    },
    position: [200, 0],
  });
  const ell = world.body({ shape: { box: [10, 5] }, parts: [{ box: [20, 5], at: [15, -15], angle: 90 }] });
  expect([wedge.mass, pill.mass, ell.mass].map(Math.round)).toEqual([300, Math.round(200 + 25 * Math.PI), 600]);
  const hit = world.castRay([15, -100], [15, 0]);
  expect([hit?.target === ell, hit?.y.toFixed(1), hit?.ny.toFixed(1)]).toEqual([true, "-35.0", "-1.0"]);
  expect(world.castRay([50, -100], [50, 0])).toBeUndefined();
});

test("a collider can be a ramp, and a lift", () => {
  world.collider({ shape: { box: [500, 5], at: [1000, 0] }, angle: 30 });
  const disc = world.body({
    shape: { circle: 10 },
    position: [1000, -15 / Math.cos(Math.PI / 6)],
    maxSpin: 9000,
    ...UNDAMPED,
  });
  const lift = world.collider({
    shape: {
      polygon: [
        [-50, 0],
        [50, 0],
        [50, 20],
        [-50, 20],
      ],
    },
  });
  const rider = world.body({ shape: { box: [8, 8] }, position: [0, -8] });
  for (let tick = 1; tick <= 60; tick++) {
    lift.move(0, 10 - tick);
    step();
  }
  expect(rider.y).toBeCloseTo(-68, 0);
  // A disc rolls at two thirds of g sin θ.
  expect(disc.speed / (GRAVITY / 3)).toBeCloseTo(1, 1);
});

test("a world adds up its energy and momentum", () => {
  ball([0, -10]).setVelocity(20, 0);
  expect(world.energy).toEqual({ kinetic: 600, height: 30 * GRAVITY, spring: 0, total: 600 + 30 * GRAVITY });
  expect(world.momentum).toEqual({ x: 60, y: 0, angular: 600 });
});

test("with the contract's solver, the two builds give the same bits", async () => {
  const play = async (entry: string, count: number) => {
    // Slots are used again in the order that they were freed, so each run has an engine with no past.
    const engine = (await import(`../dist/${entry}.js?${count}`)) as typeof Solid;
    const it = engine.createWorld({ solver: "contract" });
    it.collider({
      shape: {
        chain: [
          [-200, -900],
          [-150, 0],
          [150, 0],
          [200, -900],
        ],
        radius: 4,
      },
    });
    const bodies = Array.from({ length: count }, (_, nth) =>
      it.body({ shape: nth % 3 ? { circle: 8 } : { box: [8, 6] }, position: [19 * (nth % 15) - 135, -20 - nth * 1.3] }),
    );
    engine.step(120);
    return bodies.map(({ x, y, angle }) => [x, y, angle]);
  };
  // The broad phase changes its ways with the count.
  for (const count of [12, 90, 300]) expect(await play("solid", count)).toEqual(await play("index", count));
});

test("a mistake is refused with its cause", () => {
  const a = ball([0, 0]);
  const plain = createWorld({ solver: "contract" });
  const mistakes: [() => unknown, string | RegExp][] = [
    [
      () =>
        world.body({
          shape: {
            polygon: [
              [0, 0],
              [9, 0],
              [2, 2],
              [0, 9],
            ],
          },
        }),
      /cannot make the body: .*convex/,
    ],
    [() => world.body({ parts: Array(33).fill({ circle: 1 }) }), "body.parts has 33 items; the limit is 32"],
    [() => world.joint({ type: "rope", a }), "a rope needs joint.b or joint.to"],
    [() => world.joint({ type: "hinge", a } as never), 'joint.type must be "pin" or "rod"'],
    [() => world.joint({ type: "weld", a, length: 3 } as never), 'joint has no option "length"'],
    [() => world.joint({ type: "pin", a, b: a }), "cannot make the joint: "],
    [() => world.joint({ type: "pin", a: plain.body() }), "joint.a must be a live body of this world"],
    [() => plain.joint({ type: "pin", a: plain.body() }), "a joint needs the solid solver"],
    [() => Array.from({ length: 5000 }, () => world.joint({ type: "pin", a })), "joint; the limit is 4096"],
    [() => Array.from({ length: 300 }, () => world.body({ parts: Array(32).fill({ circle: 1 }) })), /parts/],
  ];
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
  plain.destroy();
});

test("a joint refuses a setting that its type does not have", () => {
  const rod = world.joint({ type: "rod", a: ball([0, 0]), to: [0, -50] });
  expect(() => rod.setMotor({ speed: 1, torque: 1 })).toThrow("a rod has no setMotor");
  expect(() => rod.setSpring({ stiffness: 1, damping: 1 })).toThrow("a rod has no setSpring");
});

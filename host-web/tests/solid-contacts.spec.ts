// Contact events, overlap tests and shape casts, against closed forms.
import { expect, test } from "@playwright/test";
import { type ContactBegin, type ContactEnd, type Obstacle, step } from "wobble-physics/solid";
import { ball, floor, GRAVITY, useWorld, world } from "./support/solid.ts";

useWorld();

/** `toEqual` would compare objects by their fields. */
const handles = (objects: (Obstacle | undefined)[]) => objects.map((it) => it?.handle);

test("a contact begins once when a fall ends, lasts through sleep, and ends with a jump", () => {
  const ground = floor();
  const faller = ball([7, -2 - GRAVITY / 8], { contactEvents: true, restitution: 0 });
  ball([100, -20]);
  const begun: ContactBegin[] = [];
  const ended: ContactEnd[] = [];
  for (const source of [faller, world]) {
    source.onContactBegin((event) => begun.push(event));
    source.onContactEnd((event) => ended.push(event));
  }
  // The fall takes 30 ticks.
  step(29);
  expect(begun.length).toBe(0);
  step(3);
  expect(begun.length).toBe(2);
  step(200);
  expect([faller.sleeping, begun.length, ended.length]).toEqual([true, 2, 0]);
  for (const { body, other, x, y, nx, ny } of begun) {
    expect(handles([body, other])).toEqual(handles([faller, ground]));
    expect(Math.hypot(x - 7, y)).toBeLessThan(0.5);
    expect(Math.hypot(nx, ny + 1)).toBeLessThan(1e-3);
  }
  faller.setVelocity(0, -300);
  step(3);
  expect(handles(ended.flatMap(({ body, other }) => [body, other]))).toEqual(handles([faller, ground, faller, ground]));
});

test("both bodies of a bounce report its begin and its end, with opposite normals", () => {
  world.setGravity(0, 0);
  const left = ball([-20, 0], { contactEvents: true, restitution: 1, velocity: [300, 0] });
  const right = ball([20, 0], { contactEvents: true, restitution: 1 });
  const logs = [left, right].map((body) => {
    const log: unknown[] = [];
    body.onContactBegin(({ other, nx }) => log.push(["begin", other.handle, Math.round(nx)]));
    body.onContactEnd(({ other }) => log.push(["end", other.handle]));
    return log;
  });
  step(30);
  expect(logs[0]).toEqual([
    ["begin", right.handle, -1],
    ["end", right.handle],
  ]);
  expect(logs[1]).toEqual([
    ["begin", left.handle, 1],
    ["end", left.handle],
  ]);
});

test("the end of a contact names what was destroyed, even to a handler that came after its begin", () => {
  const ground = floor();
  const crate = world.body({ shape: { box: [8, 8] }, position: [0, -8], contactEvents: true });
  const load = ball([0, -18]);
  step(30);
  const parted: Obstacle[] = [];
  crate.onContactEnd(({ other }) => parted.push(other));
  load.destroy();
  step(2);
  expect(handles(parted)).toEqual(handles([load]));
  ground.destroy();
  step(2);
  expect(handles(parted)).toEqual(handles([load, ground]));
  crate.destroy();
  expect(world.listening).toBe(false);
});

test("a handler can destroy what was touched, and then hears that contact end", () => {
  world.setGravity(0, 0);
  const player = ball([0, 0], { contactEvents: true, velocity: [100, 0], mass: 1000 });
  const coins = [ball([20, 0]), ball([40, 0])];
  const parted: Obstacle[] = [];
  player.onContactBegin(({ other }) => other.destroy());
  player.onContactEnd(({ other }) => parted.push(other));
  step(60);
  expect(handles(world.bodies)).toEqual(handles([player]));
  expect(handles(parted)).toEqual(handles(coins));
});

test("a body finds what it would overlap, at any position and angle, within its mask", () => {
  const ground = floor();
  const near = ball([21, -15]);
  ball([0, -15], { layer: 2 });
  const bar = world.body({ shape: { box: [20, 1] }, position: [0, -15], mask: 1 });
  expect(handles(bar.overlaps())).toEqual(handles([near]));
  expect(bar.overlaps([-1.1, -15])).toEqual([]);
  expect(handles(bar.overlaps([0, -15], 90))).toEqual(handles([ground]));
  expect(bar.overlaps([0, -20.1], 90)).toEqual([]);
  expect(handles(bar.overlaps([21, -15], 90))).toEqual(handles([ground, near]));
  expect([bar.x, bar.y, bar.angle]).toEqual([0, -15, 0]);
  bar.destroy();
  expect(bar.overlaps([21, -15])).toEqual([]);
});

test("a cast circle stops at the sum of the radii, and a parked body serves as the shape", () => {
  const post = ball([50, 6], { shape: { circle: 5 }, gravityScale: 0 });
  const probe = world.body({ shape: { circle: 5 }, position: [50, 5], asleep: true });
  step(10);
  const hit = probe.castShape([0, 0], [100, 0])!;
  expect(hit.target).toBe(post);
  // The centres are then 10 px apart: 8 across and 6 down.
  expect(hit.fraction).toBeCloseTo(0.42, 3);
  expect(Math.hypot(hit.x - 46, hit.y - 3)).toBeLessThan(0.01);
  expect(Math.hypot(hit.nx + 0.8, hit.ny + 0.6)).toBeLessThan(0.01);
  expect(probe.castShape([0, 0], [41, 0])).toBeUndefined();
  expect(probe.castShape([0, -4.1], [100, -4.1])).toBeUndefined();
  expect(handles(probe.overlaps())).toEqual(handles([post]));
  expect(post.overlaps()).toEqual([]);
});

test("a cast box keeps its angle", () => {
  const ground = floor();
  const diamond = world.body({ shape: { box: [10, 10] }, position: [0, -500], angle: 45 });
  const hit = diamond.castShape([30, -100], [30, 0])!;
  expect(hit.target).toBe(ground);
  expect(hit.fraction).toBeCloseTo(1 - Math.SQRT2 / 10, 3);
  expect(Math.hypot(hit.x - 30, hit.y)).toBeLessThan(0.01);
});

test("a mistake in a query or a handler is refused with its cause", () => {
  const body = ball([0, 0]);
  expect(() => body.onContactBegin(() => {})).toThrow("onContactBegin() needs a body that was made with contactEvents");
  expect(() => body.onContactEnd(() => {})).toThrow("onContactEnd() needs a body that was made with contactEvents");
  expect(() => body.overlaps([0, NaN])).toThrow("overlaps' position[1] must be a finite number");
  expect(() => body.overlaps([0, 0], NaN)).toThrow("overlaps' angle must be a finite number");
  // @ts-expect-error A cast needs both ends.
  expect(() => body.castShape([0, 0])).toThrow("castShape's end must be an array of two numbers, not undefined");
});

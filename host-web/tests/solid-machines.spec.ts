// Sliders, wheels, forces and moving surfaces, against closed forms.
import { expect, test } from "@playwright/test";
import { createWorld, step } from "wobble-physics/solid";
import { ball, floor, GRAVITY, UNDAMPED, useWorld, world } from "./support/solid.ts";

useWorld();

const CRATE = { shape: { box: [8, 8] } } as const;

test("a body on a slider falls at g sin θ without turning, and stops at its limit", () => {
  const bead = ball([0, 0]);
  const slider = world.joint({ type: "slider", a: bead, at: [10, 0], axis: [4, 3], limits: [-10, 100] });
  step(30);
  expect(bead.speed / (0.6 * GRAVITY * 0.5)).toBeCloseTo(1, 2);
  expect(slider.translation / (0.5 * 0.6 * GRAVITY * 0.5 ** 2)).toBeCloseTo(1, 1);
  step(60);
  expect(slider.translation).toBeCloseTo(100, 1);
  expect(Math.hypot(bead.x - 80, bead.y - 60)).toBeLessThan(0.1);
  expect(bead.angle).toBeCloseTo(0, 1);
});

test("a slider's motor keeps its speed if it has the force, and otherwise gives all that it has", () => {
  const lift = ball([0, 0]);
  const weight = 3 * GRAVITY;
  const slider = world.joint({ type: "slider", a: lift, axis: [0, -1], motor: { speed: 50, force: 100 * weight } });
  step(60);
  expect(lift.vy).toBeCloseTo(-50, 1);
  expect(slider.translation).toBeCloseTo(50, 0);
  slider.setMotor({ speed: 50, force: 0.75 * weight });
  step(60);
  expect(lift.vy).toBeCloseTo(-50 + GRAVITY / 4, 0);
});

test("a slider runs to the right unless it is given an axis", () => {
  const bead = ball([0, 0], { velocity: [30, 30] });
  const slider = world.joint({ type: "slider", a: bead });
  step(60);
  expect(slider.translation).toBeCloseTo(30, 1);
  expect(bead.y).toBeCloseTo(0, 1);
});

test("a car's suspension sags by its share of g over the stiffness, and its motors drive it at ωr", () => {
  floor({ friction: 1 });
  const chassis = world.body({ shape: { box: [40, 5] }, position: [0, -40], mass: 100, ...UNDAMPED });
  const axles = [-30, 30].map((x) =>
    world.joint({
      type: "wheel",
      a: ball([x, -10], { shape: { circle: 10 }, mass: 10, friction: 1 }),
      b: chassis,
      spring: { stiffness: 98, damping: 10 },
      motor: { speed: 0, torque: 1e6 },
      limits: [-8, 8],
    }),
  );
  step(180);
  for (const axle of axles) expect(axle.translation).toBeCloseTo(-GRAVITY / 2 / 98, 1);
  for (const axle of axles) axle.setMotor({ speed: 360, torque: 1e5 });
  step(180);
  expect(chassis.vx).toBeCloseTo(2 * Math.PI * 10, 0);
  // This spring would sag by 49 px.
  for (const axle of axles) axle.setSpring({ stiffness: 10, damping: 5 });
  step(120);
  for (const axle of axles) expect(axle.translation).toBeCloseTo(-8, 1);
});

test("a kinematic body keeps its velocity under gravity and a load, and carries the load", () => {
  const platform = world.body({ shape: { box: [50, 5] }, position: [0, 5], velocity: [20, -30], kinematic: true });
  const rider = world.body({ ...CRATE, position: [0, -8], velocity: [20, -30], mass: 1e5 });
  step(120);
  expect([platform.vx, platform.vy]).toEqual([20, -30]);
  expect(Math.hypot(platform.x - 40, platform.y + 55)).toBeLessThan(0.01);
  expect(Math.hypot(rider.x - 40, rider.y + 68)).toBeLessThan(0.5);
  platform.setVelocity(0, 0, 10);
  step(60);
  expect(platform.angle).toBeCloseTo(10, 2);
});

test("a conveyor speeds a crate up at μg to its own speed, and can be stopped and reversed", () => {
  const belt = floor({ surfaceSpeed: 100, friction: 0.25 });
  const crate = world.body({ ...CRATE, position: [0, -8], friction: 0.25, ...UNDAMPED });
  step(12);
  expect(crate.vx / (0.25 * GRAVITY * 0.2)).toBeCloseTo(1, 1);
  step(48);
  expect(crate.vx).toBeCloseTo(100, 1);
  belt.setSurfaceSpeed(0);
  step(180);
  expect(crate.sleeping).toBe(true);
  belt.setSurfaceSpeed(-40);
  step(60);
  expect(crate.vx).toBeCloseTo(-40, 1);
});

test("a body jumps through a one-way platform to v²/2g, and lands on it", () => {
  world.collider({ shape: { box: [50, 2], at: [0, -48] }, oneWay: true });
  const jumper = ball([0, 0], { velocity: [0, -GRAVITY / 2], restitution: 0 });
  step(30);
  expect(jumper.y / (-GRAVITY / 8)).toBeCloseTo(1, 1);
  step(90);
  expect(jumper.y).toBeCloseTo(-52, 0);
});

test("rolling resistance slows a disc by two thirds of its coefficient times g", () => {
  floor();
  const rolling = { shape: { circle: 10 }, velocity: [100, 0], spin: 1800 / Math.PI } as const;
  const free = ball([0, -10], rolling);
  const slowed = ball([-500, -10], { ...rolling, rollingResistance: 0.06 });
  step(60);
  expect(free.vx).toBeCloseTo(100, 0);
  expect(slowed.vx).toBeCloseTo(100 - (2 / 3) * 0.06 * GRAVITY, 0);
});

test("forces and torques add up, and last for one tick", () => {
  world.setGravity(0, 0);
  const make = (x: number) => ball([x, 0], { shape: { circle: 10 }, mass: 4 });
  const inertia = (4 * 10 ** 2) / 2;
  const pushed = make(100);
  const turned = make(200);
  const levered = make(300);
  pushed.applyForce(1200, 0);
  pushed.applyForce(1200, -480);
  turned.applyTorque(6000);
  levered.applyForce(0, 600, [310, 0]);
  step(10);
  expect(Math.hypot(pushed.vx - 10, pushed.vy + 2)).toBeLessThan(0.01);
  expect(pushed.spin).toBe(0);
  for (const body of [turned, levered]) expect(body.spin).toBeCloseTo(((6000 / inertia / 60) * 180) / Math.PI, 1);
  expect(levered.vy).toBeCloseTo(2.5, 2);
});

test("a force from onTick is steady, and wakes a sleeping body", () => {
  floor();
  const rocket = ball([0, -2]);
  step(120);
  expect(rocket.sleeping).toBe(true);
  const stop = world.onTick(() => rocket.applyForce(0, -1.5 * rocket.mass * GRAVITY));
  // A frame that runs no tick applies no force.
  step(0);
  step(30);
  expect(rocket.vy / (-GRAVITY / 4)).toBeCloseTo(1, 1);
  const before = rocket.vy;
  stop();
  step(6);
  expect(rocket.vy - before).toBeCloseTo(GRAVITY / 10, 1);
});

test("a mistake in a machine is refused with its cause, and by the types", () => {
  const a = ball([0, 0]);
  const spring = { stiffness: 1, damping: 1 };
  const slider = world.joint({ type: "slider", a });
  const wheel = world.joint({ type: "wheel", a, spring });
  const mistakes: [() => unknown, string][] = [
    [() => world.joint({ type: "slider", a, axis: [0, 0] }), "joint.axis must be a direction, not [0, 0]"],
    [() => world.joint({ type: "wheel", a, spring, limits: [0, NaN] }), "joint.limits[1] must be a finite number"],
    // @ts-expect-error A slider's motor has a force.
    [() => world.joint({ type: "slider", a, motor: { speed: 1, torque: 1 } }), 'joint.motor has no option "torque"'],
    // @ts-expect-error A wheel needs a spring.
    [() => world.joint({ type: "wheel", a }), "joint.spring is missing"],
    // @ts-expect-error A pin has no axis.
    [() => world.joint({ type: "pin", a, axis: [1, 0] }), 'joint has no option "axis"'],
    [() => slider.setMotor({ speed: 1, torque: 1 }), "motor.force must be a finite number, not undefined"],
    [() => wheel.setMotor({ speed: 1, force: 1 }), "motor.torque must be a finite number, not undefined"],
    [() => slider.setSpring(spring), "a slider has no setSpring"],
    [() => wheel.setLength(1), "a wheel has no setLength"],
    [() => a.applyForce(NaN, 0), "each number of body.applyForce() must be a finite number"],
    // @ts-expect-error The point is a pair.
    [() => a.applyForce(1, 0, 5), "applyForce's point must be an array of two numbers, not 5"],
    [() => a.applyTorque(Infinity), "each number of body.applyTorque() must be a finite number"],
    [() => world.body({ rollingResistance: NaN }), "body.rollingResistance must be a finite number"],
    // @ts-expect-error The speed is a number.
    [() => floor({ surfaceSpeed: [1, 0] }), "collider.surfaceSpeed must be a finite number, not [1, 0]"],
  ];
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
});

test("a world of the contract's solver refuses what it would ignore", () => {
  const plain = createWorld({ solver: "contract" });
  const shape = { circle: 5 };
  const body = plain.body({ shape, kinematic: false, rollingResistance: 0 });
  const uses = {
    "body.kinematic": () => plain.body({ kinematic: true }),
    "body.rollingResistance": () => plain.body({ rollingResistance: 0.1 }),
    "body.contactEvents": () => plain.body({ contactEvents: true }),
    "body.applyForce()": () => body.applyForce(1, 0),
    "body.applyTorque()": () => body.applyTorque(1),
    "collider.surfaceSpeed": () => plain.collider({ shape, surfaceSpeed: 1 }),
    "collider.oneWay": () => plain.collider({ shape, oneWay: true }),
    "collider.setSurfaceSpeed()": () => plain.collider({ shape }).setSurfaceSpeed(1),
  };
  for (const [name, use] of Object.entries(uses)) expect(use).toThrow(`${name} needs the solid solver`);
  plain.destroy();
});

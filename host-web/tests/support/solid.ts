// A new solid world for each test, and what the solid entry's tests build in it.
import { test } from "@playwright/test";
import { type BodyOptions, type ColliderOptions, createWorld, type Point, type World } from "wobble-physics/solid";

export const GRAVITY = 980;
export const UNDAMPED = { linearDamping: 0, angularDamping: 0 };

export let world: World;

/** Call it once, at the top of a test file. */
export function useWorld(): void {
  test.beforeEach(() => void (world = createWorld()));
  test.afterEach(() => world.destroy());
}

/** Its top is at y = 0. */
export const floor = (options?: Partial<ColliderOptions>) =>
  world.collider({ shape: { box: [1000, 50], at: [0, 50] }, ...options });

export const ball = (position: Point, options?: BodyOptions) =>
  world.body({ shape: { circle: 2 }, position, mass: 3, ...UNDAMPED, ...options });

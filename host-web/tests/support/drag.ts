// Drags by a mouse and by real touches, on a page from `openBlank`.
import type { Page } from "@playwright/test";
import type * as Wobble from "wobble-physics";
import { openBlank } from "./browser.ts";
import { rendered } from "./clock.ts";

declare global {
  /** The body that a test is about. */
  let body: Wobble.Body;
  /** What its handlers have reported. */
  const heard: unknown[];
}

export type Point = readonly [x: number, y: number];

export interface Pointer {
  down(at: Point): Promise<unknown>;
  move(to: Point): Promise<unknown>;
  up(): Promise<unknown>;
}

export const mouse = (page: Page): Promise<Pointer> =>
  Promise.resolve({
    down: (at) => page.mouse.move(...at).then(() => page.mouse.down()),
    move: (to) => page.mouse.move(...to),
    up: () => page.mouse.up(),
  });

/** Sets the places of all the fingers that are on the screen. */
export async function touchscreen(
  page: Page,
): Promise<(type: "Start" | "Move" | "End", ...at: Point[]) => Promise<void>> {
  const devtools = await page.context().newCDPSession(page);
  // The events' own times keep a slow machine from making a long press of a tap.
  let timestamp = Date.now() / 1000;
  return async (type, ...at) => {
    const touchPoints = at.map(([x, y], id) => ({ x, y, id }));
    await devtools.send("Input.dispatchTouchEvent", {
      type: `touch${type}`,
      touchPoints,
      timestamp: (timestamp += 0.016),
    });
  };
}

export async function finger(page: Page): Promise<Pointer> {
  const touch = await touchscreen(page);
  return { down: (at) => touch("Start", at), move: (to) => touch("Move", to), up: () => touch("End") };
}

/** Runs frames, once the page has seen all that the test has done. */
export async function play(page: Page, frames = 300): Promise<void> {
  await rendered(page);
  await page.evaluate((count) => void Array.from({ length: count }, () => frame()), frames);
}

/** Opens a page, runs `setUp` in it, and lets it settle. */
export async function open(page: Page, markup: string, setUp: string, entry?: string): Promise<void> {
  await openBlank(page, markup, entry);
  await page.evaluate(`window.heard = []; { const { createWorld } = wobble; ${setUp} }; 0`);
  await play(page, 60);
}

/** Moves a pointer that is down along a line, in even steps of one frame each. */
export async function slide(page: Page, pointer: Pointer, from: Point, to: Point, steps = 2): Promise<void> {
  for (let step = 1; step <= steps; step++) {
    await pointer.move([from[0] + ((to[0] - from[0]) * step) / steps, from[1] + ((to[1] - from[1]) * step) / steps]);
    await play(page, 1);
  }
}

/** Presses and moves, and then stands still until the body has lost its speed. */
export async function hold(page: Page, pointer: Pointer, from: Point, to: Point): Promise<void> {
  await pointer.down(from);
  await slide(page, pointer, from, to);
  await play(page, 60);
}

/** Drags with no fling, and lets the page settle. */
export async function drag(page: Page, pointer: Pointer, from: Point, to: Point): Promise<void> {
  await hold(page, pointer, from, to);
  await pointer.up();
  await play(page);
}

/** Lets go in motion, after a frame for each step. */
export async function fling(page: Page, pointer: Pointer, from: Point, to: Point, steps = 3): Promise<void> {
  await pointer.down(from);
  await slide(page, pointer, from, to, steps);
  await pointer.up();
}

/** Where an element's top left corner is drawn, to the nearest px. */
export const cornerOf = (page: Page, selector: string): Promise<number[]> =>
  page.evaluate((it) => {
    const { x, y } = document.querySelector(it)!.getBoundingClientRect();
    return [x, y].map((part) => Math.round(part) + 0);
  }, selector);

export const offsetOf = (page: Page): Promise<number[]> =>
  page.evaluate(() => body.offset.map((part) => Math.round(part) + 0));

export const heardOn = (page: Page): Promise<unknown[]> => page.evaluate(() => heard.splice(0));

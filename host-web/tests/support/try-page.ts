// The "try it" page on a stepped clock, so that no test depends on the machine's speed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./browser.ts";

declare global {
  /** Plays this many frames of a page from `open`. */
  const advance: (frames: number) => void;
}

export type Point = [x: number, y: number];
type Runs<T> = [value: T, frames: number][];
/** The parts of a tape that the tests read. */
export interface Tape {
  frames: number;
  masks: Runs<number>;
  analog?: Runs<number>;
  touch?: [frame: number, words: number[]][];
  wobble?: {
    settings?: Record<string, string>;
    tilt?: Runs<Point>;
    messages?: [frame: number, message: string | Record<string, unknown>][];
  };
}

/** What the simulator prints. It throws if the simulator fails. */
export function simulator(...args: string[]): string {
  const [program = "", ...lead] = process.env.WOBBLE ? [process.env.WOBBLE] : ["cargo", "run", "--quiet", "--"];
  return execFileSync(program, [...lead, ...args], { cwd: "..", encoding: "utf8" }).trim();
}

export const sample = (app: string, file = "v1.txt"): string =>
  readFileSync(`../apps/${app}/tests/samples/${file}`, "utf8");

function installClock(draws: boolean): void {
  let waiting: FrameRequestCallback | undefined;
  let frames = 0;
  const tick = (count: number): void => waiting?.(((frames += count) * 1000) / 60);
  Object.assign(window, {
    requestAnimationFrame: (callback: FrameRequestCallback) => ((waiting = callback), 1),
    advance(count: number) {
      tick(0);
      // The page catches up on a few frames at once, and draws only the last of them.
      for (; count > 0; count -= 4) tick(Math.min(count, 4));
    },
  });
  if (!draws) WebGL2RenderingContext.prototype.drawArrays = () => {};
}

/** Opens the page and plays its first frames. Without a GPU drawing is slow, so it is off unless asked for. */
export async function open(page: Page, query = "app=nexus", { draws = false } = {}): Promise<void> {
  await page.addInitScript(installClock, draws);
  await page.goto(`try/?${query}`);
  await waitForStart(page);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await waitForStart(page);
}

async function waitForStart(page: Page): Promise<void> {
  await page.locator("canvas[data-ready]").waitFor();
  await play(page, 4);
}

export const play = (page: Page, frames: number): Promise<void> => page.evaluate((count) => advance(count), frames);

/** Where a pixel of the touch screen is in the window. */
export async function locate(page: Page, [across, down]: Point): Promise<Point> {
  const { x, y, width, height } = (await page.locator(".screen.touch").boundingBox())!;
  return [x + (width * (across + 0.5)) / 320, y + (height * (down + 0.5)) / 240];
}

/** Presses the touch screen at the first point, and gives each point a frame before it lifts. */
export async function stroke(page: Page, ...points: Point[]): Promise<void> {
  await page.evaluate(() => scrollTo(0, 0));
  for (const [index, point] of points.entries()) {
    await page.mouse.move(...(await locate(page, point)));
    if (!index) await page.mouse.down();
    await play(page, 1);
  }
  await page.mouse.up();
  await play(page, 2);
}

/** Draws a small shape in the Sandbox's sky. */
export const draw = (page: Page, x = 140): Promise<void> =>
  stroke(page, [x, 60], [x + 40, 60], [x + 40, 90], [x, 90], [x, 62]);

export async function press(page: Page, key: string, frames = 2): Promise<void> {
  await page.keyboard.press(key);
  await play(page, frames);
}

export async function drop(page: Page, ...files: [name: string, contents: string | Buffer][]): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      all.forEach(({ name, bytes }) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
      return transfer;
    },
    files.map(([name, contents]) => ({ name, bytes: [...Buffer.from(contents)] })),
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** Clicks a button, and returns the path of the file that it downloads. */
export async function download(page: Page, name: string | RegExp): Promise<string> {
  const button = page.getByRole("button", { name, exact: true });
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export const readTape = (path: string): Tape => JSON.parse(readFileSync(path, "utf8")) as Tape;

export const savedTape = async (page: Page): Promise<Tape> => readTape(await download(page, "Save the tape"));

/** Saves the run so far, and has the simulator check it against the page's hashes. */
export async function checkedTape(page: Page): Promise<Tape> {
  const tape = await download(page, "Save the tape");
  const hashes = await download(page, "Save its hashes");
  const summary = simulator("replay", tape, "--check", hashes).split("\n").at(-1)!;
  await expect(page.locator("#status")).toContainText(summary);
  return readTape(tape);
}

/** What a tape's messages of one kind hold, such as the characters of `typed`. */
export function messages<T>({ wobble }: Tape, kind: string): T[] {
  const all = (wobble?.messages ?? []).map(([, message]) =>
    typeof message === "string" ? { [message]: true } : message,
  );
  return all.flatMap((message) => (kind in message ? [message[kind] as T] : []));
}

export const stored = (page: Page, path: string): Promise<string | null> =>
  page.evaluate((key) => localStorage.getItem(key), `wobble/${path}`);

/** Tells the page that its tab is hidden, which a headless browser's never is. */
export function hide(page: Page): Promise<void> {
  return page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Reflect.deleteProperty(document, "hidden");
  });
}

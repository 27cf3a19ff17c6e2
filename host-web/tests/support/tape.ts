// Pages that are recorded live, with a real clock and real input, and then replayed.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { type BrowserContext, mergeTests, type Page } from "@playwright/test";
import { test as replayTest } from "wobble-physics/playwright";
import type { Recorded, Recording } from "wobble-physics/tape";
import { test as quietTest } from "./browser.ts";
import type { Point, Pointer } from "./drag.ts";

declare global {
  /** What a page's call of `record()` returned. */
  const recording: Recording;
}

export const test = mergeTests(quietTest, replayTest);

const IMPORTS = {
  "wobble-physics": "index",
  "wobble-physics/solid": "solid",
  "wobble-physics/soft": "soft",
  "wobble-physics/tape": "tape",
};

/** Serves a page at `/page/`, with the built package. A later call replaces it. */
export async function serve(
  context: BrowserContext,
  markup: string,
  files: Record<string, string> = {},
): Promise<void> {
  const imports = Object.fromEntries(Object.entries(IMPORTS).map(([name, file]) => [name, `/page/${file}.js`]));
  const head = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`;
  await context.route("**/page/*", (route) => {
    const file = new URL(route.request().url()).pathname.split("/").at(-1)!;
    if (!file) return route.fulfill({ body: head + markup, contentType: "text/html; charset=utf-8" });
    return route.fulfill(
      files[file] ? { body: files[file], contentType: "text/javascript" } : { path: `dist/${file}` },
    );
  });
}

/** Waits for real frames. A test may use any run that this gives, so the machine's speed does not matter. */
export const pause = (page: Page, milliseconds: number): Promise<void> => page.waitForTimeout(milliseconds);

/** Throws something, in real time. */
export async function fling(page: Page, pointer: Pointer, [x, y]: Point, [dx, dy]: Point): Promise<void> {
  await pointer.down([x, y]);
  for (let step = 1; step <= 6; step++) {
    await pointer.move([x + (dx * step) / 6, y + (dy * step) / 6]);
    await pause(page, 8);
  }
  await pointer.up();
}

/** Saves a recording's two files, and returns the tape's path. */
export function save({ tape, hashes }: Recorded, name = "live"): string {
  writeFileSync(test.info().outputPath(`${name}.hashes`), hashes);
  writeFileSync(test.info().outputPath(`${name}.ops`), tape);
  return test.info().outputPath(`${name}.ops`);
}

/** Ends a page's recording, and closes the page. */
export async function stopRecording(page: Page): Promise<Recorded> {
  const files = await page.evaluate(() => recording.stop());
  await page.close();
  return files;
}

/** Checks a tape against its hashes with no browser. It returns the command's last line, or throws. */
export function checkWithCommand(tape: string): string {
  const [program = "", ...lead] = process.env.WOBBLE ? [process.env.WOBBLE] : ["cargo", "run", "--quiet", "--"];
  const args = [...lead, "replay", tape, "--check", tape.replace(/ops$/, "hashes")];
  return execFileSync(program, args, { cwd: "..", encoding: "utf8", stdio: "pipe" }).trim().split("\n").at(-1)!;
}

/** Runs a program in a new process, whose engines are new too, and returns what it assigns to `result`. */
export function inNode<Result>(program: string): Result {
  const source = `import * as contract from "wobble-physics";
    import * as solid from "wobble-physics/solid";
    import * as soft from "wobble-physics/soft";
    import { record } from "wobble-physics/tape";
    let result;
    ${program}
    console.log(JSON.stringify(result));`;
  return JSON.parse(
    execFileSync("node", ["--input-type=module", "--eval", source], { encoding: "utf8", maxBuffer: Infinity }),
  ) as Result;
}

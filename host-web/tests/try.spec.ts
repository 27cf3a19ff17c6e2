import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";

/** The last line that the simulator prints. It throws if the simulator fails. */
function wobble(...args: string[]): string {
  const [program = "", ...lead] = process.env.WOBBLE ? [process.env.WOBBLE] : ["cargo", "run", "--quiet", "--"];
  return execFileSync(program, [...lead, ...args], { cwd: "..", encoding: "utf8" })
    .trim()
    .split("\n")
    .at(-1)!;
}

async function open(page: Page, query = "app=nexus"): Promise<void> {
  await page.goto(`try/?${query}`);
  await page.locator("canvas[data-ready]").waitFor();
}

async function download(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Saves the run so far, has the simulator check it, and returns the tape's text. */
async function checkedTape(page: Page): Promise<string> {
  const tape = await download(page, "Save the tape");
  const hashes = await download(page, "Save its hashes");
  await expect(page.locator("#status")).toContainText(wobble("replay", tape, "--check", hashes));
  return readFileSync(tape, "utf8");
}

/** Moves the mouse to a pixel of the touch screen. */
async function pointAt(page: Page, across: number, down: number): Promise<void> {
  const { x, y, width, height } = (await page.locator("canvas").boundingBox())!;
  await page.mouse.move(x + (width * (40.5 + across)) / 400, y + (height * (296.5 + down)) / 536);
}

const frames = (page: Page, count: number): Promise<void> =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

test("a tape recorded in the browser, with sound, passes wobble replay --check", async ({ page }) => {
  await page.addInitScript(() => {
    // Each buffer is queued as a node of its own.
    window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
      override start(when?: number): void {
        document.body.dataset.received = "";
        super.start(when);
      }
    };
  });
  await open(page);
  await pointAt(page, 160, 180);
  await page.mouse.down();
  await page.mouse.up();
  await page.locator("body[data-received]").waitFor();
  for (const key of ["x", "ArrowLeft", "t", "1"]) await page.keyboard.press(key, { delay: 200 });

  // The stylus at (160, 180), and X.
  expect(await checkedTape(page)).toMatch(/^(?=.*\b92320\b)(?=.*\b4096\b)/s);
});

test("a dropped tape plays to the simulator's hash, and a damaged one is explained", async ({ page }) => {
  const tape = "tests/tapes/nexus-spill.tape.json";
  await open(page);
  await drop(page, "<b>.json", '{"v": 1,\n "masks": oops}');
  await expect(page.locator("#status")).toContainText("Cannot open <b>.json: line 2");
  await drop(page, "spill.tape.json", readFileSync(`../${tape}`, "utf8"));
  await expect(page.locator("#status")).toContainText(`has ended: ${wobble("replay", tape)}`, { timeout: 90_000 });
});

for (const [app, file] of [
  ["sandbox", "sandbox/drawing.txt"],
  ["lab", "lab/last.txt"],
] as const) {
  test(`the ${app} is as it was left after a reload, and its tape carries what it loaded`, async ({ page }) => {
    await open(page, `app=${app}`);
    await frames(page, 10);
    await pointAt(page, 120, 90);
    await page.mouse.down();
    await pointAt(page, 190, 110);
    await frames(page, 4);
    await page.mouse.up();
    await frames(page, 4);
    await checkedTape(page);

    await open(page, `app=${app}`);
    await frames(page, 4);
    expect(await checkedTape(page)).toMatch(new RegExp(`"loaded":\\s*\\["${file}",\\s*"wobble-`));
  });
}

test("two tabs lose no drawing, and a save keeps the one before", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab, "app=sandbox").then(() => frames(tab, 4));
  for (const [tab, x] of [
    [page, 100],
    [other, 200],
  ] as const) {
    await pointAt(tab, x, 60);
    await tab.mouse.down();
    await frames(tab, 4);
    await tab.mouse.up();
    await frames(tab, 4);
    await open(tab);
  }
  const stored = (file: string) => page.evaluate((key) => localStorage.getItem(`wobble/sandbox/${key}`), file);
  const first = await stored("drawing.txt.bak");
  const second = await stored("drawing.txt");
  expect(first).toMatch(/^wobble-scene/);
  expect(first).not.toBe(second);
  expect(await stored("scenes/Other window.txt")).toBe(first);
});

test("a small phone shows both screens", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await open(page);
  await frames(page, 4);
  const [shape, width] = await page
    .locator("canvas")
    .evaluate((it: HTMLCanvasElement) => [it.height / it.width, document.documentElement.scrollWidth]);
  expect([shape, width]).toEqual([536 / 400, 320]);
});

test("the address can give settings, and a wrong one is explained", async ({ page }) => {
  await open(page, "app=sandbox&set=preset=car");
  expect(await checkedTape(page)).toMatch(/"preset":\s*"car"/);
  await open(page, "app=sandbox&set=preset=boat");
  await expect(page.locator("#status")).toContainText(/Cannot start: .*no such preset/);
});

test("a scene from another host goes to its own app, replaces none, and downloads as it came", async ({ page }) => {
  const [car = "", orbit = ""] = ["sandbox", "lab"].map((app) =>
    readFileSync(`../apps/${app}/tests/samples/v1.txt`, "utf8"),
  );
  const fromWindows = `\ufeff${car.replaceAll("\n", "\r\n")}# é`;
  await open(page);
  for (const [name, text, outcome] of [
    ["Car.txt", fromWindows, "Car.txt is now among the Sandbox's"],
    ["car.TXT", car, "car 2.txt is now among the Sandbox's"],
    ["Orbit.txt", orbit, "Orbit.txt is now among the Lab's"],
    ["Bent.txt", car.replace("world ", "wordl "), "Cannot open Bent.txt: line 3"],
    ["Old.txt.bak", car, "Old.txt is now among the Sandbox's"],
    ["Notes", "milk", "it is no tape, and no scene"],
  ] as const) {
    await drop(page, name, text);
    await expect(page.locator("#scene-status")).toContainText(outcome);
  }
  await open(page);
  await expect(page.locator("#scenes button")).toHaveText(["Car.txt", "Old.txt", "car 2.txt", "Orbit.txt"]);
  expect(readFileSync(await download(page, "Car.txt"), "utf8")).toBe(fromWindows);
});

// The "try it" page's runs: their tapes, their replays and their addresses.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { Buttons } from "../generated/wire.ts";
import { test } from "./support/browser.ts";
import { checkedTape, download, draw, drop, hide, messages, open, play, press } from "./support/try-page.ts";
import { readTape, reload, sample, savedTape, simulator, stored, stroke } from "./support/try-page.ts";

const SPILL = "tests/tapes/nexus-spill.tape.json";
const idleTape = (app: string, frames: number): string => `{"v":1,"app":"${app}","masks":[[0,${frames}]]}`;

async function startTape(page: Page, text: string): Promise<void> {
  await drop(page, ["run.json", text]);
  await expect(page.locator("#status")).toHaveText("Playing run.json.");
}

test("a run is seen and heard, and its tape passes wobble replay --check", async ({ page }) => {
  await page.addInitScript(() => {
    // Each buffer is queued as a node of its own.
    window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
      override start(when?: number): void {
        document.body.dataset.received = "";
        super.start(when);
      }
    };
  });
  await open(page, "app=nexus", { draws: true });
  /** How much more blue than red there is on the pocket's denim. */
  const blueness = (canvas: HTMLCanvasElement): number => {
    advance(1);
    const gl = canvas.getContext("webgl2")!;
    const pixel = new Uint8Array(4);
    gl.readPixels(canvas.width / 2, canvas.height * (48 / 536), 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return pixel[2]! - pixel[0]!;
  };
  await expect.poll(() => page.locator("canvas").evaluate(blueness)).toBeGreaterThan(60);
  await stroke(page, [160, 180]);
  for (const key of ["x", "t", "1"]) await press(page, key);
  await page.locator("body[data-received]").waitFor();

  const tape = await checkedTape(page);
  expect(tape.touch?.[0]?.[1]).toEqual([160 + (180 << 9)]);
  expect(tape.masks).toContainEqual([Buttons.X, 1]);
});

test("a tape can be saved midway, plays to the simulator's hash, and leads to the menu", async ({ page }) => {
  await open(page, "app=lab");
  await startTape(page, readFileSync(`../${SPILL}`, "utf8"));
  await play(page, 60);
  expect((await checkedTape(page)).frames).toBe(60);
  await play(page, readTape(`../${SPILL}`).frames);
  await expect(page.locator("#status")).toContainText(`has ended: ${simulator("replay", SPILL)}`);
  await checkedTape(page);

  await press(page, "Escape");
  await expect(page.locator("#status")).toHaveText("Recording this run.");
  expect(await download(page, "Save the tape")).toMatch(/launcher\.tape\.json$/);

  await startTape(page, idleTape("nexus", 600));
  await page.getByRole("button", { name: "Menu", exact: true }).click();
  await expect(page.locator("#status")).toHaveText("Recording this run.");
});

test("a tape stores nothing, but what the player makes after it is saved", async ({ page }) => {
  await open(page, "app=sandbox");
  await draw(page);
  await hide(page);
  await play(page, 2);
  const tape = JSON.stringify(await savedTape(page));
  const usersFiles = { "wobble/sandbox/drawing.txt": sample("sandbox") };
  await page.getByRole("button", { name: "Nexus", exact: true }).click();
  await page.evaluate((files) => (localStorage.clear(), void Object.assign(localStorage, files)), usersFiles);

  await startTape(page, tape);
  await play(page, 40);
  await hide(page);
  await expect(page.locator("#status")).toContainText("has ended");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(usersFiles);

  await draw(page, 60);
  await hide(page);
  await expect(page.locator("#status")).toContainText("playing on");
  expect(await stored(page, "sandbox/drawing.txt")).not.toBe(sample("sandbox"));
  expect(await stored(page, "sandbox/scenes/Before the tape.txt")).toBe(sample("sandbox"));
});

test("a run in a tab that is killed can be downloaded from the next one", async ({ page, context }) => {
  await open(page);
  await press(page, "a", 130);
  const next = await context.newPage();
  await open(next);
  const tape = await download(next, /^Nexus ·/);
  expect(readTape(tape).masks).toContainEqual([Buttons.A, 1]);
  expect(simulator("replay", tape)).toMatch(/^frames=120 /);

  next.once("dialog", (dialog) => void dialog.accept());
  await next.getByRole("button", { name: "Clear the earlier runs" }).click();
  await expect(next.locator("#earlier")).toBeHidden();
});

test("the address gives settings, keeps them for Nexus, and a wrong one is explained", async ({ page }) => {
  await open(page, "app=nexus&set=title=HI");
  await press(page, "a");
  await reload(page);
  expect((await savedTape(page)).wobble?.settings).toEqual({ title: "HI" });
  await page.getByRole("button", { name: "Lab", exact: true }).click();
  await expect(page).toHaveURL(/\?app=lab$/);

  await page.goto("try/?app=sandbox&set=preset=zeppelin");
  await expect(page.locator("#status")).toContainText(/Cannot start: .*no such preset/);
});

test("an edited preset is what a reload opens", async ({ page }) => {
  await open(page, "app=sandbox&set=preset=car");
  await expect(page).toHaveURL(/preset=car$/);
  await draw(page);
  await reload(page);
  const tape = await checkedTape(page);
  expect(tape.wobble?.settings).toBeUndefined();
  expect(messages(tape, "loaded")).toContainEqual(["sandbox/drawing.txt", await stored(page, "sandbox/drawing.txt")]);
});

test("Enter picks an app from the menu, and the address follows", async ({ page }) => {
  await open(page, "app=lab");
  await press(page, "Escape");
  await expect(page).toHaveURL(/try\/$/);
  await press(page, "ArrowDown");
  await press(page, "Enter", 60);
  await expect(page).toHaveURL(/\?app=sandbox$/);
});

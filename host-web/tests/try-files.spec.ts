// The "try it" page's files: what is dropped on it, and what it keeps in the browser.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";
import { checkedTape, download, draw, drop, hide, messages, open, play, press } from "./support/try-page.ts";
import { reload, sample, savedTape, stored } from "./support/try-page.ts";

const CAR = sample("sandbox");
const ORBIT = sample("lab");

/** Leaves no room for even one more character. */
function fillStorage(): void {
  let filling = "";
  for (let size = 1 << 23; size >= 1; size >>= 1) {
    try {
      localStorage.setItem("filling", filling + "x".repeat(size));
      filling += "x".repeat(size);
    } catch {
      // The next size may fit.
    }
  }
}

const everythingStored = (page: Page): Promise<object> => page.evaluate(() => ({ ...localStorage, filling: "" }));

test("a scene goes to its own app however it was saved, replaces none, and downloads as it came", async ({ page }) => {
  const fromWindows = `\ufeff${CAR.replaceAll("\n", "\r\n")}# é`;
  await open(page);
  await drop(
    page,
    ["Car.txt", fromWindows],
    ["car.TXT", CAR.replaceAll("\n", "\r")],
    ["Orbit.json", ORBIT],
    ["Old.txt.bak", CAR],
    [".a:b?.txt", Buffer.from(`\ufeff${CAR}`, "utf16le")],
    ["Bent.txt", CAR.replace("world ", "wordl ")],
    ["Latin.txt", Buffer.from(`${CAR}# é`, "latin1")],
  );
  await expect(page.locator("#scene-status span")).toContainText([
    "Car.txt is now among the Sandbox's",
    "car 2.txt is now among the Sandbox's",
    "Orbit.json.txt is now among the Lab's",
    "Old.txt is now among the Sandbox's",
    "a b.txt is now among the Sandbox's",
    "Cannot open Bent.txt: line 3",
    "Cannot open Latin.txt: it is not UTF-8",
  ]);
  await expect(page.locator("#scenes button")).toHaveText([
    "Car.txt",
    "Old.txt",
    "a b.txt",
    "car 2.txt",
    "Orbit.json.txt",
  ]);
  expect(readFileSync(await download(page, "Car.txt"), "utf8")).toBe(fromWindows);
});

test("any other file is called what it is not, until a good one comes", async ({ page }) => {
  const news = page.locator("[role=status] span");
  await open(page);
  await drop(
    page,
    ["photo.png", readFileSync("../apps/kit/src/art/capitals.png").subarray(0, 999)],
    ["package.json", readFileSync("package.json")],
    ["Cargo.toml", readFileSync("player/Cargo.toml")],
    ["empty", ""],
    ["<b>.json", '{"v": 1,\n "masks": oops}'],
    ["cut.tape.json", '{"v": 1, "ap'],
  );
  await expect(news).toHaveText([
    "Recording this run.",
    /^Cannot open <b>.json: line 2/,
    /^Cannot open cut.tape.json: .*ends too soon/,
    ...["photo.png", "package.json", "Cargo.toml", "empty"].map(
      (name) => `Cannot open ${name}: it is not a tape or a scene.`,
    ),
  ]);

  // Only the browser itself can make the drop of a folder.
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve("player")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await input.send("Input.dispatchDragEvent", { type, x: 20, y: 200, data });
  }
  await expect(news).toHaveText(["Recording this run.", /^Cannot open player: it is not a tape or a scene/]);

  await drop(page, ["good", '{"masks": [[0, 9]], "app": "nexus", "v": 1}']);
  await expect(news).toHaveText(["Playing good."]);
});

test("an app's list follows a drop, another tab and the window's focus", async ({ page, context }) => {
  const save = (name: string): void => localStorage.setItem(`wobble/sandbox/scenes/${name}`, "");
  const lastListing = async (): Promise<unknown> => {
    await play(page, 2);
    return messages<[string, string[]]>(await savedTape(page), "listed").at(-1)?.[1];
  };
  // To copy the drawing that an edited preset replaces, the Sandbox lists its scenes.
  await page.addInitScript((text) => localStorage.setItem("wobble/sandbox/drawing.txt", text), CAR);
  await open(page, "app=sandbox&set=preset=pyramid");
  await draw(page);
  await hide(page);
  await drop(page, ["Later.txt", CAR]);
  await expect(page.locator("#scenes")).toContainText("Later.txt");
  expect(await lastListing()).toContain("Later.txt");

  const other = await context.newPage();
  await other.goto("assets/Fredoka-OFL.txt");
  await other.evaluate(save, "Tab.txt");
  await expect(page.locator("#scenes")).toContainText("Tab.txt");
  expect(await lastListing()).toContain("Tab.txt");

  await page.evaluate(save, "Unannounced.txt");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  expect(await lastListing()).toContain("Unannounced.txt");
});

for (const [app, file] of [
  ["sandbox", "sandbox/drawing.txt"],
  ["lab", "lab/last.txt"],
] as const) {
  test(`the ${app} saves when its tab is hidden, goes on recording, and resumes after a reload`, async ({ page }) => {
    await open(page, `app=${app}`);
    await draw(page);
    await hide(page);
    expect(await stored(page, file)).toMatch(/^wobble-/);
    await press(page, "b");
    expect((await checkedTape(page)).masks).toHaveLength(3);

    await reload(page);
    expect(messages(await checkedTape(page), "loaded")).toContainEqual([file, await stored(page, file)]);
  });
}

test("two tabs lose no drawing, a closed tab saves, and backups can be cleared", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab, "app=sandbox");
  await draw(other, 60);
  await other.close();
  await expect.poll(() => stored(page, "sandbox/drawing.txt")).toMatch(/^wobble-scene/);
  const first = await stored(page, "sandbox/drawing.txt");
  await draw(page);
  await hide(page);
  expect(await stored(page, "sandbox/drawing.txt")).not.toBe(first);
  expect(await stored(page, "sandbox/scenes/Other window.txt")).toBe(first);

  const clear = page.getByRole("button", { name: "Clear backups" });
  page.once("dialog", (dialog) => void dialog.dismiss());
  await clear.click();
  expect(await stored(page, "sandbox/drawing.txt.bak")).toBe(first);
  page.once("dialog", (dialog) => void dialog.accept());
  await clear.click();
  await expect(clear).toBeHidden();
  expect(await stored(page, "sandbox/drawing.txt.bak")).toBeNull();
  expect(await stored(page, "sandbox/scenes/Other window.txt")).toBe(first);
});

test("a full storage is reported, changes nothing, and leaving asks first", async ({ page }) => {
  await open(page, "app=sandbox");
  for (const x of [60, 120]) await draw(page, x).then(() => hide(page));
  await page.evaluate(fillStorage);
  const before = await everythingStored(page);
  await drop(page, ["Car.txt", CAR]);
  await expect(page.locator("#scene-status")).toHaveText("Cannot open Car.txt: the browser's storage is full.");

  await draw(page, 180);
  const questions: string[] = [];
  page.once("dialog", (dialog) => (questions.push(dialog.message()), void dialog.dismiss()));
  await page.getByRole("button", { name: "Lab", exact: true }).click();
  expect(questions).toEqual([expect.stringContaining("could not store")]);
  await expect(page).toHaveURL(/app=sandbox/);
  expect(await everythingStored(page)).toEqual(before);
  expect(messages(await savedTape(page), "failed")).toContainEqual([
    "sandbox/drawing.txt",
    "the browser's storage is full",
  ]);

  await page.evaluate(() => localStorage.removeItem("filling"));
  await page.getByRole("button", { name: "Lab", exact: true }).click();
  await expect(page).toHaveURL(/app=lab/);
  expect(await everythingStored(page)).not.toEqual(before);
});

test("where storage is denied the apps run, and nothing claims to be saved", async ({ page }) => {
  await page.addInitScript(() => {
    const get = (): never => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
  });
  await open(page, "app=sandbox");
  await expect(page.locator("#no-storage")).toBeVisible();
  await page.getByRole("button", { name: "Sound" }).click();
  await draw(page);
  await hide(page);
  await drop(page, ["Car.txt", CAR]);
  await expect(page.locator("#scene-status")).toContainText("does not let this page keep files");
  expect(messages(await checkedTape(page), "done")).toEqual([]);
});

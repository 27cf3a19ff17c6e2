// What the first release left in a browser's storage still opens.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";
import { download, messages, open, sample, savedTape } from "./support/try-page.ts";

/** One of each kind of key that release 0.1.0 wrote. Never rename one, because players' browsers still hold it. */
const STORAGE = {
  "wobble/sandbox/drawing.txt": sample("sandbox", "v1.txt"),
  "wobble/sandbox/settings.txt": sample("sandbox", "settings-v1.txt"),
  "wobble/sandbox/scenes/Go-kart.txt": sample("sandbox", "v1.txt"),
  "wobble/sandbox/scenes/Go-kart.txt.bak": sample("sandbox", "v1.txt").replace("motor=720", "motor=360"),
  "wobble/lab/last.txt": sample("lab", "v1.txt"),
  "wobble/lab/scenes/Two moons.txt": sample("lab", "v1.txt"),
};

async function openWithStorage(page: Page, app: string): Promise<void> {
  await page.addInitScript((items) => Object.assign(localStorage, items), STORAGE);
  await open(page, `app=${app}`);
}

const downloadText = async (page: Page, name: string): Promise<string> =>
  readFileSync(await download(page, name), "utf8");

for (const [app, paths] of [
  ["sandbox", ["sandbox/drawing.txt", "sandbox/settings.txt"]],
  ["lab", ["lab/last.txt"]],
] as const) {
  test(`the ${app} loads the first release's keys`, async ({ page }) => {
    await openWithStorage(page, app);
    const expected = Object.fromEntries(paths.map((path) => [path, STORAGE[`wobble/${path}`]]));
    // A tape records each file that the app loads.
    const loaded = messages<[path: string, text: string]>(await savedTape(page), "loaded");
    expect(Object.fromEntries(loaded)).toEqual(expected);
  });
}

test("the first release's named scenes and backups are listed, and download as they were stored", async ({ page }) => {
  await openWithStorage(page, "launcher");
  await expect(page.locator("#scenes button")).toHaveText(["Go-kart.txt", "Go-kart.txt.bak", "Two moons.txt"]);
  expect(await downloadText(page, "Go-kart.txt")).toBe(STORAGE["wobble/sandbox/scenes/Go-kart.txt"]);
  expect(await downloadText(page, "Go-kart.txt.bak")).toContain("motor=360");
  expect(await downloadText(page, "Two moons.txt")).toBe(STORAGE["wobble/lab/scenes/Two moons.txt"]);
});

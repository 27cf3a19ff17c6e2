// The "try it" page's links to scenes and puzzles. Node's zlib is the second opinion on their encoding.
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";
import { draw, hide, open, play, press, reload, sample, savedTape, stored } from "./support/try-page.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const CAR = sample("sandbox");
const DRAWING = "sandbox/drawing.txt";

const fragmentOf = (text: string): string => `#scene=1.${deflateSync(text).toString("base64url")}`;
const sceneIn = (link: string): string => inflateSync(Buffer.from(link.split("#scene=1.")[1]!, "base64url")).toString();
const startingScene = async (page: Page) => (await savedTape(page)).wobble?.settings?.scene;

async function copyLink(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.locator("#link-status")).toContainText("The link is copied.");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Follows a link to the page that is open already, which the browser does not reload. */
async function follow(page: Page, fragment: string): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), fragment);
}

test("a drawing reaches a friend as a link, which a reload keeps", async ({ page, browser }) => {
  await open(page, "app=sandbox&set=preset=empty");
  await draw(page);
  const link = await copyLink(page);
  await hide(page);
  expect(link).toMatch(/\/try\/#scene=1\.[\w-]+$/);
  expect(sceneIn(link)).toBe(await stored(page, DRAWING));

  const friend = await browser.newPage();
  await open(friend, new URL(link).hash);
  expect(await startingScene(friend)).toBe(sceneIn(link));
  await reload(friend);
  expect(await startingScene(friend)).toBe(sceneIn(link));
  await friend.close();
});

test("a link of version 1 opens its puzzle, which can be passed on", async ({ page }) => {
  await open(page, readFileSync("tests/samples/link-v1.txt", "utf8").trim());
  expect(await savedTape(page)).toMatchObject({
    app: "puzzles-main",
    wobble: { settings: { scene: sample("sandbox", "v3-puzzle.txt") } },
  });
  expect(sceneIn(await copyLink(page))).toContain("\nstar at=");
});

test("a built-in puzzle is shared by its name, and the menu has nothing to share", async ({ page }) => {
  await open(page, "app=puzzles&set=puzzle=2");
  expect(await copyLink(page)).toMatch(/\/try\/\?app=puzzles&set=puzzle=bridge$/);
  await press(page, "0", 8);
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.locator("#link-status")).toContainText("Open the Sandbox or a puzzle first");
  await expect(page.locator("#link")).toBeHidden();
});

test("the link is selected where the browser keeps its clipboard to itself", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await open(page, "app=sandbox&set=preset=car");
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.locator("#link")).toBeFocused();
  expect(sceneIn(await page.evaluate(() => `${getSelection()?.toString()}`))).toContain("name Motor car");
});

test("a link leaves the visitor's drawing alone, and an edit keeps a copy of that", async ({ page }) => {
  await open(page, "app=sandbox&set=preset=empty");
  await draw(page);
  expect(await stored(page, DRAWING)).toBeNull();
  await follow(page, fragmentOf(CAR));
  await expect(page).toHaveURL(/\/try\/#scene=/);
  const own = (await stored(page, DRAWING))!;
  const [shape = "?"] = /^\S+ id=1 .*$/m.exec(own) ?? [];
  await play(page, 4);
  await press(page, "r");
  await hide(page);
  expect(await stored(page, DRAWING)).toBe(own);

  await draw(page, 40);
  await play(page, 8);
  await hide(page);
  expect(await stored(page, DRAWING)).toContain("\npin ");
  expect(await stored(page, "sandbox/scenes/Unsaved 1.txt")).toContain(shape);
  await expect(page).toHaveURL(/\/try\/\?app=sandbox$/);
});

test("a link still opens after an email has wrapped it and ended a sentence with it", async ({ page }) => {
  await open(page, `${fragmentOf(CAR).replace(/.{72}/g, "$&%0D%0A")}).`);
  expect(await startingScene(page)).toBe(CAR);
});

test("a bad link is explained, and the apps still run", async ({ page }) => {
  const good = fragmentOf(CAR);
  const status = page.locator("#link-status");
  await open(page, good.slice(0, -1));
  await expect(status).toContainText("Cannot open this link: it was cut short or changed");
  await expect(page.locator("#status")).toHaveText("Recording this run.");

  const damaged = "cut short or changed";
  const faults = [
    [good.replace("=1.", "=2."), "made by a newer Wobble"],
    [good.slice(0, 60), damaged],
    [fragmentOf(`${CAR}${" ".repeat(50 << 20)}`), "more than the 512 KiB"],
    [`${good.slice(0, 60)}AAAA${good.slice(64)}`, damaged],
    [fragmentOf(CAR.replace("world ", "<b> ")), 'line 3: there is no such thing as "<b>"'],
    ["#scene=", damaged],
    [`#scene=1.${"A".repeat(600_000)}`, "more than the 512 KiB"],
    [`${good.slice(0, 60)}%E2%80%A6`, damaged],
  ] as const;
  for (const [fragment, cause] of faults) {
    await follow(page, fragment);
    await expect(status).toContainText(cause);
  }
  await follow(page, good);
  await expect(status).toBeEmpty();
  expect(await startingScene(page)).toBe(CAR);
});

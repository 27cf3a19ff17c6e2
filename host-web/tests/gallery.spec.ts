// The gallery's examples, each by a mouse and by real touches.
import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { centreOf, test } from "./support/browser.ts";
import { rendered, runFor, stopTime } from "./support/clock.ts";
import { finger, mouse, type Point, type Pointer } from "./support/drag.ts";

const EXAMPLES = ["reorder", "sheet", "carousel", "cards", "tags", "headline", "confetti", "bath"];

/** Opens the gallery with one example in view. */
async function open(page: Page, name: string): Promise<void> {
  await stopTime(page);
  await page.goto("gallery/");
  await page.evaluate(() => document.fonts.ready);
  await runFor(page, 0.1);
  await page.locator(`#${name}-example .demo`).evaluate((demo) => demo.scrollIntoView({ block: "center" }));
  await runFor(page, 2);
}

/** Presses an element, and moves by `[dx, dy]` in a frame for each step. It does not let go. */
async function pull(page: Page, pointer: Pointer, element: Locator, [dx, dy]: Point, steps = 4): Promise<void> {
  const [x, y] = await centreOf(element);
  await pointer.down([x, y]);
  for (let step = 1; step <= steps; step++) {
    await pointer.move([x + (dx * step) / steps, y + (dy * step) / steps]);
    await runFor(page, 0.016);
  }
}

async function release(page: Page, pointer: Pointer): Promise<void> {
  await pointer.up();
  await runFor(page, 2);
}

/** Drags with no fling. */
async function drag(page: Page, pointer: Pointer, element: Locator, by: Point): Promise<void> {
  await pull(page, pointer, element, by, 2);
  await runFor(page, 0.6);
  await release(page, pointer);
}

/** Clicks or taps, and waits for the event. A browser would take a tap that follows a fling as a way to stop it. */
async function press(pointer: Pointer, element: Locator, type = "click"): Promise<void> {
  const seen = await element.evaluateHandle(
    (it, name) => [new Promise((done) => it.addEventListener(name, done))],
    type,
  );
  await pointer.down(await centreOf(element));
  await pointer.up();
  await seen.evaluate(async ([event]) => void (await event));
}

/** The boxes of elements, from the top left corner of their example. */
const boxesOf = (elements: Locator): Promise<DOMRect[]> =>
  elements.evaluateAll((all) =>
    all.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const demo = element.closest(".demo")!.getBoundingClientRect();
      return new DOMRect(x - demo.x, y - demo.y, width, height).toJSON() as DOMRect;
    }),
  );
const boxOf = async (element: Locator): Promise<DOMRect> => (await boxesOf(element))[0]!;

const countShown = (elements: Locator): Promise<number> =>
  elements.evaluateAll(
    (all) => all.filter((it) => it.checkVisibility({ opacityProperty: true, visibilityProperty: true })).length,
  );

test("each example shows its own files, and its script is under 20 lines", async ({ page }) => {
  await page.goto("gallery/");
  for (const name of EXAMPLES) {
    const files = ["js", "html", "css"].map((kind) =>
      readFileSync(`site/gallery/examples/${name}.${kind}`, "utf8").trimEnd(),
    );
    expect(await page.locator(`#${name}-example .listing`).allTextContents()).toEqual(files);
    expect(files[0]!.split("\n").length, name).toBeLessThan(20);
  }
});

for (const [device, pointerOf, use] of [
  ["mouse", mouse, { viewport: { width: 1000, height: 500 } }],
  ["touch", finger, { viewport: { width: 390, height: 600 }, hasTouch: true, isMobile: true }],
] as const) {
  test.describe(`by ${device}`, () => {
    test.use(use);

    test("a row that is dragged past two others stays there", async ({ page }) => {
      await open(page, "reorder");
      const rows = page.locator("#chores li");
      const places = await boxesOf(rows);
      await drag(page, await pointerOf(page), rows.first(), [0, 140]);
      await expect(rows).toHaveText([/ghost/, /planet/, /star/, /bolt/, /heart/]);
      await expect(page.locator("#first-chore")).toHaveText("Feed the ghost");
      for (const [index, { y }] of (await boxesOf(rows)).entries()) expect(y).toBeCloseTo(places[index]!.y, 0);
    });

    test("the sheet ends on a stop after its button, a drag and a fling", async ({ page }) => {
      await open(page, "sheet");
      const [pointer, title] = [await pointerOf(page), page.locator("#sheet h3")];
      const shut = (await boxOf(title)).y;
      await press(pointer, page.locator("#open-sheet"));
      await runFor(page, 2);
      expect(shut - (await boxOf(title)).y).toBeCloseTo(280, 0);
      await drag(page, pointer, title, [0, 100]);
      expect(shut - (await boxOf(title)).y).toBeCloseTo(140, 0);
      // Too short to reach another stop without its speed.
      await pull(page, pointer, title, [0, 60]);
      await release(page, pointer);
      expect((await boxOf(title)).y).toBeCloseTo(shut, 0);
    });

    test("the carousel brings the next slide to the middle, and stops at its first", async ({ page }) => {
      await open(page, "carousel");
      const [pointer, slides] = [await pointerOf(page), page.locator("#track li")];
      const middle = (await boxOf(slides)).x;
      await drag(page, pointer, slides.first(), [-150, 0]);
      expect((await boxOf(slides.nth(1))).x).toBeCloseTo(middle, 0);
      await expect(page.locator("#slide-number")).toHaveText("2");
      await pull(page, pointer, slides.nth(1), [160, 0]);
      await release(page, pointer);
      expect((await boxOf(slides)).x).toBeCloseTo(middle, 0);
      await expect(page.locator("#slide-number")).toHaveText("1");
    });

    test("a nudged card comes back, and thrown ones go until they are dealt again", async ({ page }) => {
      await open(page, "cards");
      const [pointer, cards] = [await pointerOf(page), page.locator("#deck li")];
      const home = (await boxOf(cards)).x;
      await drag(page, pointer, cards.last(), [60, 0]);
      expect((await boxOf(cards.last())).x).toBeCloseTo(home, 0);
      for (const [left, dx] of [
        [3, 100],
        [2, -100],
      ] as const) {
        await pull(page, pointer, cards.nth(left), [dx, 0]);
        await release(page, pointer);
        expect(await countShown(cards)).toBe(left);
      }
      await page.locator("#deal").press("Enter");
      await runFor(page, 2);
      expect(await countShown(cards)).toBe(4);
      for (const { x } of await boxesOf(cards)) expect(x).toBeCloseTo(home, 0);
    });

    test("the tags fall, one can be lifted, and all stay in a box that shrinks", async ({ page }) => {
      await open(page, "tags");
      const [pointer, tags] = [await pointerOf(page), page.locator("#tags li")];
      const fallen = await boxesOf(tags);
      const heights = fallen.map(({ y, height }) => y + height / 2);
      expect(Math.max(...heights)).toBeGreaterThan(370);
      const top = tags.nth(heights.indexOf(Math.min(...heights)));
      const before = (await centreOf(top))[1];
      await pull(page, pointer, top, [0, -100]);
      await runFor(page, 0.6);
      expect(before - (await centreOf(top))[1]).toBeGreaterThan(70);
      await release(page, pointer);
      await page.setViewportSize({ width: 320, height: 600 });
      await rendered(page);
      await runFor(page, 2);
      const box = await boxOf(page.locator("#tags"));
      for (const { x, y, width, height } of await boxesOf(tags)) {
        expect(Math.abs(x + width / 2 - box.x - box.width / 2)).toBeLessThan(box.width / 2 - 15);
        expect(Math.abs(y + height / 2 - box.y - box.height / 2)).toBeLessThan(box.height / 2 - 15);
      }
    });

    test("the headline follows its width, and a letter springs home", async ({ page }) => {
      await open(page, "headline");
      const [pointer, letters] = [await pointerOf(page), page.locator("#headline [style*=inline-block]")];
      const wide = await boxOf(letters);
      await press(pointer, page.getByLabel("Width"), "input");
      await runFor(page, 3);
      const home = await boxOf(letters);
      expect(home.height).toBeLessThan(wide.height * 0.9);

      await pull(page, pointer, letters.first(), [0, -80]);
      await runFor(page, 0.6);
      expect(home.y - (await boxOf(letters)).y).toBeGreaterThan(60);
      await release(page, pointer);
      const drawn = await boxesOf(letters);
      await page.addStyleTag({ content: "#headline span { transform: none !important }" });
      for (const [index, { x, y }] of (await boxesOf(letters)).entries()) {
        expect(Math.hypot(x - drawn[index]!.x, y - drawn[index]!.y)).toBeLessThan(2);
      }
    });

    test("the jellies fall into the bath and float, and one can be dunked", async ({ page }) => {
      await open(page, "bath");
      const [pointer, faces, water] = [await pointerOf(page), page.locator("#bath li"), page.locator("#water")];
      await faces.first().and(page.locator("[style*=touch-action]")).waitFor();
      await runFor(page, 5);
      const [{ y: level }, afloat] = [await boxOf(water), await boxOf(faces)];
      expect(Math.abs(afloat.y + afloat.height / 2 - level)).toBeLessThan(40);
      await pull(page, pointer, faces.first(), [0, 70]);
      await runFor(page, 1);
      const [face, skin] = [await boxOf(faces), await boxOf(page.locator("#bath path"))];
      expect(face.y + face.height / 2 - afloat.y - afloat.height / 2).toBeGreaterThan(25);
      expect(Math.abs(skin.y + skin.height / 2 - face.y - face.height / 2)).toBeLessThan(10);
    });

    test("confetti flies up from the button, and is gone in two seconds", async ({ page }) => {
      await open(page, "confetti");
      const [pieces, button] = [page.locator("#party i"), page.locator("#party button")];
      expect(await countShown(pieces)).toBe(0);
      await press(await pointerOf(page), button);
      await runFor(page, 0.3);
      expect(await countShown(pieces)).toBe(60);
      expect(Math.max(...(await boxesOf(pieces)).map(({ y }) => y))).toBeLessThan((await boxOf(button)).y);
      await runFor(page, 2);
      expect(await countShown(pieces)).toBe(0);
    });
  });
}

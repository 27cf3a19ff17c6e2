import { expect, type FrameLocator, type Page } from "@playwright/test";
import type * as Overlay from "wobble-physics/overlay";
import type * as Soft from "wobble-physics/soft";
import type * as Solid from "wobble-physics/solid";
import { centreOf, openBlank, test } from "./support/browser.ts";

declare global {
  const overlay: Overlay.Overlay;
  const thrown: Solid.Body;
}

const COLOURS = {
  awake: [0xff, 0x5f, 0xa2],
  resting: [0x4c, 0xc9, 0xf0],
  colliders: [0xb9, 0xae, 0xdb],
  homes: [0x5e, 0xe6, 0xa0],
  contacts: [0xff, 0xd2, 0x3f],
  joints: [0xff, 0x94, 0x47],
  zones: [0xb5, 0x83, 0xff],
};
type Box = { x: number; y: number; width: number; height: number };

const CARD = `<div id="card" style="position:absolute;left:100px;top:60px;width:80px;height:40px"></div>`;

// Sharp lines have pixels of their exact colour at this scale.
test.use({ deviceScaleFactor: 2 });

const panel = (page: Page): FrameLocator => page.frameLocator("wobble-overlay iframe");
const press = (page: Page, name: string): Promise<void> =>
  panel(page).getByRole("button", { name, exact: true }).click();
const status = (page: Page) => panel(page).locator(".status");

const show = (page: Page): Promise<void> =>
  page.evaluate(async (file) => {
    const { showOverlay } = (await import(file)) as typeof Overlay;
    Object.assign(window, { overlay: showOverlay() });
  }, "/blank/overlay.js");

/** Throws the card, in a world with no gravity. */
const throwCard = (page: Page, root?: string): Promise<void> =>
  page.evaluate((selector) => {
    const world = wobble.createWorld({
      gravity: [0, 0],
      root: selector ? document.querySelector(selector)! : undefined,
    });
    const card = world.body({ views: [document.getElementById("card")!], shape: "view" });
    frame();
    card.setVelocity(300, 120, 200);
    Object.assign(window, { thrown: card });
  }, root);

const run = (page: Page, frames: number): Promise<void> =>
  page.evaluate((count) => Array.from({ length: count }).forEach(() => frame()), frames);

/** The box round the pixels of a layer's colour after the overlay's next drawing, if there are any. */
const inkOf = (page: Page, layer: keyof typeof COLOURS): Promise<Box | undefined> =>
  page.evaluate(async (colour) => {
    const root = document.querySelector("wobble-overlay")!.shadowRoot!;
    await new Promise((resolve) => root.querySelector("iframe")!.contentWindow!.requestAnimationFrame(resolve));
    const canvas = root.querySelector("canvas")!;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")!;
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3]! < 250 || colour.some((level, channel) => Math.abs(level - data[at + channel]!) > 3)) continue;
      const [x, y] = [(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)];
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x + 1),
        Math.max(bottom, y + 1),
      ];
    }
    return right < 0 ? undefined : { x: left / 2, y: top / 2, width: (right - left) / 2, height: (bottom - top) / 2 };
  }, COLOURS[layer]);

function expectNear(got: Box | undefined, want: Box): void {
  for (const key of ["x", "y", "width", "height"] as const) {
    expect(Math.abs(got![key] - want[key]), `${JSON.stringify({ got, want })}`).toBeLessThan(2.1);
  }
}

async function expectOutlineOnCard(page: Page): Promise<void> {
  expectNear(await inkOf(page, "awake"), (await page.locator("#card").boundingBox())!);
}

const CONTAINERS: [name: string, markup: string, root?: string][] = [
  ["the page", CARD],
  [
    "a scaled and turned container",
    `<div style="margin:90px;height:200px;transform:scale(0.8) rotate(15deg)">${CARD}</div>`,
  ],
  [
    "a scroller that is the root",
    `<div id="box" style="position:relative;margin:50px;height:300px;border:7px solid;overflow:auto;scale:1.1">
      ${CARD}<div style="height:900px"></div></div>`,
    "#box",
  ],
  [
    "a scroller that is not the root",
    `<div id="box" style="position:relative;height:300px;overflow:auto">${CARD}<div style="height:900px"></div></div>`,
  ],
];

for (const [name, markup, root] of CONTAINERS) {
  test(`an outline stays on its element in ${name}: between ticks, scrolled, and in the past`, async ({ page }) => {
    await openBlank(page, `${markup}<div style="height:2000px"></div>`);
    await throwCard(page, root);
    await show(page);
    await run(page, 20);
    await expectOutlineOnCard(page);

    await press(page, "Pause");
    await page.evaluate(async () => {
      scrollTo(0, 15);
      document.getElementById("box")?.scrollTo(0, 20);
      await new Promise((resolve) => addEventListener("scroll", resolve, { capture: true }));
    });
    await expectOutlineOnCard(page);
    await panel(page).getByRole("slider").fill("-10");
    await expectOutlineOnCard(page);
  });
}

test("scrubbing shows where an element was, and playing goes on as if nothing had happened", async ({ page }) => {
  const finalState = async (): Promise<number[]> => page.evaluate(() => [thrown.x, thrown.y, thrown.angle]);
  await openBlank(page, CARD);
  await throwCard(page);
  await run(page, 31);
  const undisturbed = await finalState();

  await openBlank(page, CARD);
  await show(page);
  await throwCard(page);
  await run(page, 10);
  const [x, y] = await finalState();
  await run(page, 10);
  await panel(page).getByRole("slider").fill("-9");
  await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toHaveText("1 of 1 awake · 10 ticks ago");
  expect(await centreOf(page.locator("#card"))).toEqual([expect.closeTo(x!, 1), expect.closeTo(y!, 1)]);
  expect(await page.evaluate(() => frame())).toBe(false);

  await page.keyboard.press("End");
  await expect(status(page)).toContainText("paused");
  await press(page, "Step");
  await press(page, "Play");
  await run(page, 10);
  expect(await finalState()).toEqual(undisturbed);
});

test("it keeps the last 600 ticks", async ({ page }) => {
  await openBlank(page, CARD);
  await show(page);
  await throwCard(page);
  await page.evaluate(() => wobble.step(700));
  await expect(panel(page).getByRole("slider")).toHaveAttribute("min", "-600");
});

for (const entry of ["index", "solid"]) {
  test(`it marks contacts, homes, zones and rest in a world of ${entry}.js`, async ({ page }) => {
    await openBlank(page, "", entry);
    await show(page);
    await page.evaluate(() => {
      const world = wobble.createWorld();
      world.collider({ shape: { box: [100, 10], at: [200, 210] } });
      world.body({ shape: { circle: 20 }, position: [200, 170], restitution: 0 });
      world.body({ position: [400, 100], anchor: { to: [400, 100], spring: { stiffness: 200, damping: 20 } } });
      world.zone({ shape: { box: [40, 30], at: [500, 100] } });
      wobble.step(180);
    });
    await expect(status(page)).toContainText("0 of 2 awake");
    expectNear(await inkOf(page, "colliders"), { x: 100, y: 200, width: 200, height: 20 });
    expectNear(await inkOf(page, "zones"), { x: 460, y: 70, width: 80, height: 60 });
    expectNear(await inkOf(page, "homes"), { x: 396, y: 96, width: 8, height: 8 });
    // A dot under the ball, and its normal pointing up.
    expectNear(await inkOf(page, "contacts"), { x: 197, y: 188, width: 6, height: 15 });
    expect(await inkOf(page, "awake")).toBeUndefined();
    await press(page, "Contacts");
    expect(await inkOf(page, "contacts")).toBeUndefined();
  });
}

test("boxes that stand side by side touch sideways", async ({ page }) => {
  await openBlank(page, "");
  await show(page);
  await page.evaluate(() => {
    const world = wobble.createWorld({ gravity: [0, 0] });
    for (const x of [100, 140]) world.body({ shape: { box: [20, 30] }, position: [x, 100], mass: 0 });
    wobble.step();
  });
  expectNear(await inkOf(page, "contacts"), { x: 117, y: 67, width: 15, height: 66 });
});

test("it draws the joints of a second engine, and pauses both", async ({ page }) => {
  await openBlank(page, CARD);
  await throwCard(page);
  await show(page);
  await press(page, "Pause");
  await page.evaluate(async (file) => {
    const world = ((await import(file)) as typeof Solid).createWorld();
    const bob = world.body({ shape: { circle: 10 }, position: [400, 200] });
    world.joint({ type: "rod", a: bob, from: [400, 200], to: [400, 100] });
  }, "/blank/solid.js");
  expect(await page.evaluate(() => frame())).toBe(false);
  expectNear(await inkOf(page, "joints"), { x: 397, y: 97, width: 6, height: 106 });
  await press(page, "Step");
  await expect(status(page)).toContainText("2 of 2 awake");
});

test("the page's styles cannot break it, and the page neither sees nor hears it", async ({ page }) => {
  const hostile = `html { transform: scale(0.5) } ::backdrop { background: red } *::before { content: "x" }
    wobble-overlay, iframe, canvas, button, [popover] { display: none !important }`;
  await openBlank(page, `<style>${hostile}</style>${CARD}`);
  await throwCard(page);
  const layout = () => page.evaluate(() => [document.documentElement.offsetHeight, document.body.children.length]);
  const before = await layout();
  await show(page);
  await run(page, 5);
  await expectOutlineOnCard(page);
  expect(await layout()).toEqual(before);
  expect(await page.locator("wobble-overlay iframe").boundingBox()).toMatchObject({ x: 460, width: 328 });
  await press(page, "Move to the other side");
  expect(await page.locator("wobble-overlay iframe").boundingBox()).toMatchObject({ x: 12, width: 328 });
  const [x, y] = await centreOf(page.locator("#card"));
  expect(await page.evaluate(([left, top]) => document.elementFromPoint(left!, top!)!.id, [x, y])).toBe("card");

  await page.evaluate(() => {
    for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, () => console.log(type), true);
  });
  await press(page, "Pause");
  await page.keyboard.press("Space");
  await expect(status(page)).toContainText("live");
});

test("Tab reaches the panel, and closing it puts the page back and restarts the clock", async ({ page }) => {
  await openBlank(page, CARD);
  await throwCard(page);
  await show(page);
  await run(page, 20);
  const present = await centreOf(page.locator("#card"));
  await page.keyboard.press("Tab");
  await expect(panel(page).getByRole("button", { name: "Move to the other side" })).toBeFocused();
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toContainText("5 ticks ago");
  await page.keyboard.press("Escape");
  await page.evaluate(() => overlay.closed);
  await expect(page.locator("wobble-overlay")).toHaveCount(0);
  expect(await centreOf(page.locator("#card"))).toEqual(present);
  expect(await page.evaluate(() => frame())).toBe(true);
});

test("on a server it does nothing", async () => {
  const { showOverlay } = await import("wobble-physics/overlay");
  await expect(showOverlay().closed).resolves.toBeUndefined();
});

test("the gallery fetches it only when its button is pressed", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("gallery/");
  expect(fetched.filter((url) => /overlay|inspector/.test(url))).toEqual([]);
  const button = page.getByRole("button", { name: "Show the overlay" });
  await button.click();
  await expect(status(page)).toContainText(/of \d\d+ awake/);
  await press(page, "Close");
  await expect(button).toHaveAttribute("aria-pressed", "false");
});

test("it draws a soft body and water where they are, and where they were", async ({ page }) => {
  await openBlank(page, "", "soft");
  await show(page);
  await page.evaluate(() => {
    const world = (wobble as unknown as typeof Soft).createWorld({ gravity: [0, 0] });
    world.softBody({ shape: { box: [30, 20] }, position: [100, 100], velocity: [0, 120], linearDamping: 0 });
    world.water.pour(300, 100, { velocity: [0, 120] });
  });
  await run(page, 31);
  await press(page, "Pause");
  const now = (await inkOf(page, "awake"))!;
  // From the body's left side to the right side of the last drop.
  expect(Math.abs(now.x - 70) + Math.abs(now.x + now.width - 312)).toBeLessThan(4);
  expect(Math.abs(now.y + now.height / 2 - 162)).toBeLessThan(2);
  for (let count = 0; count < 3; count++) await press(page, "Step back");
  expect(now.y - (await inkOf(page, "awake"))!.y).toBeCloseTo(6, 0);
});

test("going back reshapes the paths of a soft body and of water, and closing brings back the present", async ({
  page,
}) => {
  await openBlank(page, '<svg><path id="skin" /><path id="sea" /></svg>', "soft");
  await show(page);
  await page.evaluate(() => {
    const world = (wobble as unknown as typeof Soft).createWorld();
    world.softBody({ shape: { box: [30, 20] }, position: [100, 100] }).drawTo("skin");
    world.water.pour(300, 100);
    world.water.drawTo("sea");
  });
  const paths = (): Promise<(string | null)[]> =>
    page.locator("body path").evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  const pathsAfter = (ticks: number) => page.evaluate((count) => wobble.step(count), ticks).then(paths);
  const [past, present] = [await pathsAfter(10), await pathsAfter(2)];
  expect(new Set([...past, ...present]).size).toBe(4);
  for (let count = 0; count < 2; count++) await press(page, "Step back");
  await expect.poll(paths).toEqual(past);
  await page.evaluate(() => overlay.close());
  expect(await paths()).toEqual(present);
});

// Soft bodies and water in a page: the guide's examples, elements, and drawing between ticks.
import { readFileSync } from "node:fs";
import { type BrowserContext, expect, type Page } from "@playwright/test";
import type { SoftBody, World } from "wobble-physics/soft";
import { serve, test } from "./support/tape.ts";

declare const world: World;
declare const jelly: SoftBody;
/** Runs the frames of a 60 Hz display, and returns whether the page wants more. */
declare function play(frames: number): boolean;

const [MARKUP = "", TANK = "", PLUMBING = ""] = [
  ...readFileSync("../docs/web-soft.md", "utf8").matchAll(/```\w+\n(.*?)```/gs),
].map(([, code]) => code);

const CLOCK = `<script>
  let [now, waiting] = [0, undefined];
  requestAnimationFrame = (callback) => ((waiting = callback), 1);
  cancelAnimationFrame = () => (waiting = undefined);
  function play(frames) {
    while (frames--) waiting?.((now += 1000 / 60));
    return !!waiting;
  }</script>`;

async function open(context: BrowserContext, script: string, markup = MARKUP): Promise<Page> {
  await serve(
    context,
    `${CLOCK}<body style="margin: 30px">${markup}<script type="module">${script}; Object.assign(window, { world, jelly });</script>`,
  );
  const page = await context.newPage();
  await page.goto("page/");
  return page;
}

const boxOf = (page: Page, id: string): Promise<{ x: number; y: number; width: number; height: number }> =>
  page.locator(`#${id}`).evaluate((path: SVGPathElement) => DOMRect.fromRect(path.getBBox()).toJSON() as DOMRect);

test("the guide's jelly floats half under, in water of the depth that Archimedes gives", async ({ context }) => {
  const page = await open(context, TANK);
  await page.evaluate(() => play(900));
  const [skin, sea] = [await boxOf(page, "skin"), await boxOf(page, "sea")];
  const level = 320 - 120 - (0.5 * Math.PI * 40 ** 2) / 320;
  expect(Math.abs(sea.y - level)).toBeLessThan(8);
  expect(Math.abs(skin.y + skin.height / 2 - level)).toBeLessThan(8);
});

test("the guide's drain lowers the water, and its tap is off", async ({ context }) => {
  const page = await open(context, TANK + PLUMBING);
  const counts = await page.evaluate(
    () => (play(120), [world.water.count, world.drains[0]!.dropsPassed, world.sources[0]!.dropsPassed]),
  );
  expect(counts[1]).toBeGreaterThan(50);
  expect([counts[0]! + counts[1]!, counts[2]]).toEqual([600, 0]);
});

const FACE = MARKUP.replace(
  "<svg",
  '<p id="face" style="position: absolute; margin: 20px 100px; width: 80px; height: 40px"></p><svg',
);
const withFace = (script: string): string =>
  script.replace(/shape: .* position: \[.*?\]/, 'views: ["face"], shape: "view"');

test("a body starts as its element's box, and between ticks its path keeps up with its view", async ({ context }) => {
  const page = await open(context, withFace(TANK), FACE);
  expect(await page.evaluate(() => [jelly.x, jelly.y, jelly.area].map(Math.round))).toEqual([140, 40, 3200]);
  const y = await page.evaluate(() => (play(25), jelly.y));
  const [skin, face] = [await boxOf(page, "skin"), (await page.locator("#face").boundingBox())!];
  const drawn = skin.y + skin.height / 2;
  expect(y - drawn).toBeGreaterThan(3);
  expect(drawn).toBeCloseTo(face.y + face.height / 2 - 30, 0);
  expect(
    await page.evaluate(() => [
      world.water.countIn({ node: "tank" }),
      world.water.remove({ inside: "tank", pad: -80 }),
    ]),
  ).toEqual([600, 100]);
});

test("drawing does not keep frames coming, and a destroyed body's path is emptied", async ({ context }) => {
  const page = await open(
    context,
    withFace(TANK).replace(/world.water.fill.*/, "") + 'world.onFrame(() => sea.setAttribute("d", ""))',
    FACE,
  );
  // The second call comes after the page's observers have been told.
  await expect.poll(() => page.evaluate(() => play(300)).then(() => page.evaluate(() => play(0)))).toBe(false);
  await expect(page.evaluate(() => jelly.drawTo("tank"))).rejects.toThrow("drawTo needs an SVG <path>, not a <div>");
  await expect(page.locator("#skin")).toHaveAttribute("d");
  await page.evaluate(() => (jelly.destroy(), play(5)));
  await expect(page.locator("#skin")).not.toHaveAttribute("d");
});

test("sleeping water is not traced again while a body moves, and counting it asks for no frame", async ({
  context,
}) => {
  const script = `import { createWorld } from "wobble-physics/soft";
    const world = createWorld({ gravity: [0, 0] });
    const jelly = world.body({ shape: { circle: 5 }, position: [500, 0] });
    world.water.fill({ box: [40, 40] });
    world.water.drawTo("sea")`;
  const page = await open(context, script);
  expect(await page.evaluate(() => [play(600), world.water.countIn({ box: [40, 40] }), play(0)])).toEqual([
    false,
    100,
    false,
  ]);
  const outcome = await page.evaluate(() => {
    // Nothing else in a frame takes a square root in JavaScript.
    const { sqrt } = Math;
    let isTraced = false;
    Math.sqrt = (value) => ((isTraced = true), sqrt(value));
    jelly.setVelocity(100, 0);
    const whileAsleep = [play(10), world.water.sleeping, isTraced];
    world.water.remove({ circle: 10 });
    play(1);
    return [...whileAsleep, isTraced];
  });
  expect(outcome).toEqual([true, true, false, true]);
});

test("with reduced motion, paths stand still until the world rests", async ({ context }) => {
  const script = TANK.replace('root: "tank"', 'reducedMotion: "always", root: "tank"').replace(
    /world.water.fill.*/,
    "world.water.pour(30, 30);",
  );
  const page = await open(context, script);
  const pathsAfter = (frames: number): Promise<string[]> =>
    page.evaluate((count) => (play(count), [jelly.path, world.water.path]), frames);
  expect(await pathsAfter(1)).toEqual(await pathsAfter(30));
  expect(await page.evaluate(() => play(3600))).toBe(false);
  for (const id of ["skin", "sea"]) {
    const { y, height } = await boxOf(page, id);
    expect(Math.abs(y + height - 320), id).toBeLessThan(4);
  }
});

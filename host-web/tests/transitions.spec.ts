// Shapes and walls that follow the layout, homes, springs, showing and hiding, and reduced motion.
import { expect } from "@playwright/test";
import { createWorld, step } from "wobble-physics";
import type * as Wobble from "wobble-physics";
import { test } from "./support/browser.ts";
import { cornerOf, fling, heardOn, mouse, offsetOf, open, play } from "./support/drag.ts";

const BOX = '<div id="box" style="position:absolute;left:100px;top:400px;width:100px;height:100px"></div>';

for (const entry of ["index", "solid"]) {
  test(`in ${entry}, a view's shape and the world's bounds follow a resize`, async ({ page }) => {
    const room =
      '<div id="room" style="height:50vh"><div id="box" style="width:10vw;height:10vw;margin-left:auto;border-radius:50%"></div></div>';
    await open(
      page,
      room,
      'window.body = createWorld({ bounds: room }).body({ views: ["box"], shape: "view" });',
      entry,
    );
    const centre = () => page.evaluate((): Wobble.Vec => [body.x, body.y]);
    await play(page);
    expect(await centre()).toEqual([expect.closeTo(760, -0.5), expect.closeTo(260, -0.5)]);
    await page.setViewportSize({ width: 400, height: 200 });
    await play(page);
    const [x, y] = await centre();
    expect(x).toBeLessThan(381);
    expect(y).toBeCloseTo(80, -0.5);
    // A circle is the same height at any angle.
    await page.evaluate(() => body.teleport(200, 80, 45));
    await play(page, 10);
    expect((await centre())[1]).toBeCloseTo(80, -0.5);
  });
}

test("a body rests once at each new home and angle", async ({ page }) => {
  const anchor = '{ to: "layout", spring: "bouncy", spin: { duration: 0.3 } }';
  const onRest = "body.onRest(() => heard.push([body.x, body.y, body.angle].map(Math.round)));";
  await open(page, BOX, `window.body = createWorld().body({ views: ["box"], anchor: ${anchor} }); ${onRest}`);
  await heardOn(page);
  for (const call of ["setAnchor(300, 100)", "setRestAngle(30)", 'setAnchor("layout")']) {
    await page.evaluate(`body.${call}`);
    await play(page);
  }
  expect(await heardOn(page)).toEqual([
    [300, 100, 0],
    [300, 100, 30],
    [150, 450, 30],
  ]);
});

test("a spring by duration and bounce, or by name, moves as a damped oscillator does", () => {
  const path = (spring: Wobble.SpringLike): number[] => {
    const world = createWorld({ substeps: 8 });
    const anchor: Wobble.AnchorOptions = { to: [100, 0], spring };
    const body = world.body({ position: [0, 0], anchor, linearDamping: 0, jelly: { squash: "wobbly" } });
    const places = Array.from({ length: 60 }, () => (step(), body.x));
    world.destroy();
    return places;
  };
  expect(path({ duration: 1 })[59]).toBeCloseTo(100 * (1 - (1 + 2 * Math.PI) * Math.exp(-2 * Math.PI)), 0);
  const overshoot = Math.exp((-Math.PI * 0.5) / Math.sqrt(1 - 0.5 ** 2));
  expect(Math.max(...path({ duration: 1, bounce: 0.5 }))).toBeCloseTo(100 * (1 + overshoot), -0.3);
  expect(path("bouncy")).toEqual(path({ duration: 0.45, bounce: 0.45 }));
  expect(() => path({ duration: 1, stiffness: 1 })).toThrow("body.anchor.spring takes a stiffness and a damping, or");
});

test("showing and hiding keep the element's own opacity, and tell whether they finished", async ({ page }) => {
  const markup = '<button id="box" style="opacity:0.5;transition:all 9s">Box</button>';
  await open(page, markup, 'window.body = createWorld().body({ views: ["box"], anchor: { to: "layout" } });');
  const box = page.locator("#box");
  const opacity = () => box.evaluate((it) => Number(getComputedStyle(it).opacity));
  const start = (call: string) => page.evaluate(`void body.${call}.then((isFinished) => heard.push(isFinished))`);
  await start("show()");
  expect(await opacity()).toBeLessThan(0.01);
  await play(page, 5);
  expect(await opacity()).toBeGreaterThan(0.1);
  await start("hide({ scale: 0.9 })");
  await play(page);
  await expect(box).toBeHidden();
  expect(await heardOn(page)).toEqual([false, true]);

  await start("show()");
  await box.focus();
  await expect(box).toBeFocused();
  await play(page);
  expect([await opacity(), await heardOn(page)]).toEqual([0.5, [true]]);
  await start("hide({ scale: 1, opacity: 0.5 })");
  await play(page);
  expect(await opacity()).toBeCloseTo(0.25);
  await start("hide()");
  await page.evaluate(() => body.destroy());
  expect([await opacity(), await heardOn(page)]).toEqual([0.5, [true, false]]);
  expect(await page.locator("body").innerHTML()).toBe(markup);
});

test("with reduced motion, a sheet follows the pointer and then jumps, for as long as the user asks", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const setUp = `window.body = createWorld({ reducedMotion: "user" }).body({ views: ["box"] });
    body.draggable({ axis: "y", snap: [0, -300] }); body.onRest(() => heard.push("rest"));`;
  await open(page, BOX, setUp);
  await heardOn(page);
  await fling(page, await mouse(page), [150, 450], [150, 390]);
  expect(await offsetOf(page)).toEqual([0, -60]);
  await play(page, 1);
  expect(await cornerOf(page, "#box")).toEqual([100, 100]);
  await play(page);
  expect([await heardOn(page), await page.evaluate(() => frame())]).toEqual([["rest"], false]);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.keyboard.press("ArrowDown");
  await play(page, 5);
  expect((await offsetOf(page))[1]).toBeLessThan(-100);
  await play(page);
  expect(await offsetOf(page)).toEqual([0, 0]);
});

test("with reduced motion, nothing hops, flies, bursts or is seen to fall", async ({ page }) => {
  const markup = `<div id="room" style="height:300px"><p id="tag" style="margin:0;width:50px;height:20px"></p></div><i id="spark">*</i>${BOX}`;
  const setUp = `const world = createWorld({ reducedMotion: "always", bounds: room });
    window.body = world.body({ views: ["box"], anchor: { to: "layout", spring: "wobbly" }, jelly: { squash: "wobbly" } });
    body.onLand(() => heard.push("land"));
    window.sparks = world.emitter({ views: [{ node: "spark", offset: [0, 0] }] });`;
  await open(page, markup, setUp);
  const placesAfter = (call: string, id: string) =>
    page.evaluate(`${call}; [...new Set(Array.from({ length: 300 }, () => {
      frame();
      const { y, height } = ${id}.getBoundingClientRect();
      return [y, height].map((part) => Math.round(part / 2) * 2).join();
    }))]`);
  for (const call of [
    "hop(400, 6)",
    "kick({ squash: 9 })",
    "impulse(0, 900)",
    "launch({ from: [0, 0], duration: 1, arrive: 900 })",
  ]) {
    expect(await placesAfter(`body.${call}`, "box"), call).toEqual(["400,100"]);
  }
  expect(await heardOn(page)).toEqual(["land", "land"]);
  expect(await page.evaluate("sparks.burst(0, 0, 1); frame(); sparks.live")).toBe(0);
  expect(await placesAfter('body.world.body({ views: ["tag"], shape: "view" })', "tag")).toEqual(["0,20", "280,20"]);
});

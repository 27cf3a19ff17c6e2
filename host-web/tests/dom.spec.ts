// The package on a page.
import { expect } from "@playwright/test";
import { centreOf, openBlank, test } from "./support/browser.ts";
import { rendered } from "./support/clock.ts";

const BOX = '<div id="box" style="width:40px;height:40px;margin:100px auto"></div>';
const HOME = { to: "layout", spring: { stiffness: 300, damping: 30 } } as const;

test("a throwing handler loses nothing, and is reported once", async ({ page }) => {
  await openBlank(page, "");
  const outcome = await page.evaluate(() => {
    const world = wobble.createWorld();
    const received: string[] = [];
    const thrown: string[] = [];
    for (const name of ["a", "b", "c"]) {
      const body = world.body();
      body.onLand(() => {
        throw new Error(name);
      });
      body.onLand(() => received.push(name));
      body.launch({ duration: name === "c" ? 0.5 : 0.1 });
    }
    world.onLand(() => received.push("world"));
    for (let count = 0; count < 60; count++) {
      try {
        frame();
      } catch (error) {
        thrown.push((error as Error).message);
      }
    }
    return { received, thrown };
  });
  expect(outcome).toEqual({ received: ["a", "world", "b", "world", "c", "world"], thrown: ["a", "c"] });
});

for (const hertz of [30, 60, 144]) {
  test(`at ${hertz} Hz a body keeps its speed, and moves evenly on every frame`, async ({ page }) => {
    await openBlank(page, BOX);
    const steps = await page.evaluate((rate) => {
      wobble.createWorld({ gravity: [0, 0] }).body({ views: ["box"], mass: 1, velocity: [144, 0], linearDamping: 0 });
      const places = Array.from(
        { length: rate },
        () => (frame(1000 / rate), document.getElementById("box")!.getBoundingClientRect().x),
      );
      return places.map((x, index) => x - places[index - 1]!).slice(4);
    }, hertz);
    for (const step of steps) expect(step).toBeCloseTo(144 / hertz, 1);
  });
}

test("a hidden tab does not catch up, and a world at rest stops asking for frames", async ({ page }) => {
  await openBlank(page, BOX);
  const outcome = await page.evaluate((anchor) => {
    const world = wobble.createWorld();
    const drifter = world.body({ mass: 1, gravityScale: 0, velocity: [60, 0], linearDamping: 0 });
    frame();
    frame(60_000);
    const drifted = Math.round(drifter.x);
    drifter.destroy();
    const body = world.body({ views: ["box"], anchor });
    const rests = (): boolean => Array.from({ length: 200 }, () => frame()).includes(false);
    return { drifted, rested: rests(), woke: (body.impulse(100, 0), frame()), restedAgain: rests() };
  }, HOME);
  expect(outcome).toEqual({ drifted: 2, rested: true, woke: true, restedAgain: true });
});

test("motion causes no layout", async ({ page }) => {
  await openBlank(page, `${BOX}<p>Words</p>`);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const layouts = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "LayoutCount")?.value;
  const play = () =>
    page.evaluate(() =>
      Array.from({ length: 30 }, () => (frame(), document.getElementById("box")!.getBoundingClientRect().y)),
    );
  await page.evaluate(() => void wobble.createWorld().body({ views: ["box"], mass: 1, spin: 90, gravityScale: 0.1 }));
  for (let round = 0; round < 3; round++) await play().then(() => rendered(page));
  const before = await layouts();
  expect(new Set(await play()).size).toBe(30);
  expect(await layouts()).toBe(before);
});

test("a home follows new content, scrolling and a late font", async ({ page }) => {
  await page.route("**/late.ttf", (route) => route.fulfill({ path: "../apps/art/fonts/TitanOne-Regular.ttf" }));
  await openBlank(
    page,
    '<div id="panel" style="height:200px;overflow:auto;font:40px Late,monospace"><p style="height:900px">MMM<b id="box">!</b></p></div>',
  );
  const body = await page.evaluateHandle((anchor) => wobble.createWorld().body({ views: ["box"], anchor }), HOME);
  const home = () => body.evaluate((it) => (frame(), it.home));
  const [x = 0, y = 0] = (await home()) ?? [];

  await page.evaluate(() =>
    document.body.prepend(Object.assign(document.createElement("div"), { style: "height:50px" })),
  );
  await expect.poll(home).toEqual([x, y + 50]);
  await page.locator("#panel").evaluate((panel) => (panel.scrollTop = 30));
  await expect.poll(home).toEqual([x, y + 20]);
  await page.evaluate(() => void document.fonts.add(new FontFace("Late", "url(/late.ttf)")));
  await expect.poll(async () => (await home())?.[0]).toBeGreaterThan(x + 10);
});

test("an element keeps its own transform, and is given back as it was", async ({ page }) => {
  const markup =
    '<b id="a">inline</b><p id="b" style="TRANSFORM:translate(30px,5px);transition:all 9s">own</p><i id="c" data-texture="x"></i>';
  await openBlank(page, `<main>${markup}</main>`);
  const before = await centreOf(page.locator("#b"));
  const world = await page.evaluateHandle((anchor) => {
    const made = wobble.createWorld();
    for (const id of ["a", "b"]) made.body({ views: [id], anchor }).draggable();
    made.emitter({ views: ["c"], textures: ["star"] }).burst(0, 0, 1);
    for (let count = 0; count < 5; count++) frame();
    return made;
  }, HOME);
  expect(await centreOf(page.locator("#b"))).toEqual(before);
  await expect(page.locator("#c")).toHaveAttribute("data-texture", "star");
  await world.evaluate((it) => it.destroy());
  expect(await page.locator("main").innerHTML()).toBe(markup);
});

for (const style of [
  "animation:rise 1ms both",
  "transform:scale(2);transform-origin:0 0",
  "rotate:20deg;scale:1.5 2;translate:-50% 10px;transform-origin:100% 0",
  "padding-left:60px",
]) {
  test(`a view with ${style} stays put, then moves and turns as its body does`, async ({ page }) => {
    const rise = "<style>@keyframes rise{from{transform:translateY(20px)}to{transform:none}}</style>";
    await openBlank(page, rise + BOX.replace("auto", `auto;${style}`));
    await page.evaluate(() => Promise.all(document.getAnimations().map((it) => it.finished)));
    const drawn = async () => (await centreOf(page.locator("#box"))).map(Math.round);
    const [x = 0, y = 0] = await drawn();
    const body = await page.evaluateHandle(() =>
      wobble.createWorld().body({ views: ["box"], anchor: { to: "layout" } }),
    );
    await body.evaluate(() => frame());
    expect(await drawn()).toEqual([x, y]);
    await body.evaluate((it) => (it.teleport(it.x + 200, it.y, 180), wobble.step(2)));
    expect(await drawn()).toEqual([x + 200, y]);
  });
}

test("an inline view can be hidden and shown", async ({ page }) => {
  await openBlank(page, '<span id="box" hidden>badge</span>');
  await page.evaluate((anchor) => (wobble.createWorld().body({ views: ["box"], anchor }), frame()), HOME);
  const view = page.locator("#box");
  const display = () => view.evaluate((it) => (frame(), getComputedStyle(it).display));
  for (const [change, outcome] of [
    ["box.hidden = false", "inline-block"],
    ["box.hidden = true", "none"],
    ["box.hidden = false", "inline-block"],
    ["box.style.display = 'none'", "none"],
    ["box.style.display = ''", "inline-block"],
  ] as const) {
    await page.evaluate(change);
    await expect.poll(display).toBe(outcome);
  }
});

test("a body that starts elsewhere is never seen in its element's own place", async ({ page }) => {
  await openBlank(page, BOX);
  const body = await page.evaluateHandle(() => wobble.createWorld().body({ views: ["box"], position: [50, 60] }));
  await expect(page.locator("#box")).toBeHidden();
  await body.evaluate(() => frame());
  await expect(page.locator("#box")).toBeVisible();
  expect(await centreOf(page.locator("#box"))).toEqual([50, 60]);
});

test("one call lets a finger drag a body, which goes home when it is let go", async ({ page }) => {
  await openBlank(page, BOX);
  await page.evaluate(
    (anchor) => (
      wobble
        .createWorld()
        .body({ views: ["box"], anchor })
        .draggable(),
      void frame()
    ),
    HOME,
  );
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) => {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  const settled = () =>
    page
      .evaluate(() => Array.from({ length: 120 }, () => frame()))
      .then(async () => (await centreOf(page.locator("#box"))).map(Math.round));
  // Sent together, so that a slow machine cannot make a long press of them.
  await Promise.all([touch("touchStart", { x: 400, y: 120 }), touch("touchMove", { x: 200, y: 300 })]);
  await expect.poll(settled).toEqual([200, 300]);
  await touch("touchEnd");
  await expect.poll(settled).toEqual([400, 120]);
});

test("a view on the auxiliary surface is dragged there", async ({ page }) => {
  await openBlank(page, `<div id="lower" style="position:absolute;inset:200px 0 0">${BOX}</div>`);
  await page.evaluate((anchor) => {
    const world = wobble.createWorld({ surfaces: { auxiliary: [40, 900] }, auxiliaryRoot: "lower" });
    world.body({ views: ["box"], anchor }).draggable();
    frame();
  }, HOME);
  await page.mouse.move(400, 320);
  await page.mouse.down();
  await page.mouse.move(200, 500);
  await page.evaluate(() => Array.from({ length: 120 }, () => frame()));
  expect((await centreOf(page.locator("#box"))).map(Math.round)).toEqual([200, 500]);
});

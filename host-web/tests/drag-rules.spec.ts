// Where a drag may take a body, and where the body goes when it is let go.
import { expect } from "@playwright/test";
import { test } from "./support/browser.ts";
import { cornerOf, drag, fling, heardOn, hold, mouse, offsetOf, open, play, slide } from "./support/drag.ts";

const BOX = '<div id="box" style="position:absolute;left:100px;top:400px;width:100px;height:100px"></div>';
const SHEET = '{ axis: "y", snap: [0, -300], onSnap: (index) => heard.push(index) }';
const make = (drags: string, options = "", world = ""): string =>
  `window.body = createWorld(${world}).body({ views: ["box"], ${options} }); window.stop = body.draggable(${drags});`;

for (const [entry, options] of [
  ["index", ""],
  ["index", 'anchor: { to: "layout", spring: "wobbly" }, shape: { circle: 50 }'],
  ["solid", 'shape: "view"'],
] as const) {
  test(`a sheet keeps to its axis and snaps, in ${entry} with { ${options} }`, async ({ page }) => {
    await open(page, BOX, make(SHEET, options), entry);
    const pointer = await mouse(page);
    await hold(page, pointer, [150, 450], [400, 350]);
    expect(await cornerOf(page, "#box")).toEqual([100, 300]);
    await pointer.up();
    await play(page);
    expect(await cornerOf(page, "#box")).toEqual([100, 400]);
    // 60 px in three frames would coast another 1200 / 4 px.
    await fling(page, pointer, [150, 450], [150, 390]);
    await play(page);
    expect(await cornerOf(page, "#box")).toEqual([100, 100]);
    expect(await heardOn(page)).toEqual([1]);
    expect(await page.evaluate(() => frame())).toBe(false);
  });
}

test("a sheet moves with a fixed or a scrolled container in the same frame", async ({ page }) => {
  const fixed = BOX.replace("absolute", "fixed");
  const letter = '<p style="margin:100px 0 900px"><b id="letter">W</b></p>';
  const panel = `<div id="panel" style="position:relative;height:550px;overflow:auto">${letter}${BOX.replace("box", "inner")}</div>`;
  const more = `createWorld().body({ views: ["inner"] }).draggable(${SHEET});
    createWorld().body({ views: ["letter"], anchor: { to: "layout", spring: "smooth" } });`;
  await open(page, `${panel}${fixed}<p style="height:2000px">`, `${make(SHEET)} ${more} body.glideTo(0, -300);`);
  const [, letterTop = 0] = await cornerOf(page, "#letter");
  await page.evaluate("scrollTo(0, 40); panel.scrollTop = 50");
  for (let count = 0; count < 2; count++) {
    await play(page, 1);
    expect(await cornerOf(page, "#box")).toEqual([100, 100]);
    expect(await cornerOf(page, "#inner")).toEqual([100, 310]);
    expect((await cornerOf(page, "#letter"))[1]).toBe(letterTop - 90);
  }
  await hold(page, await mouse(page), [150, 150], [150, 250]);
  await page.evaluate("scrollTo(0, 500)");
  await play(page, 1);
  expect(await cornerOf(page, "#box")).toEqual([100, 200]);
});

test("in a scaled and rotated container, it stays under the pointer and its offsets are the container's", async ({
  page,
}) => {
  const stage = "position:absolute;width:600px;height:600px;transform:scale(0.5);rotate:90deg";
  await open(page, `<div style="${stage}">${BOX}</div>`, make(SHEET));
  const pointer = await mouse(page);
  expect(await cornerOf(page, "#box")).toEqual([200, 200]);
  await hold(page, pointer, [225, 225], [325, 235]);
  expect(await cornerOf(page, "#box")).toEqual([300, 200]);
  await pointer.up();
  await play(page);
  expect([await cornerOf(page, "#box"), await offsetOf(page)]).toEqual([
    [350, 200],
    [0, -300],
  ]);
});

test("a fling travels its speed over the friction, and the rubber band follows its formula", async ({ page }) => {
  await open(page, BOX, make('{ axis: "x", friction: 5, bounds: { left: 0 }, elastic: 0.4 }'));
  const pointer = await mouse(page);
  await hold(page, pointer, [150, 450], [50, 450]);
  expect(await page.evaluate(() => body.offset[0])).toBeCloseTo(-40 / (1 + 40 / 300), 1);
  await pointer.up();
  await play(page);
  await fling(page, pointer, [150, 450], [210, 450]);
  await play(page);
  expect(await offsetOf(page)).toEqual([60 + 1200 / 5, 0]);
});

test("a flick between two frames still flings, and with no momentum it does not", async ({ page }) => {
  await open(page, BOX, make(SHEET));
  const pointer = await mouse(page);
  for (const [next, y] of [
    ["body.glideTo(0, 0); body.draggable({ axis: 'y', momentum: false })", -300],
    ["", -40],
  ] as const) {
    await pointer.down([150, 450]);
    await pointer.move([150, 410]);
    await pointer.up();
    await play(page);
    expect(await offsetOf(page)).toEqual([0, y]);
    await page.evaluate(`${next}; 0`);
    await play(page);
  }
});

test("with only bounds, a loose body falls and an anchored one goes home", async ({ page }) => {
  const drags = "{ bounds: { top: -100 }, elastic: 0 }";
  const floor = "body.world.collider({ shape: { box: [400, 50], at: [400, 550] } });";
  await open(page, BOX, make(drags, 'shape: "view"') + floor);
  const pointer = await mouse(page);
  for (const next of [`body.destroy(); ${make(drags, 'anchor: { to: "layout", spring: "snappy" }')} 0`, "0"]) {
    await hold(page, pointer, [150, 450], [150, 100]);
    expect((await cornerOf(page, "#box"))[1]).toBeCloseTo(300, -1);
    await pointer.up();
    await play(page);
    expect((await cornerOf(page, "#box"))[1]).toBeCloseTo(400, -0.5);
    await page.evaluate(`{ const { createWorld } = wobble; ${next} }`);
    await play(page, 2);
  }
});

test("any of 200 snap points can be reached, by a fling, an impulse or a call", async ({ page }) => {
  const snap = "Array.from({ length: 200 }, (_, index) => index * 7)";
  await open(page, BOX, make(`{ axis: "x", snap: ${snap}, onSnap: (index) => heard.push(index) }`));
  await fling(page, await mouse(page), [150, 450], [210, 450]);
  await play(page);
  expect(await offsetOf(page)).toEqual([357, 0]);
  for (const [call, x] of [
    ["body.impulse(2000, 0)", 854],
    ["body.glideTo(1393, 0)", 1393],
  ] as const) {
    await page.evaluate(call);
    await play(page);
    expect(await offsetOf(page)).toEqual([x, 0]);
  }
  expect(await heardOn(page)).toEqual([51, 122, 199]);
});

for (const snap of ["[0, 1, 2, 3].map((index) => -index * innerWidth)", "({ grid: innerWidth })"]) {
  test(`a carousel that snaps to ${snap} keeps its slide through a resize`, async ({ page }) => {
    const slides = '<p style="flex:0 0 100%;height:200px;margin:0"></p>'.repeat(4);
    const markup = `<div id="window" style="overflow:hidden"><div id="box" style="display:flex">${slides}</div></div>`;
    const onSnap = "onSnap: (index) => heard.push(Math.abs(index))";
    await open(page, markup, make(`{ axis: "x", bounds: "window", snap: () => ${snap}, ${onSnap} }`));
    await page.keyboard.press("Tab");
    for (const key of ["End", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await play(page);
    expect(await cornerOf(page, "#box")).toEqual([-1600, 0]);
    for (const width of [500, 900]) {
      await page.setViewportSize({ width, height: 600 });
      await play(page);
      expect(await cornerOf(page, "#box")).toEqual([-2 * width, 0]);
    }
    expect(await heardOn(page)).toEqual([3, 2]);
  });
}

test("a sheet in a closed dialog opens as soon as the dialog does", async ({ page }) => {
  const drags = '{ axis: "y", snap: () => [0, -box.offsetHeight], onSnap: (index) => heard.push(index) }';
  await open(page, `<dialog style="margin:0;border:0;overflow:visible">${BOX}</dialog>`, make(drags));
  await page.evaluate('document.querySelector("dialog").showModal(); body.glideTo(0, -box.offsetHeight)');
  await play(page);
  expect([await cornerOf(page, "#box"), await heardOn(page)]).toEqual([[100, 300], [1]]);
});

test("a slider keeps to its track as that shrinks, and takes steps from the keyboard", async ({ page }) => {
  const markup =
    '<div id="track" style="width:50%"><div id="box" style="width:40px;height:40px"><input size=1></div></div>';
  await open(page, markup, make('{ axis: "x", bounds: "track", elastic: 0, keyboard: { step: 25 } }'));
  const pointer = await mouse(page);
  await hold(page, pointer, [20, 35], [700, 35]);
  expect(await offsetOf(page)).toEqual([360, 0]);
  await pointer.up();
  await page.setViewportSize({ width: 400, height: 600 });
  for (const [key, x] of [
    ["Shift", 160],
    ["ArrowLeft", 135],
    ["ArrowUp", 135],
    ["Home", 0],
    ["End", 160],
    ["Tab", 160],
    ["Home", 160],
  ] as const) {
    await page.keyboard.press(key);
    await play(page);
    expect(await offsetOf(page), key).toEqual([x, 0]);
  }
});

test("a press catches a gliding body where it is, and is no click", async ({ page }) => {
  await open(page, BOX, `${make('{ axis: "x" }')} box.onclick = () => heard.push("click");`);
  const pointer = await mouse(page);
  await page.evaluate(() => body.impulse(800, 0));
  await play(page, 10);
  const [x = 0] = await offsetOf(page);
  await pointer.down([150 + x, 450]);
  await play(page, 30);
  expect(await offsetOf(page)).toEqual([x, 0]);
  await pointer.up();
  await play(page);
  expect([await offsetOf(page), await heardOn(page)]).toEqual([[x, 0], []]);
  await pointer.down([150 + x, 450]);
  await slide(page, pointer, [150 + x, 450], [153 + x, 450], 1);
  await pointer.up();
  expect([await offsetOf(page), await heardOn(page)]).toEqual([[x, 0], ["click"]]);
});

test("new options keep a glide going, and stopping gives the elements back", async ({ page }) => {
  const markup = BOX.replace("></div>", '><p class="grip" style="margin:0">Grip</p><b>b</b></div>');
  await open(page, markup, make(SHEET, 'anchor: { to: "layout", spring: "smooth" }'));
  await page.evaluate(
    `body.glideTo(0, -300); frame(); stop(); stop = body.draggable({ ...${SHEET}, handle: ".grip" }); 0`,
  );
  await play(page);
  expect(await heardOn(page)).toEqual([1]);
  const pointer = await mouse(page);
  await drag(page, pointer, [150, 180], [150, 500]);
  expect(await offsetOf(page)).toEqual([0, -300]);
  await hold(page, pointer, [150, 105], [150, 205]);
  expect(await offsetOf(page)).toEqual([0, -200]);
  await page.evaluate("stop()");
  await play(page);
  expect(await offsetOf(page)).toEqual([0, 0]);
  await page.evaluate("body.destroy()");
  expect(await page.locator("body").innerHTML()).toBe(markup);
});

test("a mistake in the options is refused with its place, and leaves the old drag as it was", async ({ page }) => {
  await open(page, BOX, make(SHEET));
  const mistakes = {
    '{ axes: "x" }': 'draggable has no option "axes"',
    '{ axis: "z" }': 'draggable.axis must be "x" or "y", not "z"',
    "{ snap: [0, 100] }": "draggable.snap[0] is one number, so give an axis",
    '{ axis: "x", snap: () => [0, NaN] }': "draggable.snap[1] must be a finite number, not NaN",
    "{ snap: 100 }": "draggable.snap must be an array of offsets or { grid }, not 100",
    "{ snap: { grid: -1 } }": "draggable.snap.grid must be 0 or more",
    "{ bounds: null }": "draggable.bounds must be an object, not null",
    '{ bounds: "nowhere" }': 'draggable.bounds must be an element or its id, not "nowhere"',
    "{ bounds: { top: 300, bottom: 0 } }": "draggable.bounds.top is more than bottom",
    '{ handle: "]" }': "draggable.handle must be an element, its id, or a selector",
    "{ elastic: 2 }": "draggable.elastic must be from 0 to 1, not 2",
    '{ spring: "soft" }': 'draggable.spring must be "smooth" or "snappy"',
    "{ spring: { duration: 300 } }": "draggable.spring.duration, in seconds, must be from 0 to 60",
  };
  for (const [options, message] of Object.entries(mistakes)) {
    await expect(page.evaluate(`body.draggable(${options})`)).rejects.toThrow(message);
  }
  await drag(page, await mouse(page), [150, 450], [150, 200]);
  expect(await offsetOf(page)).toEqual([0, -300]);
});

test("a list and a right-to-left carousel keep their windows covered", async ({ page }) => {
  const slides = '<p style="flex:0 0 100%;height:100px;margin:0"></p>'.repeat(3);
  const markup = `<div id="pane" style="height:200px;overflow:hidden"><div id="box" style="height:500px"></div></div>
    <div id="window" dir="rtl" style="width:200px;overflow:hidden"><div id="row" style="display:flex">${slides}</div></div>`;
  const row = 'body.world.body({ views: ["row"] }).draggable({ axis: "x", bounds: "window", snap: { grid: 200 } });';
  await open(page, markup, make('{ axis: "y", bounds: pane }') + row);
  const pointer = await mouse(page);
  await drag(page, pointer, [100, 250], [790, 250]);
  expect(await cornerOf(page, "#row")).toEqual([400, 200]);
  await fling(page, pointer, [100, 190], [100, 10]);
  await play(page);
  expect(await offsetOf(page)).toEqual([0, -300]);
  await page.keyboard.press("ArrowUp");
  await play(page);
  await page.evaluate('box.style.height = "900px"');
  await play(page, 1);
  expect(await cornerOf(page, "#box")).toEqual([0, -260]);
  await page.evaluate('box.style.height = "300px"');
  await play(page);
  expect(await cornerOf(page, "#box")).toEqual([0, -100]);
});

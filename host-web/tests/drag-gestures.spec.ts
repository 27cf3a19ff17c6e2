// Whom a press belongs to: a body, a body inside it, a scrolling element, a control or the page.
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";
import {
  cornerOf,
  drag,
  finger,
  fling,
  heardOn,
  hold,
  mouse,
  offsetOf,
  open,
  play,
  slide,
  touchscreen,
} from "./support/drag.ts";

test.use({ hasTouch: true });

const sheetOf = (content: string): string =>
  `<style>#sheet > * { display: block; height: 40px; width: 300px; margin: 0; box-sizing: border-box; font: 20px monospace }</style>
   <div id="sheet" style="position:fixed;top:300px;width:400px;height:500px">${content}</div>`;
const SET_UP =
  'window.body = createWorld().body({ views: ["sheet"] }); body.draggable({ axis: "y", snap: [0, -200] });';
const selection = (page: Page): Promise<string> => page.evaluate(() => String(getSelection()));

for (const makePointer of [mouse, finger]) {
  test(`by ${makePointer.name}, controls work, and links and buttons can also start a drag`, async ({ page }) => {
    const content = `<input value="some words here"><input type="range" value="0"><p data-no-drag></p>
      <a href="#followed">Link</a><button onclick="heard.push('click')">Button</button>`;
    await open(page, sheetOf(content), SET_UP);
    const pointer = await makePointer(page);
    await drag(page, pointer, [8, 360], [290, 340]);
    expect(Number(await page.locator("[type=range]").inputValue())).toBeGreaterThan(90);
    for (const y of [320, 400]) await drag(page, pointer, [250, y], [250, y - 200]);
    expect(await offsetOf(page)).toEqual([0, 0]);
    await drag(page, pointer, [20, 430], [20, 230]);
    expect(await offsetOf(page)).toEqual([0, -200]);
    await drag(page, pointer, [150, 280], [150, 480]);
    expect([await offsetOf(page), await heardOn(page), await page.evaluate("location.hash")]).toEqual([[0, 0], [], ""]);

    const method = makePointer === mouse ? "click" : "tap";
    for (const selector of ["a", "button", "input >> nth=0"]) {
      const { x, y } = (await page.locator(selector).boundingBox())!;
      await (method === "click" ? page.mouse.click(x + 20, y + 10) : page.touchscreen.tap(x + 20, y + 10));
    }
    await expect(page.locator("input").first()).toBeFocused();
    expect([await heardOn(page), await page.evaluate("location.hash")]).toEqual([["click"], "#followed"]);
  });

  test(`by ${makePointer.name}, nested bodies share gestures by their axes`, async ({ page }) => {
    const inner = 'window.row = body.world.body({ views: ["row"] }); row.draggable({ axis: "x" });';
    await open(page, sheetOf('<div id="row"></div>'), SET_UP + inner);
    const pointer = await makePointer(page);
    await drag(page, pointer, [150, 320], [170, 120]);
    expect(await cornerOf(page, "#row")).toEqual([0, 100]);
    await drag(page, pointer, [150, 120], [250, 160]);
    expect(await cornerOf(page, "#row")).toEqual([100, 100]);
  });
}

test("a mouse selects text across the axis and by a double click, and drags along it", async ({ page }) => {
  await open(page, sheetOf('<p>Some words to select</p><p style="user-select:text">Marked text</p>'), SET_UP);
  const pointer = await mouse(page);
  await drag(page, pointer, [1, 312], [120, 315]);
  expect([await selection(page), await offsetOf(page)]).toEqual(["Some words", [0, 0]]);
  await page.mouse.dblclick(200, 312);
  expect(await selection(page)).toBe("select");
  await drag(page, pointer, [30, 352], [30, 150]);
  expect(await offsetOf(page)).toEqual([0, 0]);
  await page.evaluate(() => getSelection()!.removeAllRanges());
  await drag(page, pointer, [30, 312], [150, 20]);
  expect([await selection(page), await offsetOf(page)]).toEqual(["", [0, -200]]);
});

test("with no rules, a press takes hold at once, of the innermost body, and leaves a field alone", async ({ page }) => {
  const setUp = `for (const id of ["sheet", "row"]) createWorld().body({ views: [id], anchor: { to: "layout", spring: "snappy" } })
    .draggable({ onGrab: () => heard.push(id) });`;
  await open(page, sheetOf('<div id="row"></div><input value="some words">'), setUp);
  const pointer = await mouse(page);
  await pointer.down([20, 320]);
  expect(await heardOn(page)).toEqual(["row"]);
  await pointer.up();
  await drag(page, pointer, [2, 360], [280, 360]);
  expect([await selection(page), await heardOn(page)]).toEqual(["some words", []]);
  await expect(page.locator("[tabindex]")).toHaveCount(0);
});

test("a finger scrolls the page across a carousel's axis, and not along it", async ({ page }) => {
  const setUp = 'window.body = createWorld().body({ views: ["row"] }); body.draggable({ axis: "x" });';
  await open(page, '<div id="row" style="height:2000px;width:400px"></div>', setUp);
  const pointer = await finger(page);
  await hold(page, pointer, [100, 400], [200, 380]);
  await slide(page, pointer, [200, 380], [200, 100]);
  await pointer.up();
  await play(page);
  expect([await offsetOf(page), await page.evaluate("scrollY")]).toEqual([[100, 0], 0]);
  await drag(page, pointer, [200, 400], [230, 100]);
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(100);
  expect(await offsetOf(page)).toEqual([100, 0]);
});

test("one gesture opens a sheet, scrolls its list, scrolls back and closes it", async ({ page }) => {
  const list = '<div id="list" style="height:500px;overflow:auto"><p style="height:3000px"></p></div>';
  await open(page, `${sheetOf(list)}<p style="height:2000px">`, SET_UP);
  const pointer = await finger(page);
  const state = async () => [(await offsetOf(page))[1], await page.evaluate("list.scrollTop + scrollY")];
  await hold(page, pointer, [100, 550], [100, 450]);
  expect(await state()).toEqual([-100, 0]);
  for (const [y, outcome] of [
    [200, [-200, 150]],
    [300, [-200, 50]],
    [400, [-150, 0]],
  ] as const) {
    await pointer.move([100, y]);
    await play(page, 60);
    expect(await state()).toEqual(outcome);
  }
  await pointer.up();
  await play(page);

  // 30 px a frame coasts for 1800 / 2 px, less the last 10 / 2.
  await fling(page, pointer, [100, 500], [100, 410]);
  await play(page);
  const [offset, scrolled] = await state();
  expect(offset).toBe(-200);
  expect(scrolled).toBeCloseTo(90 + 895, -1);

  await fling(page, pointer, [100, 200], [100, 290]);
  await play(page, 5);
  await pointer.down([100, 300]);
  const caught = await state();
  await pointer.up();
  await play(page);
  expect(await state()).toEqual(caught);
  expect(await page.evaluate(() => frame())).toBe(false);
});

test("a second finger does not disturb a drag, and can drag another body", async ({ page }) => {
  const other = '<div id="other" style="position:fixed;inset:300px 0 0 500px"></div>';
  await open(page, sheetOf("") + other, `${SET_UP} body.world.body({ views: ["other"] }).draggable({ axis: "y" });`);
  const touch = await touchscreen(page);
  await touch("Start", [100, 400]);
  await touch("Move", [100, 350]);
  await touch("Start", [100, 350], [300, 400]);
  await touch("Start", [100, 350], [300, 400], [600, 400]);
  await touch("Move", [100, 300], [300, 590], [600, 450]);
  await play(page, 5);
  expect([await offsetOf(page), await cornerOf(page, "#other")]).toEqual([
    [0, -100],
    [500, 350],
  ]);
});

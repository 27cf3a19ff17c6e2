// The reorderable list, in React and without it.
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";
import {
  compile,
  countLiveObjects,
  example,
  frames,
  openPage,
  pointer,
  render,
  roundedCentre,
  settle,
  show,
  takeEvents,
} from "./support/react.ts";

const LIST = "ul { margin: 0; padding: 0; width: 200px; list-style: none } li { height: 40px; margin-bottom: 10px }";
const UNEVEN = `${LIST} #b { height: 100px } #c { height: 20px }`;

/** A list of the letters in `ids`. `more` adds props. */
const app = (ids: string, more = "", item = "<li key={id} id={id}>{id}</li>"): string => `
  function App() {
    const [ids, setIds] = useState([..."${ids}"]);
    window.setIds = (text) => flushSync(() => setIds([...text]));
    return <Reorder values={ids} onReorder={(next) => (events.push(next.join("")), setIds(next))} ${more}>
      <Presence>{ids.map((id) => ${item})}</Presence>
    </Reorder>;
  }`;

const order = async (page: Page): Promise<string> => (await page.locator("li").allTextContents()).join("");
const heard = (page: Page): Promise<string | null> => page.locator("[aria-live]").textContent();
const tops = (page: Page, ids: string): Promise<number[]> =>
  Promise.all([...ids].map(async (id) => Math.round((await page.locator(`#${id}`).boundingBox())!.y) + 0));

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

for (const type of ["mouse", "touch"] as const) {
  test(`items of different sizes make room for one that is dragged by ${type}`, async ({ page }) => {
    await render(page, app("abcd"), UNEVEN);
    const hand = await pointer(page, type);
    await hand.down(page.locator("#a"));
    await hand.by(0, 57);
    await settle(page);
    expect(await tops(page, "bcd")).toEqual([50, 160, 190]);
    await hand.by(0, 90);
    await settle(page);
    expect(await tops(page, "bcd")).toEqual([0, 110, 190]);
    expect(await takeEvents(page)).toEqual([]);

    const held = await roundedCentre(page.locator("#a"));
    await hand.up();
    await expect.poll(() => order(page)).toBe("bcad");
    expect(await roundedCentre(page.locator("#a"))).toEqual(held);
    for (let frame = 0; frame < 3; frame++) {
      expect(await tops(page, "bcd")).toEqual([0, 110, 190]);
      await frames(page, 1);
    }
    await settle(page);
    expect(await tops(page, "bcad")).toEqual([0, 110, 140, 190]);
    expect(await takeEvents(page)).toEqual(["bcad"]);
    expect(await heard(page)).toBe("Dropped a at position 3 of 4.");
  });
}

test("the manual's list is reordered by keyboard, says each step, and keeps the focus", async ({ page }) => {
  await render(page, example("function Chores"), LIST);
  await press(page, "Tab");
  await expect(page.locator(":focus")).toHaveAccessibleDescription(/Press Space to pick up/);
  for (const [key, words] of [
    ["Space", "Picked up Wash, at position 1 of 3."],
    ["End", "Moved Wash to position 3 of 3."],
    ["ArrowUp", "Moved Wash to position 2 of 3."],
    ["Space", "Dropped Wash at position 2 of 3."],
    ["Enter", "Picked up Wash, at position 2 of 3."],
    ["ArrowUp", "Moved Wash to position 1 of 3."],
    ["Escape", "Cancelled. Wash is back at position 2 of 3."],
  ] as const) {
    await press(page, key);
    expect(await heard(page)).toBe(words);
  }
  await settle(page);
  expect(await order(page)).toBe("DryWashFold");
  expect(await roundedCentre(page.locator(":focus"))).toEqual([100, 70]);
});

test("Escape ends a drag, and the item stays home as the mouse moves on", async ({ page }) => {
  await render(page, app("abc"), LIST);
  const mouse = await pointer(page);
  await mouse.down(page.locator("#a"));
  await mouse.by(0, 60);
  await press(page, "Escape");
  await mouse.by(0, 60);
  await mouse.up();
  await settle(page);
  expect(await tops(page, "abc")).toEqual([0, 50, 100]);
  expect(await takeEvents(page)).toEqual([]);
});

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

for (const [name, css, edge] of [
  ["list", "ul { height: 300px; overflow: auto }", 295],
  ["page", "ul { margin-bottom: 2000px }", 595],
] as const) {
  test(`an item at the edge scrolls the ${name} to the list's end and no farther`, async ({ page }) => {
    await render(page, app(ALPHABET), LIST + css);
    const mouse = await pointer(page);
    await mouse.down(page.locator("#a"));
    await mouse.by(0, edge - 20);
    await settle(page);
    await mouse.up();
    await settle(page);
    expect(await order(page)).toBe(`${ALPHABET.slice(1)}a`);
    expect(Math.abs((await tops(page, "a"))[0]! - (edge - 40))).toBeLessThanOrEqual(5);

    await page.locator("#a").focus();
    await press(page, "Space", "Home");
    await frames(page, 1);
    await press(page, "Space");
    await settle(page);
    expect(await tops(page, "ab")).toEqual([0, 50]);
  });
}

test("a row that runs from the right is dragged by its handles, and its inputs are left alone", async ({ page }) => {
  const item = '<li key={id} id={id}>{id}<button aria-label="Move" /><input /></li>';
  const css = "ul { display: flex; margin: 0; padding: 0 } li, input { width: 100px } button { padding: 15px }";
  await render(page, app("abc", 'dir="rtl" axis="x" handle="button"', item), css);
  const mouse = await pointer(page);
  await mouse.down(page.locator("#a button"));
  await mouse.by(-120, 0);
  await mouse.up();
  await press(page, "Tab", "Space");
  await expect(page.locator("#a input")).toHaveValue(" ");
  await press(page, "Shift+Tab", "Space", "ArrowLeft", "Space");
  await expect.poll(() => takeEvents(page)).toEqual(["bac", "bca"]);
});

test("items that are bodies enter and leave during a drag, which ends if its own item goes", async ({ page }) => {
  await render(page, app("abc", "", '<Body as="li" key={id} id={id}>{id}</Body>'), LIST);
  const mouse = await pointer(page);
  await mouse.down(page.locator("#a"));
  await mouse.by(0, 45);
  await page.evaluate('setIds("abd")');
  await settle(page);
  await mouse.by(0, 60);
  await mouse.up();
  await settle(page);
  expect(await takeEvents(page)).toEqual(["bda"]);

  await mouse.down(page.locator("#b"));
  await mouse.by(0, 60);
  await page.evaluate('setIds("da")');
  await mouse.by(0, 30);
  await mouse.up();
  await settle(page);
  expect(await takeEvents(page)).toEqual([]);
  expect(await tops(page, "da")).toEqual([0, 50]);
  expect(await countLiveObjects(page)).toEqual({ worlds: 1, bodies: 2 });
});

test("items glide back if the application keeps its order", async ({ page }) => {
  const items = '<li id="a">a</li><li id="b">b</li>';
  await render(page, `const App = () => <Reorder values={[1, 2]} onReorder={() => {}}>${items}</Reorder>`, LIST);
  await press(page, "Tab", "Space", "ArrowDown");
  await show(page);
  await settle(page);
  expect(await tops(page, "b")).toEqual([0]);
  await press(page, "Space");
  await settle(page);
  expect(await tops(page, "ab")).toEqual([0, 50]);
});

test("without React the manual's list moves its elements, skips a hidden one, and can be undone", async ({ page }) => {
  const markup = '<ul><li id="a">a</li><li hidden="">-</li><li id="b">b</li></ul>';
  await openPage(page, `<style>${LIST}</style><main>${markup}</main>`);
  await page.evaluate(`void (window.stop = ${compile(`${example("reorderable(")}export default stop;`)})`);
  await frames(page, 2);
  await press(page, "Tab", "Space", "ArrowDown", "Space");
  await settle(page);
  expect([await order(page), await page.title()]).toEqual(["-ba", "From 0 to 2"]);
  await expect(page.locator("#a")).toBeFocused();
  await page.evaluate("stop()");
  const restored = '<ul><li hidden="">-</li><li id="b">b</li><li id="a">a</li></ul>';
  expect(await page.locator("main").innerHTML()).toBe(restored);
  expect(await countLiveObjects(page)).toEqual({ worlds: 0, bodies: 0 });
});

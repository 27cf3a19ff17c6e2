// Servers, Suspense and unmounting.
import { expect } from "@playwright/test";
import * as react from "react";
import * as jsx from "react/jsx-runtime";
import * as dom from "react-dom";
import { renderToString } from "react-dom/server";
import * as components from "wobble-physics/react";
import { test } from "./support/browser.ts";
import {
  compile,
  countLiveObjects,
  frames,
  openPage,
  pointer,
  render,
  roundedCentre,
  settle,
  show,
} from "./support/react.ts";

const CARD = ".card { width: 100px; height: 40px }";

const EVERYTHING = `
  const Late = globalThis.document ? lazy(() => new Promise((done) => (window.load = done))) : Inner;
  function Inner() {
    useWorld();
    return <Body className="late">late</Body>;
  }
  globalThis.Inner = Inner;
  const App = () => (
    <World bounds>
      <Letters as="h1">Hello</Letters>
      <Presence><Body className="card" draggable>card</Body></Presence>
      <Reorder values={[1, 2]} onReorder={() => {}}><li>one</li><Body as="li">two</Body></Reorder>
      <Collider />
      <Suspense fallback="loading"><Late /></Suspense>
    </World>
  );`;

function renderOnServer(source: string): string {
  const modules = { react, "react/jsx-runtime": jsx, "react-dom": dom, "wobble-physics/react": components };
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The page runs the same text.
  const load = new Function("modules", `return ${compile(source)}`) as (given: object) => react.FC;
  return renderToString(react.createElement(load(modules)));
}

test("a server renders the complete page, which hydrates with no warning while a part still loads", async ({
  page,
}) => {
  const html = renderOnServer(EVERYTHING);
  expect(html).toBe(
    '<div><h1>Hello</h1><div class="card">card</div><ul><li>one</li><li>two</li></ul><div></div>' +
      '<!--$--><div class="late">late</div><!--/$--></div>',
  );
  await openPage(page, `<div id="root">${html}</div>`);
  await page.evaluate(`{
    const { createElement, StrictMode } = modules.react;
    window.served = document.querySelector(".late");
    const app = createElement(StrictMode, null, createElement(${compile(EVERYTHING)}));
    void modules["react-dom/client"].hydrateRoot(document.getElementById("root"), app);
  }`);
  await expect.poll(() => countLiveObjects(page)).toEqual({ worlds: 2, bodies: 8 });
  await page.waitForFunction("window.load", null, { polling: 20 });
  await page.evaluate("load({ default: Inner })");
  await expect.poll(() => countLiveObjects(page)).toEqual({ worlds: 2, bodies: 9 });
  expect(await page.evaluate("served.isConnected")).toBe(true);
});

for (const held of [".card", "li"]) {
  test(`unmounting while ${held} is dragged leaves nothing in the engine or the page`, async ({ page }) => {
    await render(page, EVERYTHING, CARD);
    const mouse = await pointer(page);
    await mouse.down(page.locator(held).first());
    await mouse.by(0, 30);
    await page.evaluate("root.unmount()");
    await mouse.by(0, 30);
    await mouse.up();
    await settle(page);
    expect(await page.evaluate(() => frame())).toBe(false);
    expect(await countLiveObjects(page)).toEqual({ worlds: 0, bodies: 0 });
    await expect(page.locator("body div")).toHaveCount(1);
  });
}

for (const [name, tree] of [
  ["inside", "<World><Suspense fallback='…'><Card /><Wait on={waits} /></Suspense></World>"],
  ["around", "<Suspense fallback='…'><World><Card /><Wait on={waits} /></World></Suspense>"],
]) {
  test(`a body works again after Suspense ${name} its world has hidden it`, async ({ page }) => {
    await render(
      page,
      `const Card = () => <Body className="card" draggable><Letters>ab</Letters></Body>;
      function Wait({ on }) {
        if (on) throw new Promise(() => {});
        return null;
      }
      const App = ({ waits }) => ${tree};`,
      CARD,
    );
    await show(page, { waits: true });
    await frames(page, 2);
    await expect(page.locator(".card")).toBeHidden();
    expect((await countLiveObjects(page)).bodies).toBe(0);
    await show(page);
    await frames(page, 2);
    const mouse = await pointer(page);
    await mouse.down(page.locator(".card"));
    await mouse.by(90, 0);
    expect(await roundedCentre(page.locator(".card"))).toEqual([140, 20]);
    expect(await countLiveObjects(page)).toEqual({ worlds: 1, bodies: 3 });
  });
}

test("the shared world goes with its last body, and an element can pass from one hook to another", async ({ page }) => {
  await render(
    page,
    `function Hook({ element }) {
      useBody(element);
      return null;
    }
    function App({ id = 1 }) {
      const element = useRef(null);
      return <p ref={element}>{id > 0 && <Hook key={id} element={element} />}</p>;
    }`,
  );
  await show(page, { id: 2 });
  expect(await countLiveObjects(page)).toEqual({ worlds: 1, bodies: 1 });
  await show(page, { id: 0 });
  expect(await countLiveObjects(page)).toEqual({ worlds: 0, bodies: 0 });
  expect(await page.locator("#root").innerHTML()).toBe("<p></p>");
});

test("where WebAssembly cannot run, the page stays complete and the console says why", async ({ page, log }) => {
  await render(page, "delete window.WebAssembly; const App = () => <World><Letters as='h1'>Hello</Letters></World>;");
  expect(await page.locator("#root").innerHTML()).toBe("<h1>Hello</h1>");
  expect(log.splice(0)).toEqual([expect.stringContaining("cannot load the WebAssembly engine")]);
});

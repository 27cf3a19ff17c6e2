// Runs JSX, given as text, against the built package: in a page, and on a server.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { build } from "rolldown";
import { transformSync } from "rolldown/utils";
import { centreOf } from "./browser.ts";
import type modules from "./react-page.ts";

export type Modules = typeof modules;

/** What a test's code may use with no import. The manual's examples do not get these. */
const PRELUDE = `
  import { Component, StrictMode, Suspense, lazy, useEffect, useRef, useState } from "react";
  import { flushSync } from "react-dom";
  import { Body, Collider, Letters, Presence, Reorder, World, Zone, useBody, useWorld } from "wobble-physics/react";
`;

export const EXAMPLES = [...readFileSync("../docs/react.md", "utf8").matchAll(/```jsx?\n(.*?)```/gs)].map(
  ([, code = ""]) => code,
);

/** The example in the manual that has `words` in it. */
export const example = (words: string): string => EXAMPLES.find((code) => code.includes(words))!;

/** Turns a module into an expression whose value is its `App` or its default export. It imports from `modules`. */
export function compile(source: string): string {
  const whole = source.includes("export default") ? source : `${PRELUDE}${source}\nexport default App;`;
  const { code, errors } = transformSync("app.jsx", whole, { jsx: { runtime: "automatic" } });
  if (errors[0]) throw errors[0];
  const body = code
    .replace(/import (\{[^}]*\}) from (".*");/g, (_, names: string, from: string) => {
      return `const ${names.replaceAll(" as ", ": ")} = modules[${from}];`;
    })
    .replace("export default ", "return ");
  return `(() => { ${body} })()`;
}

let bundle: Promise<string> | undefined;

async function buildBundle(): Promise<string> {
  const { output } = await build({
    input: "tests/support/react-page.ts",
    transform: { define: { "process.env.NODE_ENV": '"development"' } },
    logLevel: "silent",
    write: false,
    output: { format: "iife", name: "modules" },
  });
  return output[0].code;
}

/** Opens a page with React and the package. Its frames come only from `frames()`. */
export async function openPage(page: Page, markup: string): Promise<void> {
  await page.setContent(`<!doctype html><body style="margin:0">${markup}`);
  await page.evaluate(() => {
    const waiting = new Map<number, FrameRequestCallback>();
    let [now, lastId] = [0, 0];
    let lastScrolls = "";
    Object.assign(window, {
      // React's development build would suggest its browser extension.
      __REACT_DEVTOOLS_GLOBAL_HOOK__: { isDisabled: true },
      events: [],
      requestAnimationFrame: (callback: FrameRequestCallback) => (waiting.set(++lastId, callback), lastId),
      cancelAnimationFrame: (id: number) => waiting.delete(id),
      frame(milliseconds = 1000 / 60) {
        // A browser reports scrolling just before each of its own frames.
        const scrolled = [...document.querySelectorAll("*")].filter((box) => box.scrollLeft || box.scrollTop);
        const scrolls = String(scrolled.flatMap((box) => [box.scrollLeft, box.scrollTop]));
        if (scrolls !== lastScrolls) dispatchEvent(new Event("scroll"));
        lastScrolls = scrolls;
        const callbacks = [...waiting];
        now += milliseconds;
        for (const [id, callback] of callbacks) if (waiting.delete(id)) callback(now);
        return callbacks.length > 0;
      },
    });
  });
  await page.addScriptTag({ content: await (bundle ??= buildBundle()) });
}

/** Renders a module's component in StrictMode. In the page, `show(props)` renders it again at once. */
export async function render(page: Page, source: string, css = ""): Promise<void> {
  await openPage(page, `<style>${css}</style><div id="root"></div>`);
  await page.evaluate(`{
    const { createElement, StrictMode } = modules.react;
    window.App = ${compile(source)};
    window.root = modules["react-dom/client"].createRoot(document.getElementById("root"));
    window.show = (props) => modules["react-dom"].flushSync(() =>
      root.render(createElement(StrictMode, null, createElement(App, props))));
    show();
  }`);
  await frames(page, 2);
}

export const show = (page: Page, props: object = {}): Promise<void> => page.evaluate(`show(${JSON.stringify(props)})`);

/** What the code under test has pushed to `events` since the last call. */
export const takeEvents = (page: Page): Promise<unknown[]> => page.evaluate("events.splice(0)");

/** Runs frames. After each, React has its turn. */
export function frames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (left) => {
    const { port1, port2 } = new MessageChannel();
    for (; left > 0; left--) {
      frame();
      await new Promise((done) => ((port1.onmessage = done), port2.postMessage(0)));
    }
  }, count);
}

export const settle = (page: Page): Promise<void> => frames(page, 180);

export const roundedCentre = async (locator: Locator): Promise<number[]> =>
  (await centreOf(locator)).map((at) => Math.round(at) + 0);

export interface Pointer {
  down(on: Locator): Promise<void>;
  /** Moves in a few steps, with a frame after each. */
  by(dx: number, dy: number): Promise<void>;
  up(): Promise<void>;
}

export async function pointer(page: Page, type: "mouse" | "touch" = "mouse"): Promise<Pointer> {
  const devtools = await page.context().newCDPSession(page);
  let [x, y] = [0, 0];
  const touch = async (phase: "touchStart" | "touchMove" | "touchEnd"): Promise<void> => {
    const touchPoints = phase === "touchEnd" ? [] : [{ x, y }];
    await devtools.send("Input.dispatchTouchEvent", { type: phase, touchPoints });
  };
  return {
    async down(on) {
      [x, y] = await centreOf(on);
      if (type === "touch") return touch("touchStart");
      await page.mouse.move(x, y);
      await page.mouse.down();
    },
    async by(dx, dy) {
      for (let step = 0; step < 3; step++) {
        [x, y] = [x + dx / 3, y + dy / 3];
        await (type === "touch" ? touch("touchMove") : page.mouse.move(x, y));
        await frames(page, 2);
      }
    },
    up: () => (type === "touch" ? touch("touchEnd") : page.mouse.up()),
  };
}

/** Fills the engine, and returns how many worlds and bodies it had no room for, which is how many were alive. */
export const countLiveObjects = (page: Page): Promise<{ worlds: number; bodies: number }> =>
  page.evaluate(`{
    const { createWorld } = modules["wobble-physics"];
    const fill = (create) => {
      const made = [];
      try { for (;;) made.push(create()); } catch { return made; }
    };
    const worlds = fill(() => createWorld());
    const bodies = fill(() => worlds[0].body());
    for (const world of worlds) world.destroy();
    ({ worlds: 256 - worlds.length, bodies: 4096 - bodies.length });
  }`);

// The package in Firefox and WebKit. `.ci/run browsers` installs them and runs this.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "@playwright/test";
import { By, Key, Origin, type WebDriver } from "selenium-webdriver";
import * as contract from "wobble-physics";
import * as solid from "wobble-physics/solid";
import type * as Text from "wobble-physics/text";
import { BROWSERS } from "./support/webdriver.ts";

declare const Wobble: typeof contract & typeof Text;
declare const errors: string[];

const BLANK_PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
  <script>var errors = []; onerror = (message) => errors.push(message);</script>
  <script src="wobble.global.js"></script>`;

/** Serves the built scripts, and the blank page at every other address. */
const server = createServer(({ url = "" }, response) => {
  const isScript = /^\/[\w.]+\.js$/.test(url);
  response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
  response.end(isScript ? readFileSync(`dist${url}`) : BLANK_PAGE);
});

test.beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));

test.afterAll(() => server.close());

/** The exact state of a pile after five seconds. A pile is chaotic, so one wrong bit on the way shows. */
function pile({ createWorld, step }: Pick<typeof contract, "createWorld" | "step">): string[] {
  const world = createWorld();
  world.collider({ shape: { box: [400, 20], at: [0, 420] } });
  for (const x of [-120, 120]) world.collider({ shape: { box: [20, 400], at: [x, 0] } });
  const bodies = Array.from({ length: 40 }, (_, index) =>
    world.body({
      shape: index % 2 ? { circle: 11 } : { box: [13, 8] },
      position: [((index * 37) % 160) - 80, 350 - 18 * index],
      spin: 25 * index,
      restitution: 0.4,
    }),
  );
  step(300);
  const state = bodies.map(({ x, y, angle, vx, vy, spin }) => [x, y, angle, vx, vy, spin].join(" "));
  world.destroy();
  return state;
}

for (const [name, start] of Object.entries(BROWSERS)) {
  test.describe(name, () => {
    let driver: WebDriver;

    test.beforeAll(async () => {
      driver = await start();
      await driver.manage().setTimeouts({ script: test.info().timeout });
      console.log(name, (await driver.getCapabilities()).getBrowserVersion());
    });

    test.afterAll(() => driver.quit());

    test.afterEach(async () => expect(await run(() => errors)).toEqual([]));

    const run = <T>(script: (() => T) | string): Promise<T> => driver.executeScript<T>(script);

    /** Opens a page with this markup and the script-tag build. */
    async function open(markup: string): Promise<void> {
      await driver.get(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      await driver.executeScript("document.body.innerHTML = arguments[0]", markup);
    }

    async function pressAndMove(selector: string, x: number, y: number): Promise<void> {
      const origin = await driver.findElement(By.css(selector));
      const half = { origin: Origin.POINTER, x: x / 2, y: y / 2, duration: 0 };
      await driver.actions({ async: true }).move({ origin, duration: 0 }).press().move(half).move(half).perform();
    }

    const release = (): Promise<void> => driver.actions({ async: true }).release().perform();

    for (const [file, engine] of [["index.js", contract] as const, ["solid.js", solid] as const]) {
      test(`${file} computes the same bits as in Node, whichever way it is compiled`, async () => {
        for (const wait of ["", "await engine.ready();"]) {
          await open("");
          const script = `return import("/${file}").then(async (engine) => { ${wait} return (${String(pile)})(engine) })`;
          expect(await run(script)).toEqual(pile(engine));
        }
      });
    }

    test("letters keep their places, and one follows a drag and springs home on the browser's own frames", async () => {
      await open('<h1 style="font:40px monospace;margin:20px">We\u0301 wobble</h1>');
      const { texts, shift } = await run(() => {
        const heading = document.querySelector("h1")!;
        const range = new Range();
        range.selectNodeContents(heading);
        const { right } = range.getBoundingClientRect();
        const letters = Wobble.letters(heading);
        const world = Wobble.createWorld();
        const anchor = { to: "layout", spring: { stiffness: 220, damping: 20 } } as const;
        for (const letter of letters) world.body({ views: [letter], anchor }).draggable();
        letters[0]!.id = "first";
        Wobble.step();
        const shift = letters.at(-1)!.getBoundingClientRect().right - right;
        return { texts: letters.map((letter) => letter.textContent), shift };
      });
      expect(texts).toEqual(["W", "e\u0301", ..."wobble"]);
      expect(Math.abs(shift)).toBeLessThan(1);

      const top = (): Promise<number> => run(() => document.getElementById("first")!.getBoundingClientRect().top);
      const home = await top();
      await pressAndMove("#first", 100, 200);
      await expect.poll(top).toBeCloseTo(home + 200, 0);
      await release();
      await expect.poll(top).toBeCloseTo(home, 0);
    });

    test("a drag keeps to its axis, and ends on a snap point", async () => {
      await open('<div id="card" style="width:80px;height:80px"></div>');
      await run(() => {
        Wobble.setPaused(true);
        const body = Wobble.createWorld().body({ views: ["card"], anchor: { to: "layout", spring: "smooth" } });
        const onRelease = () => (document.title = "released");
        body.draggable({ axis: "x", snap: [0, 200, 400], threshold: 0, onRelease });
        Wobble.step();
      });
      const cornerAfterThreeSeconds = (): Promise<number[]> =>
        run(() => {
          Wobble.step(180);
          const { x, y } = document.getElementById("card")!.getBoundingClientRect();
          return [x, y].map(Math.round);
        });
      await pressAndMove("#card", 160, 20);
      await expect.poll(cornerAfterThreeSeconds).toEqual([160, 0]);
      await release();
      await expect.poll(() => driver.getTitle()).toBe("released");
      expect(await cornerAfterThreeSeconds()).toEqual([200, 0]);
    });

    test("a recording leaves out a password in a closed shadow root, and keeps the keys outside it", async () => {
      await open('<div id="host" tabindex="0"></div><div id="game" tabindex="0">Play</div>');
      await run(`window.root = host.attachShadow({ mode: "closed" });
        root.innerHTML = '<input type="password">';
        return import("/tape.js").then(({ record }) => { window.recording = record(); host.focus(); });`);
      const type = (keys: string): Promise<void> => driver.actions().sendKeys(keys).perform();
      await type(`a${Key.TAB}zz`);
      await run("game.focus()");
      await type("b");
      expect(await run("return root.firstChild.value")).toBe("zz");
      const tape = await run<string>("return recording.stop().tape");
      expect(tape.match(/(?<="(key|value)":")[a-z]+/g)).toEqual(["a", "b"]);
    });
  });
}

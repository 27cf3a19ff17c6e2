// Pages that are unlike the gallery, recorded in real time and replayed. Each run is a new case.
import { readFileSync } from "node:fs";
import { type BrowserContext, expect, type Page } from "@playwright/test";
import { build } from "rolldown";
import type { Recorded } from "wobble-physics/tape";
import { centreOf } from "./support/browser.ts";
import { mouse, touchscreen } from "./support/drag.ts";
import { executablePath } from "../playwright.config.ts";
import { checkWithCommand, fling, pause, save, serve, stopRecording, test } from "./support/tape.ts";

const ARCADE = readFileSync("tests/samples/arcade.html", "utf8");
const RECORD = "window.recording = record({ text: true });";

async function open(
  context: BrowserContext,
  markup: string,
  files: Record<string, string> = { "count.json": "4" },
): Promise<Page> {
  await serve(context, markup, files);
  const page = await context.newPage();
  await page.goto("page/");
  await page.waitForFunction(() => "recording" in window, undefined, { polling: 100 });
  return page;
}

const click = async (page: Page, selector: string): Promise<void> =>
  page.mouse.click(...(await centreOf(page.locator(selector))));

async function playArcade(page: Page): Promise<Recorded> {
  const pointer = await mouse(page);
  await fling(page, pointer, await centreOf(page.locator("#ship")), [-80, 60]);
  await page.keyboard.down("d");
  await pause(page, 100);
  await page.keyboard.up("d");
  await page.mouse.move(470, 220);
  await click(page, "#open");
  await page.locator("#pit i").nth(3).waitFor();
  await page.mouse.move(470, 280);
  await page.setViewportSize({ width: 760, height: 560 });
  await fling(page, pointer, [650, 100], [-200, 20]);
  await page.mouse.click(15, 410);
  await click(page, "#name");
  await page.keyboard.type("Ada");
  await page.mouse.wheel(0, 30);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(30);
  const touch = await touchscreen(page);
  await touch("Start", [620, 60], [680, 60]);
  await touch("Move", [620, 90], [680, 120]);
  await touch("End");
  await click(page, "#down");
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(800);
  await pause(page, 200);
  return stopRecording(page);
}

const STARTS = {
  "before its worlds": ARCADE.replace("// BEFORE", RECORD),
  "just after its worlds": ARCADE.replace("// AFTER", RECORD),
  "once it has run for a while": ARCADE.replace("// AFTER", `setTimeout(() => { ${RECORD} }, 600);`),
};

for (const [when, markup] of Object.entries(STARTS)) {
  test(`a page that calls record() ${when} replays to the same hashes`, async ({ context, replay }) => {
    const live = await playArcade(await open(context, markup));
    const file = save(live);
    for (const cause of ["wheel", "touchmove", "keydown", "input", "transitionend", "timer", "scroll", "window"]) {
      expect(live.tape.includes(`"${cause}"`), cause).toBe(true);
    }
    expect((await (await replay(file)).finish()).hashes).toBe(live.hashes);
    // The build that is tested need not have the recorder in it.
    await serve(context, ARCADE, { "count.json": "4" });
    expect((await (await replay(file, { page: await context.newPage() })).finish()).hashes).toBe(live.hashes);
    checkWithCommand(file);
  });
}

test("a view that is measured during a CSS transition is where it was in the recording", async ({
  context,
  replay,
}) => {
  const page = await open(
    context,
    `<div id="drawer" style="position: absolute; top: 0; transition: top 1s"><button>Open</button></div>
    <p id="clock"></p>
    <script type="module">
      import { createWorld } from "wobble-physics";
      import { record } from "wobble-physics/tape";
      ${RECORD}
      const button = document.querySelector("button");
      createWorld().body({ views: [button], anchor: { to: "layout", spring: { stiffness: 180, damping: 12 } } });
      button.onclick = () => {
        drawer.style.top = "400px";
        // Each change has the views measured, and the work makes the frames uneven.
        setInterval(() => {
          for (let count = 0; count < 2e5; count++) clock.sum = Math.sin(count);
          clock.textContent += ".";
        }, 37);
      };
      drawer.ontransitionend = () => (drawer.className = "open");
    </script>`,
  );
  await click(page, "button");
  await page.locator(".open").waitFor();
  const live = await stopRecording(page);
  expect(live.tape).toContain('"animations":[');
  expect((await (await replay(save(live))).finish()).hashes).toBe(live.hashes);
});

test("a React page replays to the same hashes", async ({ context, replay }) => {
  const main = `
    import { createElement, StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import { record } from "wobble-physics/tape";
    import Board from "./tests/samples/board.jsx";
    ${RECORD}
    createRoot(document.getElementById("app")).render(createElement(StrictMode, {}, createElement(Board)));`;
  const { output } = await build({
    input: "main.js",
    plugins: [
      {
        name: "main",
        resolveId: (id) => (id === "main.js" ? `${process.cwd()}/main.js` : null),
        load: (id) => (id === `${process.cwd()}/main.js` ? main : null),
      },
    ],
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    logLevel: "silent",
    write: false,
  });
  const page = await open(context, '<div id="app"></div><script type="module" src="main.js"></script>', {
    "main.js": output[0].code,
  });
  await click(page, "button");
  await fling(page, await mouse(page), await centreOf(page.locator("#crate")), [300, -40]);
  await click(page, "button");
  await expect(page.locator("main > div")).toHaveCount(1);
  const live = await stopRecording(page);
  expect(live.tape).toMatch(/^destroy /m);
  expect((await (await replay(save(live))).finish()).hashes).toBe(live.hashes);
});

/** A card that is hit when it is clicked, and fades. It blocks each frame for a while, so that frames have several ticks. */
const CARD = `
  <div id="card" style="margin: 100px; width: 80px; height: 80px; background: teal"></div>
  <script type="module">
    import { createWorld } from "wobble-physics";
    import { record } from "wobble-physics/tape";
    ${RECORD}
    const world = createWorld();
    window.body = world.body({ views: ["card"], anchor: { to: "layout", spring: { stiffness: 40, damping: 2 } } });
    world.onFrame(() => { for (const end = performance.now() + 50; performance.now() < end; ); });
    world.onFrame(() => (window.frameCount = (window.frameCount ?? 0) + +!!window.isHit));
    onclick = () => { body.impulse(600, 0); body.hide({ spring: { duration: 4, bounce: 0 } }); window.isHit = true; };
  </script>`;

/** Returns the recording, and the number of ticks before the click. */
async function hitCard(context: BrowserContext): Promise<[Recorded, number]> {
  const page = await open(context, CARD);
  await expect.poll(() => page.evaluate("body.world.resting")).toBe(true);
  await page.mouse.click(10, 10);
  await expect.poll(() => page.evaluate("frameCount")).toBeGreaterThan(20);
  const live = await stopRecording(page);
  const counts = live.tape.split("\ndo body1 impulse")[0]!.match(/(?<=^tick )\d+/gm)!;
  return [live, counts.reduce((sum, count) => sum + Number(count), 0)];
}

test("it stops at every tick, even inside a frame, and a screenshot leaves a fade as it is", async ({
  context,
  page,
  replay,
}) => {
  const [live, before] = await hitCard(context);
  expect(live.tape).toMatch(/^tick [2-5]/m);
  const run = await replay(save(live));
  for (let tick = 1; tick <= 12; tick++) {
    await run.to(before + tick);
    // A damped oscillator that starts from its home at 600 px/s.
    const [time, frequency] = [tick / 60, Math.sqrt(40 - 1)];
    const offset = await page.evaluate(() => body.offset[0]);
    expect(Math.abs(offset - (600 / frequency) * Math.exp(-time) * Math.sin(frequency * time))).toBeLessThan(1.5);
    expect((await centreOf(page.locator("#card")))[0]).toBeCloseTo(148 + offset, 1);
  }
  expect((await page.screenshot({ animations: "disabled" })).equals(await page.screenshot())).toBe(true);
  await expect(page.locator("#card")).toBeVisible();
  await expect(run.to(before)).rejects.toThrow("cannot go back");
  await expect(run.to(run.ticks + 1)).rejects.toThrow(`ends at tick ${run.ticks}`);
  expect((await run.finish()).hashes).toBe(live.hashes);
});

test("a mismatch says which came first, with the element and the tick", async ({ context, replay }) => {
  const [live, before] = await hitCard(context);
  const failureOf = async (from: string, to: string): Promise<string> => {
    await serve(context, CARD.replace(from, to));
    const finished = replay(save(live), { page: await context.newPage() }).then((run) => run.finish());
    return finished.then(() => "no failure", String);
  };
  expect(await failureOf("margin: 100px", "margin: 100px 104px")).toContain(
    "other layout came first, at tick 1, for #card\n  recorded: 80 by 80 px at (108, 100)\n  replayed: 80 by 80 px at (112, 100)",
  );
  expect(await failureOf("stiffness: 40", "stiffness: 41")).toMatch(
    /another command came first, at tick 1, for #card\n.*stiffness=40.*\n.*stiffness=41/,
  );
  expect(await failureOf("impulse(600", "impulse(601")).toContain(
    `another command came first, at tick ${before + 1}, for #card`,
  );
  expect(await failureOf("onclick =", "onkeyup =")).toMatch(
    /for #card\n +recorded: do body1 impulse 600 0.*\n +replayed: no command/,
  );
  expect(await failureOf("window.isHit = true", 'card.style.width = "90px"')).toContain(
    `other layout came first, at tick ${before + 1}, for #card`,
  );
  // An engine that gives a push of its own stands in for one whose solver has changed.
  const otherEngine = `
    import { watchEngines, intercept } from "/page/inspector.js";
    watchEngines((engine) => {
      const { ui_tick, ui_physics_apply, ui_alloc, ui_free } = window.bareExports;
      intercept(engine, (wasm) => ({ ui_physics_apply(start, bytes) {
        wasm.ui_physics_apply(start, bytes);
        if (new Float64Array(wasm.memory.buffer, start)[1] === 1) ui_physics_apply(start, bytes);
      } }));
    });`;
  const keepExports = `const { Instance } = WebAssembly;
    WebAssembly.Instance = function (...args) { const it = new Instance(...args); window.bareExports ??= it.exports; return it; };`;
  expect(await failureOf("const world", `${otherEngine}${keepExports} const world`)).toContain(
    `other physics came first, at tick ${before + 1}, for #card`,
  );
});

for (const text of [false, true]) {
  test(`with text: ${text}, what is typed is ${text ? "kept" : "left out"}, and a password never is on the tape`, async ({
    context,
  }) => {
    const page = await open(context, ARCADE.replace("// BEFORE", `window.recording = record({ text: ${text} });`));
    await click(page, "#name");
    await page.keyboard.type("qq");
    await page.keyboard.press("Tab");
    await page.keyboard.type("zz");
    await click(page, "#reveal");
    await click(page, "#secret");
    await page.keyboard.type("jj");
    await page.keyboard.down("k");
    await page.keyboard.press("Tab");
    await page.keyboard.up("k");
    const { tape } = await stopRecording(page);
    expect(tape).not.toMatch(/"(z+|j+|k+|zzjj.*|Key[ZJK])"|Code":(90|74|75|122|106|107)\b/);
    expect(/"qq?"|KeyQ/.test(tape)).toBe(text);
    expect(tape).toContain('"Tab"');
  });
}

test("of two engines that redraw in one handler, only the one that had measured does so in a replay", async ({
  context,
  replay,
}) => {
  const markup = CARD.replace(
    "onclick =",
    `import * as solid from "wobble-physics/solid";
    const other = solid.createWorld({ bounds: "card" });
    other.on("layout", () => other.setGravity(0, 1));
    onkeydown = () => { world.body({ views: ["late"] }); other.redraw(); world.redraw(); };
    onclick =`,
  );
  const page = await open(context, `<p id="late"></p>${markup}`);
  await expect.poll(() => page.evaluate("body.world.resting")).toBe(true);
  await page.keyboard.press("a");
  const live = await stopRecording(page);
  expect((await (await replay(save(live))).finish()).hashes).toBe(live.hashes);
});

test("a page that restores a snapshot replays to the same hashes", async ({ context, replay }) => {
  const markup = CARD.replace(
    "onclick =",
    `import { restore, save } from "/page/snapshot.js";
    onkeydown = ({ key }) => (key === "s" ? (window.saved = save(world)) : restore(world, saved));
    onclick =`,
  );
  const page = await open(context, markup);
  await page.mouse.click(10, 10);
  for (const key of ["s", "r", "r"]) {
    await page.keyboard.press(key);
    await page.evaluate("frameCount = 0");
    await expect.poll(() => page.evaluate("frameCount")).toBeGreaterThan(2);
  }
  const live = await stopRecording(page);
  expect(live.tape).toMatch(/^tick [^]*^load\n[^]*^tick /m);
  expect((await (await replay(save(live))).finish()).hashes).toBe(live.hashes);
  checkWithCommand(save(live));
});

test("the date keeps up with the real one when the machine has slept, and a replay repeats it", async ({
  context,
  page,
  replay,
}) => {
  const HOUR = 3_600_000;
  const clock = `<script>
    const { now } = Date;
    Date.now = () => now() + (window.slept ?? 0);
    window.dates = [];
    onkeydown = () => dates.push(Date.now(), +new Date());</script>`;
  const recorded = await open(context, clock + CARD);
  const before = Date.now();
  for (const hours of [0, 8, 8]) {
    await recorded.evaluate(`window.slept = ${hours * HOUR}`);
    await recorded.keyboard.press("a");
  }
  const dates = await recorded.evaluate<number[]>("dates");
  expect(dates.map((date) => Math.round((date - before) / HOUR) + 0)).toEqual([0, 0, 8, 8, 8, 8]);
  await (await replay(save(await stopRecording(recorded)))).finish();
  expect(await page.evaluate("dates")).toEqual(dates);
});

test("scripts that are imported in mid-run wait for their place, however fast they come", async ({
  context,
  replay,
}) => {
  const markup = CARD.replace("onclick = () => {", 'onclick = () => { import("./push.js"); import("./keys.js");');
  const files = {
    "push.js": 'import { speed } from "./speed.js"; body.impulse(0, speed); window.isPushed = true;',
    "speed.js": "export const speed = 300;",
    "keys.js": "onkeydown = () => body.impulse(-200, 0);",
  };
  const page = await open(context, markup, files);
  await page.route("**/push.js", (route) =>
    page.waitForFunction("window.frameCount > 15").then(() => route.fallback()),
  );
  await page.mouse.click(10, 10);
  await page.waitForFunction("window.isPushed && !!onkeydown");
  await page.keyboard.press("a");
  const live = await stopRecording(page);
  expect(live.tape.match(/^do body1 impulse/gm)).toHaveLength(3);
  const run = await replay(save(live));
  await run.to(Math.floor(run.ticks / 2));
  expect((await run.finish()).hashes).toBe(live.hashes);
});

test("a run in a window with a scrollbar replays in one without", async ({ playwright, baseURL, context, replay }) => {
  const markup = `<body style="height: 2000px">${CARD.replace("margin: 100px", "margin: auto").replace("600, 0", "innerWidth, 0")}`;
  const browser = await playwright.chromium.launch({
    executablePath,
    args: ["--disable-gpu"],
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
  const page = await open(await browser.newContext({ baseURL }), markup);
  await page.mouse.click(10, 10);
  await expect.poll(() => page.evaluate("frameCount")).toBeGreaterThan(2);
  const live = await stopRecording(page);
  await browser.close();
  expect(live.tape).toMatch(/"scrollbar":[1-9]/);
  await serve(context, markup);
  expect((await (await replay(save(live))).finish()).hashes).toBe(live.hashes);
});

test.describe("a stored recording", () => {
  const SAMPLE = "../tests/recordings/samples/web-card";
  const stored = (): Recorded => ({
    tape: readFileSync(`${SAMPLE}.ops`, "utf8"),
    hashes: readFileSync(`${SAMPLE}.hashes`, "utf8"),
  });

  test("replays, however an editor has saved it", async ({ context, replay }) => {
    const { tape, hashes } = stored();
    await serve(context, CARD);
    for (const ending of ["\n", "\r\n", "\r"]) {
      const resaved = (text: string): string => `\ufeff${text.replaceAll("\n", ending)}${ending}`;
      const run = await replay(save({ tape: resaved(tape), hashes: resaved(hashes) }), {
        page: await context.newPage(),
      });
      expect((await run.finish()).hashes).toBe(hashes);
    }
  });

  test("is refused with the cause and the place if it is damaged", async ({ replay }) => {
    const { tape, hashes } = stored();
    const damages: [Partial<Recorded>, RegExp][] = [
      [{ tape: hashes }, /live.ops, line 1: this is not a recording/],
      [{ tape: tape.replace("recording 1", "recording 2") }, /cannot read version 2 of the format/],
      [{ tape: tape.replace('"version":1', '"version":2') }, /cannot read version 2 of a page's input/],
      [{ tape: tape.slice(0, tape.length / 2) }, /live.ops: it is cut off/],
      [{ tape: tape.replace('{"type":"frame"', '{"type":frame') }, /live.ops, line \d+: .* damaged/],
      [{ tape: tape.replace(/^tick \d+/m, "tick 1e12") }, /line \d+: bad count of ticks/],
      [{ tape: tape.replace('"url":"/', '"url":"//') }, /has no path of a page/],
      [{ tape: tape.replace(/^input .*\n/gm, "") }, /not recorded on a web page/],
      [{ hashes: hashes.replace(/^2 .*\n/m, "") }, /live.hashes, line 4: expected the hash of tick 2/],
      [{ hashes: hashes.replace(/.*\n$/, "") }, /live.hashes: it has \d+ ticks, and its tape has/],
    ];
    for (const [damage, message] of damages)
      await expect(replay(save({ tape, hashes, ...damage }))).rejects.toThrow(message);
    await expect(replay("missing.ops")).rejects.toThrow(/there is no recording at .*missing.ops/);
  });
});

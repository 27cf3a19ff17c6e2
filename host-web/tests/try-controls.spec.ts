// The "try it" page's keys, pointers and layouts. A saved tape shows what the app was given.
import { expect, type Page } from "@playwright/test";
import { Buttons } from "../generated/wire.ts";
import { centreOf, test } from "./support/browser.ts";
import { download, locate, messages, open, play, type Point, press } from "./support/try-page.ts";
import { savedTape, simulator, stored, stroke, reload, type Tape } from "./support/try-page.ts";

const STICK_AT_REST = 128 * 256 + 128;
const values = <T>(runs: [T, number][] = []): T[] => runs.map(([value]) => value);
const touches = ({ touch = [] }: Tape): Point[] => touch.map(([, [word = 0]]) => [word & 511, (word >> 9) & 511]);

/** Sends a key event as a keyboard of any layout would, and plays a frame. */
async function send(page: Page, type: "keydown" | "keyup", event: KeyboardEventInit): Promise<void> {
  await page.dispatchEvent("canvas", type, event);
  await play(page, 1);
}

test("a toy that is flicked up and let go over the top screen flies to the letters", async ({ page }) => {
  await open(page);
  await press(page, "a", 280);
  const lastBody = async (): Promise<Point> => {
    const dump = simulator("replay", await download(page, "Save the tape"), "--dump");
    const [, x, y] = [...dump.matchAll(/^body x=(\S+) y=(\S+)/gm)].at(-1)!;
    return [Number(x) - 40, Number(y) - 296];
  };
  const toy = await lastBody();
  const flick = Array.from({ length: 16 }, (_, frame): Point => [30, 170 - 21 * frame]);
  await stroke(page, toy, ...Array<Point>(10).fill([30, 170]), ...flick);
  await play(page, 4);
  // The top screen ends 56 px above the touch screen, and the letters about 150 px above it.
  expect((await lastBody())[1]).toBeLessThan(-150);
});

test("a drag that leaves the touch screen slowly or sideways runs along its edge", async ({ page }) => {
  await open(page);
  await stroke(page, [20, 3], [20, -1], [20, -40], [-50, 30], [9, 30]);
  expect(touches(await savedTape(page)).join(" ")).toBe("20,3 20,0 20,0 0,30 9,30");
});

test("no key sticks, whatever changes between its press and its release", async ({ page }) => {
  await open(page);
  const cases: [down: KeyboardEventInit, up: KeyboardEventInit][] = [
    [
      { code: "Digit1", key: "1" },
      { code: "Digit1", key: "!" },
    ],
    [
      { code: "KeyX", key: "X" },
      { code: "KeyX", key: "x" },
    ],
    // French, Russian and Dvorak keyboards.
    [
      { code: "Digit2", key: "é" },
      { code: "Digit2", key: "2" },
    ],
    [
      { code: "KeyY", key: "н" },
      { code: "KeyY", key: "н" },
    ],
    [
      { code: "KeyN", key: "b" },
      { code: "KeyN", key: "Dead" },
    ],
    [
      { code: "KeyL", key: "l" },
      { code: "MetaLeft", key: "Meta" },
    ],
  ];
  for (const [down, up] of cases) {
    await send(page, "keydown", down);
    await send(page, "keyup", up);
  }
  await send(page, "keydown", { code: "KeyR", key: "r" });
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await play(page, 1);

  const tape = await savedTape(page);
  expect(values(tape.masks)).toEqual([0, Buttons.X, 0, Buttons.Y, 0, Buttons.B, 0, Buttons.L, 0, Buttons.R, 0]);
  expect(values(tape.wobble?.tilt).join(" ")).toBe("0,0 -50,0 0,0 50,0 0,0");
});

test("undo and redo are typed, other shortcuts are the browser's, and a held Esc counts once", async ({ page }) => {
  await open(page);
  for (const key of ["Control+z", "Meta+z", "Control+y", "Control+Shift+Z", "Meta+Shift+Z", "Control+b", "Alt+x"]) {
    await press(page, key);
  }
  await send(page, "keydown", { code: "Escape", key: "Escape" });
  await send(page, "keydown", { code: "Escape", key: "Escape", repeat: true });
  const tape = await savedTape(page);
  expect(messages(tape, "typed").join("")).toBe("\x1a\x1a\x19\x19\x19");
  expect(messages(tape, "menu")).toHaveLength(1);
  expect(values(tape.masks)).toEqual([0]);
});

test("Esc closes the Sandbox's sheet before it leaves the app", async ({ page }) => {
  await open(page, "app=sandbox");
  for (const key of ["o", "Escape", "Escape"]) await press(page, key);
  const sent = (await savedTape(page)).wobble?.messages?.map(([, message]) => message) ?? [];
  const isKey = (message: string | object): boolean => typeof message === "string" || "typed" in message;
  expect(sent.filter(isKey)).toEqual([{ typed: "o" }, { typed: "\x1b" }, "menu"]);
});

test("the circle pad follows its knob, stays in its circle and springs back", async ({ page }) => {
  await open(page);
  const [x, y] = await centreOf(page.locator(".stick"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const [across, down] of [
    [10, 0],
    [300, 0],
    [-60, -60],
  ] as const) {
    await page.mouse.move(x + across, y + down);
    await play(page, 1);
  }
  await page.mouse.up();
  await play(page, 1);
  const [, partway = 0, ...rest] = values((await savedTape(page)).analog);
  expect(partway >> 8).toBeGreaterThan(160);
  expect(partway >> 8).toBeLessThan(220);
  expect(rest).toEqual([255 * 256 + 128, 38 * 256 + 38, STICK_AT_REST]);
});

test("sound stays off after Space and after a reload, and a newer page's options are kept", async ({ page }) => {
  const sound = page.getByRole("button", { name: "Sound" });
  await open(page);
  await sound.click();
  await press(page, "Space");
  await expect(sound).toHaveAttribute("aria-pressed", "false");
  expect(await stored(page, "page/options.json")).toBe('{"v":1,"sound":false}');
  await reload(page);
  await expect(sound).toHaveAttribute("aria-pressed", "false");

  await page.evaluate(() => localStorage.setItem("wobble/page/options.json", '{"v":2}'));
  await sound.press("Space");
  await expect(sound).toHaveAttribute("aria-pressed", "true");
  expect(await stored(page, "page/options.json")).toBe('{"v":2}');
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("both screens are in view, the touch screen is big, and a finger fits every control", async ({ page }) => {
    await open(page);
    const sizes = [
      [390, 844, 360],
      [360, 640, 330],
      [320, 568, 290],
      [844, 340, 400],
      [667, 375, 330],
    ] as const;
    for (const [width, height, leastWidth] of sizes) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of [".screen.top", ".screen.touch", "#menu"]) {
        await expect(page.locator(part), `${part} at ${width}`).toBeInViewport({ ratio: 0.99 });
      }
      expect((await page.locator(".screen.touch").boundingBox())!.width).toBeGreaterThanOrEqual(leastWidth);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      const faulty = await page.locator("main button:visible, .stick").evaluateAll((targets) =>
        targets.flatMap((target) => {
          target.scrollIntoView({ block: "center" });
          const { x, y, width, height } = target.getBoundingClientRect();
          const spots = [
            [0.5, 0.5],
            [0.1, 0.5],
            [0.9, 0.5],
            [0.5, 0.1],
            [0.5, 0.9],
          ] as const;
          const isCovered = spots.some(([u, v]) => document.elementFromPoint(x + u * width, y + v * height) !== target);
          return isCovered || Math.min(width, height) < 44 ? [target.outerHTML] : [];
        }),
      );
      expect(faulty, `small or covered at ${width}`).toEqual([]);
    }
  });

  test("three fingers work the stylus, the circle pad and a button at once, and scroll nothing", async ({ page }) => {
    await open(page);
    const input = await page.context().newCDPSession(page);
    const touch = async (type: "touchStart" | "touchMove" | "touchEnd", points: Point[]): Promise<void> => {
      await input.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
      await play(page, 2);
    };
    const [x, y] = await centreOf(page.locator(".stick"));
    const others = [await locate(page, [100, 50]), await centreOf(page.locator('[data-key="b"]'))];
    await touch("touchStart", [[x, y], ...others]);
    await touch("touchMove", [[x, y - 80], ...others]);
    await expect.poll(() => play(page, 1).then(() => page.locator(".stick").getAttribute("style"))).toMatch(/ -30%/);
    await touch("touchEnd", []);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    const tape = await savedTape(page);
    expect(values(tape.masks)).toEqual([0, Buttons.B, 0]);
    expect(values(tape.analog).slice(-2)).toEqual([128 * 256 + 1, STICK_AT_REST]);
    expect(touches(tape)[0]).toEqual([100, 50]);
  });
});

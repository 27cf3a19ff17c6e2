// `npm run bench:gallery [EXAMPLE…]`: the gallery beside Motion, as a Markdown table.
import { chromium } from "@playwright/test";
import { stylesOf, versionsOf } from "./gallery-pages.js";
import { stepTime } from "./step-time.js";

/** What the mouse presses, and how far it then moves. @type {Record<string, [string, number, number]>} */
const GESTURES = {
  reorder: ["li", 0, 210],
  sheet: ["h3", 0, -180],
  carousel: ["li", -200, 0],
  cards: ["li:last-child", 150, 0],
  tags: ["li:nth-child(2)", 40, -150],
  headline: ["em [style*=inline-block]", 200, 40],
  confetti: ["button", 0, 0],
};
/** Frames before the press, with the button down, and after the release. */
const [BEFORE, HELD, AFTER] = [150, 30, 60];
const RUNS = 5;

/**
 * The main thread's CPU time for a frame of the gesture, in ms: in script, and in all.
 * @param {string} name @param {import("./gallery-pages.js").Version} version
 */
async function measure(name, { markup, script }) {
  const page = await browser.newPage({ viewport: { width: 460, height: 440 } });
  const play = (/** @type {number} */ frames) => page.evaluate(`new Promise((done) => play(${frames}, done))`);
  await page.setContent(`<!doctype html><style>${stylesOf(name)}</style><div class="demo cyan">${markup}</div>`);
  await page.evaluate(stepTime);
  await page.addScriptTag({ content: script, type: "module" });
  const [selector, dx, dy] = GESTURES[name] ?? ["", 0, 0];
  const pressed = page.locator(selector).first();
  await pressed.waitFor();
  await play(BEFORE);
  const { x = 0, y = 0, width = 0, height = 0 } = (await pressed.boundingBox()) ?? {};
  await page.mouse.move(x + width / 2, y + height / 2);
  const before = await page.locator(".demo").innerHTML();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.mouse.down();
  const held = dx || dy ? HELD : 0;
  for (let step = 1; step <= held; step++) {
    await page.mouse.move(x + width / 2 + (dx * step) / held, y + height / 2 + (dy * step) / held);
    await play(1);
  }
  await page.mouse.up();
  const hasMoved = await page.evaluate((it) => document.querySelector(".demo")?.innerHTML !== it, before);
  await play(AFTER);
  const { metrics } = await devtools.send("Performance.getMetrics");
  if (!hasMoved && (await page.locator(".demo").innerHTML()) === before) throw new Error(`${name} did not move`);
  await page.close();
  const seconds = (/** @type {string} */ metric) => metrics.find((it) => it.name === metric)?.value ?? NaN;
  return ["ScriptDuration", "TaskDuration"].map((metric) => (1000 * seconds(metric)) / (held + AFTER));
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
/** @param {(string | number)[]} cells */
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
/** @param {number} bytes */
const kilobytes = (bytes) => Math.round(bytes / 1000);

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GESTURES);
if (!names.every((name) => Object.hasOwn(GESTURES, name))) {
  console.error(`an example is one of ${Object.keys(GESTURES).join(", ")}`);
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
row(["Example", "Made with", "Lines", "KB", "KB of React", "Script, ms", "Main thread, ms"]);
row(["---", "---", "--:", "--:", "--:", "--:", "--:"]);
for (const name of names) {
  const versions = await versionsOf(name);
  /** @type {number[][][]} */
  const runs = [[], []];
  for (let run = 0; run < RUNS; run++) {
    for (const [index, version] of versions.entries()) runs[index]?.push(await measure(name, version));
  }
  versions.forEach(({ lines, bytes, reactBytes }, index) => {
    const times = [0, 1].map((metric) => median(runs[index]?.map((run) => run[metric] ?? NaN) ?? []).toFixed(2));
    const label = index ? ["", "Motion"] : [`\`${name}\``, "Wobble"];
    row([...label, lines, kilobytes(bytes), reactBytes ? kilobytes(reactBytes) : "", ...times]);
  });
}
await browser.close();

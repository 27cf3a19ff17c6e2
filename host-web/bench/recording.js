// `npm run bench:recording`: what `record()` adds to a frame, as a Markdown table.
import { chromium } from "@playwright/test";
import { stepTime } from "./step-time.js";

const [WARM_UP, FRAMES] = [60, 90];
/** Odd, so that there is a median. */
const RUNS = 5;
const FRAME_BUDGET = 1000 / 60;

/** A pile of elements that never sleeps. @param {string} entry @param {number} count */
const pile = (entry, count) => `<!doctype html><body style="margin:0;height:600px"><script type="module">
  import { createWorld } from "/dist/${entry}.js";
  const world = createWorld({ bounds: document.body${entry === "solid" ? ", sleep: false" : ""} });
  for (let index = 0; index < ${count}; index++) {
    const element = document.body.appendChild(document.createElement("li"));
    element.style.cssText = "position:absolute;display:block;width:16px;height:16px;background:teal";
    const position = [10 + 19 * (index % 40) + (index % 3), 590 - 19 * Math.floor(index / 40)];
    world.body({ views: [element], shape: { circle: 8 }, position }).draggable();
  }</script>`;

/** A ball in a drawn pool of 2,000 drops that never sleeps. */
const POOL = `<!doctype html><body style="margin:0;height:600px">
  <svg width="800" height="600" style="position:absolute"><path id="sea" fill="teal" /></svg>
  <li id="ball" style="position:absolute;display:block;width:40px;height:40px;background:pink"></li>
  <script type="module">
  import { createWorld } from "/dist/soft.js";
  const world = createWorld({ bounds: document.body, sleep: false });
  world.body({ views: ["ball"], shape: { circle: 20 }, position: [300, 400], density: 0.5 }).draggable();
  world.water.fill({ box: [400, 80], at: [400, 520] });
  world.water.drawTo("sea");</script>`;

/** Each scene's address, and its markup unless it is a page of the site. @type {Record<string, string[]>} */
const SCENES = {
  "The gallery": ["site/dist/gallery/index.html"],
  "100 bodies": ["pile", pile("index", 100)],
  "300 bodies, solid": ["pile", pile("solid", 300)],
  "1,000 bodies, solid": ["pile", pile("solid", 1000)],
  "2,000 drops of water": ["pile", POOL],
};

/** The main thread's CPU time in scripts, in ms a frame, during a drag. @param {string[]} scene @param {boolean} records */
async function measure([address, markup], records) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  const play = (/** @type {number} */ frames) => page.evaluate(`new Promise((done) => play(${frames}, done))`);
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(path === "pile" ? { body: markup, contentType: "text/html" } : { path });
  });
  await page.addInitScript(stepTime);
  await page.goto(`http://localhost/${address}`);
  if (records) await page.evaluate('import("/dist/tape.js").then(({ record }) => void record())');
  await play(WARM_UP);
  const dragged = page.locator("li").first();
  await dragged.evaluate((element) => element.scrollIntoView({ behavior: "instant", block: "nearest" }));
  const { x = 0, y = 0 } = (await dragged.boundingBox()) ?? {};
  await page.mouse.move(x + 8, y + 8);
  await page.mouse.down();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  for (let frame = 0; frame < FRAMES; frame++) {
    await page.mouse.move(x + 8 + frame, y - 20 * Math.abs(Math.sin(frame / 5)));
    await play(1);
  }
  const { metrics } = await devtools.send("Performance.getMetrics");
  await page.close();
  return (1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN)) / FRAMES;
}

/** The least, the median and the greatest. @param {number[]} values */
function spread(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return [0, (RUNS - 1) / 2, RUNS - 1].map((at) => sorted[at] ?? NaN);
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
console.log("| Scene | Not recording | Recording | Share of a 60 Hz frame | Its range |\n|---|--:|--:|--:|--:|");
for (const [name, scene] of Object.entries(SCENES)) {
  // The two runs of a pair are close in time, so that a change in the machine's load mostly cancels.
  const pairs = [];
  for (let run = 0; run < RUNS; run++) {
    pairs.push({ without: await measure(scene, false), within: await measure(scene, true) });
  }
  const times = [pairs.map(({ without }) => without), pairs.map(({ within }) => within)];
  const medians = times.map((each) => `${spread(each)[1]?.toFixed(2)} ms`);
  const shares = pairs.map(({ without, within }) => (100 * (within - without)) / FRAME_BUDGET);
  const [least, median, greatest] = spread(shares).map((share) => `${share.toFixed(1)}%`);
  console.log(`| ${name} | ${medians.join(" | ")} | ${median} | ${least} to ${greatest} |`);
}
await browser.close();

// `npm run bench:recording`: what `record()` adds to a frame, as a Markdown table.
import { chromium } from "@playwright/test";
import { stepTime } from "./step-time.js";

const [WARM_UP, FRAMES] = [60, 90];
const RUNS = 3;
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

/** Each scene's address, and its markup unless it is a page of the site. @type {Record<string, string[]>} */
const SCENES = {
  "The gallery": ["site/dist/gallery/index.html"],
  "100 bodies": ["pile", pile("index", 100)],
  "300 bodies, solid": ["pile", pile("solid", 300)],
  "1,000 bodies, solid": ["pile", pile("solid", 1000)],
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

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
console.log("| Scene | Not recording | Recording | Share of a 60 Hz frame |\n|---|--:|--:|--:|");
for (const [name, scene] of Object.entries(SCENES)) {
  let [without, within] = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    without = Math.min(without, await measure(scene, false));
    within = Math.min(within, await measure(scene, true));
  }
  const share = (100 * (within - without)) / FRAME_BUDGET;
  console.log(`| ${name} | ${without.toFixed(2)} ms | ${within.toFixed(2)} ms | ${share.toFixed(1)}% |`);
}
await browser.close();

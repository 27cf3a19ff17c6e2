// A visitor records the gallery, and its replays repeat it. `REPLAYS=100` runs the longer check.
// A thread keeps a core busy meanwhile, unless `LOAD=0` says that the machine is busy already.
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { expect, type Page } from "@playwright/test";
import { centreOf } from "./support/browser.ts";
import { mouse, type Point } from "./support/drag.ts";
import { checkWithCommand, fling, pause, test } from "./support/tape.ts";

const REPLAYS = Number(process.env.REPLAYS ?? 2);

async function scrollTo(page: Page, example: string): Promise<void> {
  await page
    .locator(`#${example}-example .demo`)
    .evaluate((demo) => demo.scrollIntoView({ block: "center", behavior: "instant" }));
  await pause(page, 100);
}

/** Uses every example, and downloads the recording. Returns the tape's path. */
async function visit(page: Page): Promise<string> {
  const pointer = await mouse(page);
  const flingIn = async (example: string, selector: string, by: Point): Promise<void> => {
    await scrollTo(page, example);
    await fling(page, pointer, await centreOf(page.locator(selector).first()), by);
    await pause(page, 150);
  };
  await page.goto("gallery/");
  await page.getByRole("link", { name: "Record what you do here" }).click();
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await flingIn("reorder", "#chores li", [0, 130]);
  await flingIn("sheet", "#sheet h3", [0, -120]);
  await flingIn("carousel", "#track li", [-150, 0]);
  await page.keyboard.press("ArrowRight");
  await flingIn("cards", "#deck li:last-child", [200, 10]);
  await flingIn("tags", "#tags li", [90, -120]);
  await flingIn("headline", "#headline [style*=touch-action]", [120, 20]);
  await fling(page, pointer, await centreOf(page.locator("#poster input")), [-40, 0]);
  await scrollTo(page, "confetti");
  await page.mouse.click(...(await centreOf(page.getByRole("button", { name: "Celebrate" }))));
  await pause(page, 400);
  // This example's script arrives in mid-run.
  await scrollTo(page, "bath");
  await page.locator("#water[d]").waitFor();
  await flingIn("bath", "#bath li", [60, 120]);
  await page.getByRole("button", { name: "Stop" }).click();
  for (const name of ["gallery.ops", "gallery.hashes"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
    await download.saveAs(test.info().outputPath(name));
  }
  await page.close();
  return test.info().outputPath("gallery.ops");
}

/** The ticks at which a few of the flings, the confetti and the water are in mid-motion. */
function busyTicks(tape: string): number[] {
  const ticksBefore = (at: number): number =>
    [...tape.slice(0, at).matchAll(/^tick (\d+)/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
  const releases = [...tape.matchAll(/^do body\d+ release/gm)].map(({ index }) => ticksBefore(index) + 3);
  return [
    releases[0]!,
    releases[3]!,
    Math.min(ticksBefore(tape.search(/^do \w+ burst/m)) + 6, ticksBefore(tape.length)),
    ticksBefore(tape.length) - 1,
  ];
}

test("replays of a visitor's run give its hashes and the same pictures under load, and catch a changed spring", async ({
  context,
  replay,
}) => {
  test.setTimeout(120_000 * (REPLAYS + 2));
  const file = await visit(await context.newPage());
  const [tape, hashes] = [readFileSync(file, "utf8"), readFileSync(file.replace(/ops$/, "hashes"), "utf8")];
  const load = process.env.LOAD === "0" ? undefined : new Worker("for (;;);", { eval: true });
  try {
    let first: Buffer[] | undefined;
    for (let count = 0; count < REPLAYS; count++) {
      const page = await context.newPage();
      const run = await replay(file, { page });
      const pictures: Buffer[] = [];
      for (const tick of busyTicks(tape)) {
        await run.to(tick);
        pictures.push(
          await page.screenshot({
            animations: "disabled",
            path: test.info().outputPath(`${count ? "last" : "first"}-${tick}.png`),
          }),
        );
      }
      expect((await run.finish()).hashes).toBe(hashes);
      first ??= pictures;
      expect(
        pictures.map((picture, index) => picture.equals(first![index]!)),
        `replay ${count + 1}`,
      ).toEqual([true, true, true, true]);
      await page.close();
    }
  } finally {
    await load?.terminate();
  }

  // The headline's letters get a stiffer spring.
  await context.route("**/assets/*.js", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/spring:.bouncy.,spin:/, 'spring:"snappy",spin:');
    await route.fulfill({ response, body });
  });
  await expect(replay(file)).rejects.toThrow(
    /another command came first, before tick 1, for #headline > em.*\n.*stiffness=.*\n.*stiffness=/,
  );
  expect(checkWithCommand(file)).toContain(`frames=${hashes.trimEnd().split("\n").length - 1} `);
});

test("the gallery loads neither the recorder nor the soft engine at first", async ({ page }) => {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => response.url().endsWith(".js") && void scripts.push(response.text()));
  await page.goto("gallery/");
  expect((await Promise.all(scripts)).join()).not.toMatch(/wobble-recording|state_hash|wobble_read_outline/);
});

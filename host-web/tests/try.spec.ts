import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/browser.ts";

/** The last line that the simulator prints. It throws if the simulator fails. */
function wobble(...args: string[]): string {
  const [program = "", ...lead] = process.env.WOBBLE ? [process.env.WOBBLE] : ["cargo", "run", "--quiet", "--"];
  return execFileSync(program, [...lead, ...args], { cwd: "..", encoding: "utf8" })
    .trim()
    .split("\n")
    .at(-1)!;
}

async function open(page: Page): Promise<void> {
  await page.goto("try/?app=nexus");
  await page.locator("canvas[data-ready]").waitFor();
}

async function download(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

test("a tape recorded in the browser, with sound, passes wobble replay --check", async ({ page }) => {
  await page.addInitScript(() => {
    // Each buffer is queued as a node of its own.
    window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
      override start(when?: number): void {
        document.body.dataset.heard = "";
        super.start(when);
      }
    };
  });
  await open(page);
  const { width, height } = (await page.locator("canvas").boundingBox())!;
  await page.locator("canvas").click({ position: { x: width * (200.5 / 400), y: height * (476.5 / 536) } });
  await page.locator("body[data-heard]").waitFor();
  for (const key of ["x", "ArrowLeft", "t", "1"]) await page.keyboard.press(key, { delay: 200 });

  const [tape, hashes] = [await download(page, "Save the tape"), await download(page, "Save its hashes")];
  await expect(page.getByRole("status")).toContainText(wobble("replay", tape, "--check", hashes));
  // The stylus at (160, 180), and X.
  expect(readFileSync(tape, "utf8")).toMatch(/^(?=.*\b92320\b)(?=.*\b4096\b)/s);
});

test("a dropped tape plays to the simulator's hash, and a damaged one is explained", async ({ page }) => {
  const tape = "tests/tapes/nexus-spill.tape.json";
  await open(page);
  await drop(page, "<b>.json", '{"v": 1,\n "masks": oops}');
  await expect(page.getByRole("status")).toContainText("Cannot open <b>.json: line 2");
  await drop(page, "spill.tape.json", readFileSync(`../${tape}`, "utf8"));
  await expect(page.getByRole("status")).toContainText(`has ended: ${wobble("replay", tape)}`, { timeout: 90_000 });
});

test("a dropped scene is kept in the browser, replaces none, and downloads as it came", async ({ page }) => {
  await open(page);
  for (const text of ["first é\n", "second\n"]) await drop(page, "Car.txt", text);
  await expect(page.locator("#scenes button")).toHaveCount(2);
  await open(page);
  expect(readFileSync(await download(page, "Car.txt"), "utf8")).toBe("first é\n");
});

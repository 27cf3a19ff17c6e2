// `wobble-physics/playwright`: Playwright's `test`, with a fixture that replays recordings.
import { dirname, resolve } from "node:path";
import { test as base, type Page } from "@playwright/test";
import { Golden } from "./golden.js";
import { Replay } from "./replay.js";

export { expect } from "@playwright/test";
export type { Replay };

export interface ReplayOptions {
  /** The page's address. The default is the path that was recorded, on the project's `baseURL`. */
  url?: string;
  /** The page to play it in. The default is the test's. */
  page?: Page;
}

export interface Fixtures {
  /**
   * Opens the page of a recording, and stands at its start. `file` is relative to the test's file.
   *
   * ```js
   * test("a card can be thrown", async ({ page, replay }) => {
   *   const run = await replay("throw.ops");
   *   await run.to(40);
   *   await expect(page).toHaveScreenshot();
   * });
   * ```
   */
  replay: (file: string, options?: ReplayOptions) => Promise<Replay>;
}

export const test = base.extend<Fixtures>({
  replay: async ({ page }, use, info) => {
    const replays: Replay[] = [];
    let count = 0;
    await use(async (file, options = {}) => {
      const golden = new Golden(resolve(dirname(info.file), file), ++count, info);
      const replay = await Replay.open(options.page ?? page, golden, options.url, info);
      replays.push(replay);
      return replay;
    });
    // A first screenshot fails its test softly, and the golden must still be written and checked.
    if (info.status === "timedOut" || info.status === "skipped" || info.status === "interrupted") return;
    for (const replay of replays) if (replay.needsFinishing) await replay.finish();
  },
});

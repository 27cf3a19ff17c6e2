// A script that a page imports in mid-run would arrive when the network likes, and nothing in the page can delay it.
// The fixture therefore holds its request until the player asks for it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Route } from "@playwright/test";
import { LOAD_SCRIPTS, PATIENCE } from "./protocol.js";

/** How long a request may take to get here from the page, in ms. */
const REQUEST_TIME = 20;
/** How long a script that has arrived may take to run, or to ask for its own imports. */
const RUN_TIME = 200;

/** Starts to hold the page's scripts, and returns what lets them through for good. */
export async function holdScripts(page: Page): Promise<() => Promise<void>> {
  const held: Route[] = [];
  const hold = async (route: Route): Promise<void> => {
    const request = route.request();
    if (request.resourceType() === "script" && request.frame() === page.mainFrame()) held.push(route);
    else await route.fallback();
  };
  const pass = async (route: Route): Promise<void> => {
    await route.fallback();
    await (await route.request().response())?.finished();
  };
  const passAll = async (): Promise<void> => {
    while (held.length) {
      // A request may fail or stall, and the page may close. The page hears of that itself.
      await Promise.race([Promise.allSettled(held.splice(0).map(pass)), sleep(PATIENCE, 0, { ref: false })]);
      await sleep(RUN_TIME);
    }
  };
  await page.exposeFunction(LOAD_SCRIPTS, () => sleep(REQUEST_TIME).then(passAll));
  await page.route("**/*", hold);
  return async () => {
    await passAll();
    await page.unroute("**/*", hold);
  };
}

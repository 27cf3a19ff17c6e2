// The packed package in Next.js. `.ci/run next` runs this.
import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { version as react } from "react";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { centreOf, test } from "./support/browser.ts";
import { Project } from "./support/project.ts";

const NEXT = "node_modules/next/dist/bin/next";

const APP = {
  // This has no bearing on the package. It stops the build from asking the registry about upgrades.
  "next.config.js": "module.exports = { experimental: { agentUpgrade: false } };",
  "app/layout.js": `export const metadata = { icons: "data:," };
    export default ({ children }) => <html><body>{children}</body></html>;`,
  // A server component, rendered for each request. It runs the engine, and uses the components directly.
  "app/page.js": `import { createWorld, step } from "wobble-physics";
    import { Body, Letters, World } from "wobble-physics/react";
    import Clock from "./clock.js";
    export const dynamic = "force-dynamic";
    export default function Page() {
      const world = createWorld();
      const ball = world.body({ shape: { circle: 10 }, linearDamping: 0 });
      step(60);
      const speed = Math.round(ball.vy);
      world.destroy();
      return (
        <World>
          <p id="speed">{speed}</p>
          <Letters as="h1">Wobble</Letters>
          <Body id="card" draggable style={{ width: 80, height: 80 }} />
          <Clock />
        </World>
      );
    }`,
  // The components' world is in the same engine as the plain import's.
  "app/clock.js": `"use client";
    import { useEffect } from "react";
    import { setPaused, step } from "wobble-physics";
    export default function Clock() {
      useEffect(() => {
        setPaused(true);
        window.step = step;
      }, []);
    }`,
};

test("the app router renders on the server, hydrates, and drags", async ({ page, request }) => {
  test.setTimeout(600_000);
  // Next.js would otherwise report its use, and ask the registry about its compiler.
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NEXT_IGNORE_INCORRECT_LOCKFILE: "1" });
  const project = new Project("next@16.5.3", `react@${react}`, `react-dom@${react}`);
  project.write(APP);
  project.run("node", NEXT, "build");

  const port = String(await findFreePort());
  const server = spawn("node", [NEXT, "start", "--hostname", "127.0.0.1", "--port", port], { cwd: project.root });
  try {
    const url = `http://127.0.0.1:${port}/`;
    await expect(() => request.get(url)).toPass();
    expect(await (await request.get(url)).text()).toMatch(/<p id="speed">980<\/p><h1.*Wobble.*id="card"/);

    await page.goto(url);
    await page.waitForFunction("window.step");
    await expect(page.locator("h1 [style*=inline-block]")).toHaveCount(6);
    const centreAfter = async (ticks: number): Promise<number[]> => {
      await page.evaluate(`step(${ticks})`);
      return (await centreOf(page.locator("#card"))).map(Math.round);
    };
    const [x = 0, y = 0] = await centreAfter(60);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 200, y + 100, { steps: 2 });
    expect(await centreAfter(30)).toEqual([x + 200, y + 100]);
    await page.mouse.up();
    expect(await centreAfter(300)).toEqual([x, y]);
  } finally {
    server.kill();
    project.remove();
  }
});

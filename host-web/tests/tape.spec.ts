// `record()` by itself: in Node, and what it leaves behind in a page.
import { expect } from "@playwright/test";
import type { Recorded } from "wobble-physics/tape";
import { checkWithCommand, inNode, save, serve, test } from "./support/tape.ts";

test("`wobble replay` repeats a run of both engines, from its start and from its middle", () => {
  const recordings = inNode<Recorded[]>(`
    let recording = record();
    const worlds = [contract.createWorld(), solid.createWorld()];
    const balls = worlds.map((world) => {
      world.collider({ shape: { chain: [[-200, 100], [200, 120]] } });
      world.onHit(({ body }) => body.impulse(-0, -30));
      return [0, 25, 50].map((x) => world.body({ shape: { circle: 10 }, position: [x, 0], hitSpeed: 50 }));
    });
    const run = (ticks) => [contract, solid].forEach(({ step }) => step(ticks));
    run(40);
    result = [recording.stop()];
    balls[0][1].destroy();
    run(5);
    recording = record();
    worlds[1].joint({ type: "rod", a: balls[1][0], b: balls[1][2], from: [0, 90], to: [50, 90] });
    worlds[0].body({ shape: { box: [5, 5] } }).teleport(20, 0);
    run(60);
    result.push(recording.stop());`);
  for (const [index, ticks] of [80, 120].entries()) {
    expect(checkWithCommand(save(recordings[index]!))).toMatch(new RegExp(`^frames=${ticks} `));
  }
  const { tape, hashes } = recordings[0]!;
  expect(() => checkWithCommand(save({ tape: tape.replace("radius=10", "radius=11"), hashes }))).toThrow();
});

test("a mistake gets a message, and stopping twice gives the same files", () => {
  const result = inNode(`
    const errorOf = (options) => { try { record(options); } catch ({ message }) { return message; } };
    result = [errorOf({ txt: true }), errorOf({ text: "yes" })];
    const recording = record();
    result.push(errorOf(), recording.stop() === recording.stop());`);
  expect(result).toEqual([
    'Wobble: record has no option "txt"; it has text',
    'Wobble: record.text must be true or false, not "yes"',
    "Wobble: a recording is running already; stop it first",
    true,
  ]);
});

test("a page's timers go on through a recording, and it gets its own globals back", async ({ context, page }) => {
  await serve(context, "");
  await page.goto("page/");
  const outcome = await page.evaluate(`(async () => {
    const { record } = await import("wobble-physics/tape");
    const globals = () => [setTimeout, setInterval, requestAnimationFrame, fetch, Date, Date.now, Math.random, performance.now];
    const before = globals();
    const recording = record();
    const isDate = new Date().constructor === Date && +new Date(5) === 5 && Math.abs(Date.now() - before[5]()) < 60_000;
    const fired = new Promise((done) => setTimeout(done, 0, "fired"));
    recording.stop();
    return [isDate, await fired, globals().every((each, index) => each === before[index])];
  })()`);
  expect(outcome).toEqual([true, "fired", true]);
});

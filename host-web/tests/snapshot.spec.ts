// `wobble-physics/snapshot`, in Node and on a page.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import * as contract from "wobble-physics";
import * as Snapshots from "wobble-physics/snapshot";
import * as solid from "wobble-physics/solid";
import { centreOf, openBlank, test } from "./support/browser.ts";

declare global {
  const snapshots: typeof Snapshots;
}

const { restore, save } = Snapshots;
const made: contract.World[] = [];
test.afterEach(() => made.splice(0).forEach((world) => world.destroy()));

function pile<World extends contract.World>(world: World): World {
  made.push(world);
  world.collider({ shape: { box: [500, 50], at: [0, 250] } });
  for (let nth = 0; nth < 8; nth++) {
    world.body({
      shape: nth % 2 ? { circle: 9 } : { box: [10, 8] },
      position: [nth * 3, 180 - nth * 22],
      hitSpeed: 50,
    });
  }
  return world;
}

for (const [name, entry] of Object.entries({ contract, solid })) {
  test(`under the ${name} solver, a restored world repeats its motion and its events`, () => {
    const world = pile(entry.createWorld());
    let hits: number[] = [];
    world.onHit(({ speed }) => hits.push(speed));
    entry.step(20);
    const snapshot = save(world);
    const play = (): unknown => {
      hits = [];
      entry.step(90);
      return [hits, world.bodies.map(({ x, y, angle }) => [x, y, angle]), save(world).bytes];
    };
    const first = play();
    expect(hits.length).toBeGreaterThan(3);
    for (const source of [snapshot, snapshot.bytes, snapshot.bytes.buffer, Buffer.from(snapshot.bytes)]) {
      expect(restore(world, source)).toEqual({ revived: [], destroyed: [] });
      expect(save(world).bytes).toEqual(snapshot.bytes);
      expect(play()).toEqual(first);
    }
  });
}

test("objects made since are destroyed, and those destroyed since come back", () => {
  const world = pile(contract.createWorld());
  const old = world.bodies[0]!;
  const snapshot = save(world);
  old.destroy();
  const young = world.body({ position: [7, 7] });
  const later = save(world);

  const { revived, destroyed } = restore(world, snapshot);
  expect([revived.length, revived[0] === old, destroyed.length, destroyed[0] === young]).toEqual([1, true, 1, true]);
  expect([old.destroyed, old.y, young.destroyed, world.bodies.length]).toEqual([false, 180, true, 8]);
  expect(save(world).bytes).toEqual(snapshot.bytes);

  // The engine hands out the same handle again, but this is another body.
  old.destroy();
  const impostor = world.body({ position: [99, 99] });
  expect(impostor.handle).toBe(young.handle);
  restore(world, later);
  expect([impostor.destroyed, young.destroyed, young.x]).toEqual([true, false, 7]);
});

test("bodies that come back take their old places in the world's list", () => {
  const world = pile(contract.createWorld());
  const handles = (): number[] => world.bodies.map(({ handle }) => handle);
  const [snapshot, before] = [save(world), handles()];
  for (const nth of [5, 0]) world.bodies[nth]!.destroy();
  restore(world, snapshot);
  expect(handles()).toEqual(before);
});

test("a joint that has broken holds again, and goes with its body", () => {
  const world = solid.createWorld();
  made.push(world);
  const bob = world.body({ shape: { circle: 5 }, mass: 1, position: [0, 50] });
  const rope = world.joint({ type: "rope", a: bob, to: [0, 0], breakStrain: 5000 });
  let breaks = 0;
  world.onBreak(() => breaks++);
  const snapshot = save(world);
  bob.impulse(0, 3000);
  solid.step(5);
  expect([breaks, rope.destroyed]).toEqual([1, true]);

  restore(world, snapshot);
  solid.step(30);
  expect([breaks, rope.destroyed, Math.round(bob.y), world.joints.length]).toEqual([1, false, 50, 1]);
  bob.destroy();
  expect(restore(world, snapshot).revived.map(({ handle }) => handle)).toEqual([bob.handle, rope.handle]);
});

test("handlers that were added since go on working, and a transition is interrupted", async () => {
  const world = pile(contract.createWorld());
  const body = world.body({ anchor: { to: [300, 0], spring: "snappy" }, position: [340, 0] });
  const snapshot = save(world);
  const heard = new Set<string>();
  world.onHit(() => heard.add("hit"));
  body.onRest(() => heard.add("rest"));
  const hiding = body.hide();
  restore(world, snapshot);
  contract.step(120);
  expect([await hiding, [...heard].sort()]).toEqual([false, ["hit", "rest"]]);
});

test("bad bytes and strange objects are refused, and nothing changes", () => {
  const world = pile(contract.createWorld());
  const { bytes } = save(world);
  world.bodies[0]!.destroy();
  contract.step(3);
  const before = save(world);
  const damaged = bytes.map((byte, index) => (index === 90 ? byte ^ 1 : byte));
  const ofRust = readFileSync("../core/tests/samples/machinery-v1.snapshot");
  expect(() => restore(world, damaged)).toThrow(/Wobble: snapshot, byte \d+: the checksum does not match/);
  expect(() => restore(world, bytes.subarray(0, 50))).toThrow("byte 50: the file is cut short");
  expect(() => restore(world, ofRust)).toThrow("needs the `solid` feature");
  expect(() => restore(world, bytes)).toThrow("the snapshot has a body that this page has not made");
  expect(() => restore(world, "text" as never)).toThrow('must be a snapshot, or its bytes, not "text"');
  expect(() => save({} as never)).toThrow("save's world must be a world");
  expect(save(world).bytes).toEqual(before.bytes);
  expect(() => restore(pile(contract.createWorld()), before)).toThrow("the snapshot is older than this world");
});

const CARDS = ["a", "b"].map((id) => `<div id="${id}" style="width:40px;height:40px"></div>`).join("");

async function open(page: Page, entry = "index"): Promise<void> {
  await openBlank(page, CARDS, entry);
  await page.evaluate(
    async (file) => void Object.assign(window, { snapshots: (await import(file)) as unknown }),
    "/blank/snapshot.js",
  );
}

test("bytes from one page go on in another, under either build", async ({ page }) => {
  const play = (stored?: number[]) =>
    page.evaluate((bytes) => {
      const world = wobble.createWorld(location.hash ? ({ solver: "contract" } as never) : {});
      const card = world.body({ views: ["a"], anchor: { to: "layout", spring: "wobbly" } });
      if (bytes) snapshots.restore(world, new Uint8Array(bytes));
      else {
        wobble.step();
        card.impulse(900, 0);
        wobble.step(4);
      }
      const saved = [...snapshots.save(world).bytes];
      wobble.step(20);
      return { saved, later: [...snapshots.save(world).bytes], style: document.getElementById("a")!.style.transform };
    }, stored);
  await open(page);
  const first = await play();
  await open(page, "solid");
  await page.evaluate(() => void (location.hash = "solid"));
  expect(await play(first.saved)).toEqual(first);
});

test("elements are drawn where they were at once, even one whose body had been destroyed", async ({ page }) => {
  await open(page);
  const [saved, moved, restored, withoutB] = await page.evaluate(() => {
    const where = () => [...document.querySelectorAll("div")].map((it) => Math.round(it.getBoundingClientRect().x));
    const world = wobble.createWorld();
    const [a, b] = ["a", "b"].map((id) => world.body({ views: [id], anchor: { to: "layout", spring: "smooth" } }));
    wobble.setPaused(true);
    wobble.step();
    a!.impulse(2000, 0);
    b!.impulse(1000, 0);
    wobble.step(5);
    const snapshot = snapshots.save(world);
    const places = [where()];
    b!.destroy();
    a!.destroy();
    world.body({ views: ["a"], position: [300, 20] });
    wobble.step(3);
    places.push(where());
    snapshots.restore(world, snapshot);
    places.push(where());
    b!.destroy();
    document.getElementById("b")!.remove();
    snapshots.restore(world, snapshot);
    return [...places, [world.bodies.length, +b!.destroyed]];
  });
  expect(saved[0]).toBeGreaterThan(saved[1]! + 10);
  expect([moved, restored, withoutB]).toEqual([[280, 0], saved, [1, 1]]);
});

test("a body that was saved in the middle of a drag is let go, and keeps the rules that it has now", async ({
  page,
}) => {
  await open(page);
  const scene = await page.evaluateHandle(() => {
    const world = wobble.createWorld();
    const card = world.body({ views: ["a"] });
    card.draggable({ axis: "x", snap: [0, 100] });
    frame();
    return { world, card, snapshot: snapshots.save(world) };
  });
  const settle = () => page.evaluate(() => wobble.step(120));
  await page.mouse.move(20, 20);
  await page.mouse.down();
  await page.mouse.move(110, 20, { steps: 3 });
  await settle();
  await scene.evaluate((it) => void (it.snapshot = snapshots.save(it.world)));
  await page.mouse.move(20, 20);
  await settle();
  await page.mouse.up();
  await scene.evaluate(({ world, card, snapshot }) => {
    card.draggable({ axis: "x", snap: [0, 120] });
    snapshots.restore(world, snapshot);
  });
  expect(await centreOf(page.locator("#a"))).toEqual([110, 20]);
  await settle();
  expect(await centreOf(page.locator("#a"))).toEqual([140, 20]);
});

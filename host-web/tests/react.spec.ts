// The React components, as a newcomer writes them, always in StrictMode.
import { expect } from "@playwright/test";
import { test } from "./support/browser.ts";
import {
  countLiveObjects,
  example,
  frames,
  pointer,
  render,
  roundedCentre,
  settle,
  show,
  takeEvents,
} from "./support/react.ts";

const CARD = ".card { width: 100px; height: 40px }";
const SHEET = ".sheet { position: fixed; inset: 500px 0 auto; height: 400px }";
const FOOTER = "footer { height: 300px } .tag { display: inline-block; width: 60px; height: 20px; margin: 10px }";

test("the manual's card follows a drag, and springs back", async ({ page }) => {
  await render(page, example("function Card"), CARD);
  const [card, mouse] = [page.locator(".card"), await pointer(page)];
  await mouse.down(card);
  await mouse.by(210, 90);
  expect(await roundedCentre(card)).toEqual([260, 110]);
  await mouse.up();
  await settle(page);
  expect(await roundedCentre(card)).toEqual([50, 20]);
  expect(await countLiveObjects(page)).toEqual({ worlds: 1, bodies: 1 });
});

test("the manual's sheet needs no world, and its state follows a finger and its button", async ({ page }) => {
  await render(page, example("function Sheet"), SHEET);
  const [sheet, finger] = [page.locator(".sheet"), await pointer(page, "touch")];
  await page.getByText("Open").click();
  await settle(page);
  expect(await roundedCentre(sheet)).toEqual([400, 400]);
  await finger.down(sheet);
  await finger.by(0, 180);
  await finger.up();
  await settle(page);
  expect(await roundedCentre(sheet)).toEqual([400, 700]);
  await expect(page.getByRole("button")).toHaveText("Open");
});

test("the manual's tags fall to the shelf or to the footer's floor", async ({ page }) => {
  await render(page, example("function Tags"), `${FOOTER} .shelf { margin-top: 100px; width: 80px; height: 10px }`);
  await settle(page);
  const shelf = (await page.locator(".shelf").boundingBox())!.y;
  const heights = await Promise.all((await page.locator(".tag").all()).map(roundedCentre));
  [shelf - 10, 290, 290].forEach((height, index) => expect(Math.abs(heights[index]![1]! - height)).toBeLessThan(2));
});

test("jelly at the bottom of a pile gets its shape back", async ({ page }) => {
  await render(
    page,
    `const App = () => <World as="footer" bounds>
      {[1, 2, 3].map((id) => <Body key={id} className="card" anchor={false} jelly />)}
    </World>`,
    FOOTER + CARD,
  );
  await settle(page);
  const scale = await page
    .locator(".card")
    .last()
    .evaluate(({ style }) => new DOMMatrix(style.transform).d);
  expect(scale).toBeCloseTo(1);
});

test("the manual's crates stack with the solid solver", async ({ page }) => {
  await render(page, example("function Crates"), `${FOOTER} .crate { width: 50px; height: 50px; margin: 0 99px 9px }`);
  await settle(page);
  const places = await Promise.all((await page.locator(".crate").all()).map(roundedCentre));
  expect(places.map(([, y]) => y)).toEqual([175, 225, 275]);
});

test("the manual's button hops through useBody", async ({ page }) => {
  await render(page, example("function Like"), "button { margin: 200px; height: 40px }");
  await page.getByRole("button").click();
  await frames(page, 20);
  expect((await roundedCentre(page.getByRole("button")))[1]).toBeLessThan(160);
});

test("new inline props keep the body and the drag, and the latest handler is called", async ({ page }) => {
  await render(
    page,
    `function App({ name = "first", far = -300 }) {
      return (
        <World gravity={[0, far]}>
          <Body as="li" className="sheet" title={name} ref={(element) => { window.element = element }}
            bodyRef={(body) => { if (body) (window.bodies ??= new Set()).add(body) }}
            spring={{ stiffness: 300, damping: 30 }} draggable={{ axis: "y", snap: [0, far] }}
            onRest={() => events.push(name)} />
        </World>
      );
    }`,
    SHEET.replace("400", "100"),
  );
  const [sheet, mouse] = [page.locator("li.sheet"), await pointer(page)];
  await mouse.down(sheet);
  await mouse.by(0, -90);
  await show(page, { name: "second" });
  await mouse.by(0, -90);
  await show(page, { name: "third", far: -350 });
  await mouse.by(0, -90);
  expect(await roundedCentre(sheet)).toEqual([400, 280]);
  await mouse.up();
  await settle(page);
  expect(await roundedCentre(sheet)).toEqual([400, 200]);
  expect(await takeEvents(page)).toEqual(["third"]);
  expect(await page.evaluate("[bodies.size, element.title]")).toEqual([1, "third"]);
});

test("a changed option replaces the body where it is", async ({ page }) => {
  await render(page, `const App = ({ mass = 1 }) => <Body className="card" anchor={false} mass={mass} />`, CARD);
  await frames(page, 20);
  const [, before] = await roundedCentre(page.locator(".card"));
  await show(page, { mass: 2 });
  expect((await roundedCentre(page.locator(".card")))[1]! - before!).toBeLessThan(8);
  expect((await roundedCentre(page.locator(".card")))[1]! - before!).toBeGreaterThanOrEqual(0);
  await frames(page, 2);
  expect((await roundedCentre(page.locator(".card")))[1]! - before!).toBeGreaterThan(8);
});

test("a body takes its offset by its own spring, and goes home when the prop is left out", async ({ page }) => {
  await render(page, `const App = ({ to }) => <Body className="card" spring="wobbly" offset={to} />`, CARD);
  await show(page, { to: [200, 0] });
  await frames(page, 12);
  expect((await roundedCentre(page.locator(".card")))[0]).toBeGreaterThan(300);
  await settle(page);
  expect(await roundedCentre(page.locator(".card"))).toEqual([250, 20]);
  await show(page);
  await settle(page);
  expect(await roundedCentre(page.locator(".card"))).toEqual([50, 20]);
});

test("a transform that a render changes goes on applying under the body's own", async ({ page }) => {
  await render(
    page,
    `const App = ({ transform = "scale(0.5)" }) => <Body className="card" offset={[200, 0]} style={{ transform }} />`,
    CARD,
  );
  await settle(page);
  for (const [transform, width] of [
    ["scale(0.8)", 80],
    ["", 100],
  ] as const) {
    await show(page, { transform });
    expect(await roundedCentre(page.locator(".card"))).toEqual([250, 20]);
    await frames(page, 2);
    expect((await page.locator(".card").boundingBox())!.width).toBeCloseTo(width);
  }
});

test("bounds and a handle may be refs, to an ancestor too", async ({ page }) => {
  await render(
    page,
    `function App() {
      const [track, grip] = [useRef(null), useRef(null)];
      return (
        <div ref={track} style={{ width: 300 }}>
          <Body className="card" draggable={{ axis: "x", bounds: track, handle: grip, elastic: 0, glide: true }}>
            <b ref={grip}>=</b>
          </Body>
        </div>
      );
    }`,
    CARD,
  );
  const mouse = await pointer(page);
  for (const [part, x] of [
    [".card", 50],
    ["b", 250],
  ] as const) {
    await mouse.down(page.locator(part));
    await mouse.by(450, 0);
    await mouse.up();
    await settle(page);
    expect(await roundedCentre(page.locator(".card"))).toEqual([x, 20]);
  }
});

test("a zone reports a body, and useWorld gives the world that holds both", async ({ page }) => {
  await render(
    page,
    `function Goal() {
      const world = useWorld();
      return <Zone style={{ height: 200 }} onEnter={(body) => events.push(world.bodies.indexOf(body))} />;
    }
    const App = () => <World><Body className="card" anchor={false} /><Goal /></World>;`,
    CARD,
  );
  await frames(page, 40);
  expect(await takeEvents(page)).toEqual([0]);
});

test("keys that move glide from their old places, with no frame at the new ones", async ({ page }) => {
  await render(
    page,
    `const App = ({ order = "abc" }) => [...order].map((id) => <Body key={id} id={id} className="card" />)`,
    CARD,
  );
  const heights = () => Promise.all([..."abc"].map(async (id) => (await roundedCentre(page.locator(`#${id}`)))[1]));
  await show(page, { order: "cab" });
  expect(await heights()).toEqual([20, 60, 100]);
  await frames(page, 5);
  expect((await heights())[2]).toBeLessThan(95);
  expect((await heights())[2]).toBeGreaterThan(25);
  await settle(page);
  expect(await heights()).toEqual([60, 100, 20]);
});

for (const [name, app] of [
  ["a prop with a wrong value", '<Body mass="heavy" />'],
  ["a drag's unknown option", "<Body draggable={{ axes: 1 }} />"],
  ["an element that takes no ref", "<Body as={Plain} />"],
  ["a list with no values", "<Reorder />"],
] as const) {
  test(`${name} reaches the error boundary, and leaves nothing behind`, async ({ page, log }) => {
    await render(
      page,
      `const Plain = () => <p />;
      class App extends Component {
        state = {};
        static getDerivedStateFromError = (error) => ({ error });
        render() { return this.state.error?.message ?? <World>${app}</World>; }
      }`,
    );
    await expect(page.locator("#root")).toHaveText(/^Wobble: .*(body\.mass|"axes"|"as" of <Body>|values of <Reorder>)/);
    expect(await countLiveObjects(page)).toEqual({ worlds: 0, bodies: 0 });
    // React logs what a boundary catches.
    expect(log.splice(0).join()).toContain("Wobble: ");
  });
}

test("the manual's headline hops, follows its text, and is read as words", async ({ page }) => {
  await render(page, example("function Headline"), "h1 { margin: 100px }");
  const letter = page.locator("[style*=will-change]").first();
  const [x, y] = await roundedCentre(letter);
  await page.mouse.move(x!, y!);
  await frames(page, 12);
  expect((await roundedCentre(letter))[1]).toBeLessThan(y! - 15);
  for (const name of ["you all", "", "again"]) {
    await show(page, { name });
    await expect(page.getByRole("heading")).toHaveAccessibleName(`Hello, ${name}`.trim());
    expect((await countLiveObjects(page)).bodies).toBe(`Hello,${name}`.replace(" ", "").length);
  }
});

test("letters follow a text prop, and a child that renders by itself", async ({ page }) => {
  await render(
    page,
    `function Count() {
      const [count, setCount] = useState(9);
      window.add = () => flushSync(() => setCount(count + 1));
      return count;
    }
    const App = ({ text = "Hi" }) => <h1><Letters text={text} /> <Letters><Count /> left</Letters></h1>;`,
  );
  await show(page, { text: "Bye" });
  await page.evaluate("add()");
  await expect(page.getByRole("heading")).toHaveAccessibleName("Bye 10 left");
  expect((await countLiveObjects(page)).bodies).toBe(9);
});

test("the manual's toasts enter and leave, and the others glide into the gap", async ({ page }) => {
  await render(page, example("function Toasts"), `${CARD} button { display: block; height: 20px }`);
  const opacity = (text: string) => page.getByText(text).evaluate((toast) => +getComputedStyle(toast).opacity);
  expect(await opacity("Toast 1")).toBe(1);
  await page.getByText("Add").click();
  expect(await opacity("Toast 3")).toBeLessThan(0.01);
  await settle(page);
  expect(await opacity("Toast 3")).toBe(1);

  await page.getByText("Toast 1").click();
  await frames(page, 5);
  expect(await opacity("Toast 1")).toBeLessThan(0.9);
  await expect(page.locator(".card")).toHaveText(["Toast 1", "Toast 2", "Toast 3"]);
  await expect(page.getByText("Toast 1")).toHaveAttribute("inert");
  await settle(page);
  await expect(page.locator(".card")).toHaveText(["Toast 2", "Toast 3"]);
  expect(await roundedCentre(page.getByText("Toast 2"))).toEqual([50, 40]);
  expect((await countLiveObjects(page)).bodies).toBe(2);
});

test("a child that comes back while it leaves stays, and one with no body goes at once", async ({ page }) => {
  await render(
    page,
    `const App = ({ on = true }) => (
      <Presence onExit={() => events.push("exit")}>{on && <Body className="card" />}{on && <p />}</Presence>
    );`,
    CARD,
  );
  await show(page, { on: false });
  await expect(page.locator("p")).toHaveCount(0);
  await frames(page, 4);
  await show(page);
  await settle(page);
  await expect(page.locator(".card")).toHaveCSS("opacity", "1");
  await expect(page.locator(".card")).not.toHaveAttribute("inert");
  expect(await takeEvents(page)).toEqual(["exit"]);
});

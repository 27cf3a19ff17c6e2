// What a recording must leave out.
import { type BrowserContext, expect, type Page } from "@playwright/test";
import { serve, stopRecording, test } from "./support/tape.ts";

/** `attach` gives an element a shadow root, and returns the root's first element. */
const HELPERS = `<script>
  function attach(host, mode, markup = '<input type="password">') {
    return Object.assign(host.attachShadow({ mode }), { innerHTML: markup }).firstChild;
  }</script>`;

/** The secret is always `zz`. */
const SECRET = /"z+"|KeyZ|Code":(90|122)\b/;

async function record(context: BrowserContext, markup: string, text: boolean, address = "page/"): Promise<Page> {
  await serve(context, HELPERS + markup);
  const page = await context.newPage();
  await page.goto(address);
  await page.evaluate(`import("wobble-physics/tape").then(({ record }) => {
    window.recording = record({ text: ${text} });
  })`);
  return page;
}

/** Types in the element that a script gives, and checks that the text has arrived. */
async function typeIn(page: Page, field: string, text: string): Promise<void> {
  await page.evaluate(`(${field}).focus()`);
  await page.keyboard.type(text);
  expect(await page.evaluate(`(${field}).value ?? (${field}).innerText`)).toBe(text);
}

test("with text: true, a field is left out if its name says that it holds a secret", async ({ context }) => {
  const secret = [
    ...["cardnumber", "card-number", "card_no", "creditCard", "ccnum", "cvc", "CVV2", "card[csc]", "securityCode"],
    ...["otp", "otp1", "totp", "2fa", "verification_code", "pin", "userPIN", "pincode"],
    ...["pwd", "passwd", "user_pass", "newPassword", "passphrase"],
  ];
  const plain = ["shipping", "footprint", "passenger", "card-title", "postcode", "phone-time"];
  const fields = [
    ...[...secret, ...plain].map((name) => `<input name="${name}">`),
    ...['<input id="cvv">', '<input autocomplete="billing cc-exp">', '<input autocomplete="one-time-code">'],
    ...['<textarea name="password"></textarea>', '<p id="pin" contenteditable></p>'],
  ];
  const page = await record(context, `<main>${fields.join("")}</main>`, true);
  for (const [nth, field] of fields.entries()) {
    const name = plain.find((each) => field.includes(`"${each}"`));
    await typeIn(page, `document.querySelector("main").children[${nth}]`, name ?? "zz");
  }
  const { tape } = await stopRecording(page);
  expect(tape).not.toMatch(SECRET);
  for (const name of plain) expect(tape).toContain(`"value":"${name}"`);
});

test("a password in an open shadow root is left out, though it is revealed before the first key", async ({
  context,
}) => {
  const markup = `<div id="early"></div><div id="late"></div><script>
    const detached = document.createElement("div");
    const fields = [attach(attach(early, "open", "<div></div>"), "open"), attach(detached, "open")];</script>`;
  const page = await record(context, markup, true);
  await page.evaluate('fields.push(attach(late, "open")); document.body.append(detached)');
  await page.evaluate('for (const field of fields) field.type = "text"');
  for (const nth of [0, 1, 2]) await typeIn(page, `fields[${nth}]`, "zz");
  expect((await stopRecording(page)).tape).not.toMatch(SECRET);
});

for (const text of [false, true]) {
  test(`with text: ${text}, a field in a closed shadow root is left out, whatever its host`, async ({ context }) => {
    const markup = `<main><div></div><div tabindex="0"></div><x-a tabindex="-1" role="textbox"></x-a></main>
      <div id="shell"></div><script>
      const hosts = [...document.querySelector("main").children, attach(shell, "open", "<div></div>")];
      const fields = hosts.map((host) => {
        const field = attach(host, "closed");
        Object.defineProperty(host, "value", { get: () => field.value });
        return field;
      });</script>`;
    const page = await record(context, markup, text);
    for (const nth of [0, 1, 2, 3]) await typeIn(page, `fields[${nth}]`, "zz");
    expect((await stopRecording(page)).tape).not.toMatch(SECRET);
  });
}

test("keys on a focusable element or the page are kept, after the focus has been in a field", async ({ context }) => {
  const markup = '<input id="field"><p id="note" contenteditable>Note</p><div id="game" tabindex="0">Play</div>';
  const page = await record(context, markup, false);
  for (const [field, leave, key] of [
    ["field", "game.focus()", "a"],
    ["note", "game.focus()", "b"],
    ["field", "field.blur()", "c"],
  ] as const) {
    await page.click(`#${field}`);
    await page.keyboard.type("zz");
    await page.evaluate(leave);
    await page.keyboard.press(key);
  }
  const { tape } = await stopRecording(page);
  expect(tape).not.toMatch(SECRET);
  expect(tape.match(/(?<="code":"Key)\w/g)).toEqual(["A", "B", "C"]);
});

test("the page's path and query are kept, and its fragment is not", async ({ context }) => {
  const { tape } = await stopRecording(await record(context, "", false, "page/?tab=2#access_token=hunter2"));
  expect(tape).toContain('"url":"/page/?tab=2"');
  expect(tape).not.toContain("hunter2");
});

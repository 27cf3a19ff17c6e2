// How the engine starts: on the spot, in the background, or not at all.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { decode, encode } from "../src/wasm-text.ts";
import { test } from "./support/browser.ts";

/** What a new Node process prints, so that nothing has started the engine before. */
function printed(program: string, entry = "wobble-physics"): string {
  const source = `import * as wobble from "${entry}"; ${program}`;
  const options = { encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } } as const;
  return execFileSync("node", ["--input-type=module", "--eval", source], options).trim();
}

test("any bytes survive being written as text", () => {
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  for (const bytes of [new Uint8Array(), everyByte, readFileSync("dist/contract.wasm")]) {
    expect(Buffer.compare(decode(encode(bytes)), bytes)).toBe(0);
  }
});

for (const entry of ["wobble-physics", "wobble-physics/solid"]) {
  test(`${entry}: a world that is made while ready() is pending lives on`, () => {
    const program = `const pending = wobble.ready();
      const body = wobble.createWorld().body({ position: [3, 0] });
      console.log(await pending, await wobble.ready(), body.x);`;
    expect(printed(program, entry)).toBe("true true 3");
  });

  test(`${entry}: time can pass before the first world`, () => {
    const program = "wobble.relayout(); wobble.step(2); console.log(wobble.createWorld().body({ position: [3, 0] }).x)";
    expect(printed(program, entry)).toBe("3");
  });
}

test("with no WebAssembly at all, the import succeeds and says so", () => {
  const program = "delete globalThis.WebAssembly; console.log(wobble.hasPhysics(), await wobble.ready())";
  expect(printed(program)).toBe("false false");
});

test("where only background compilation is allowed, as before Chrome 115, ready() starts the engine", () => {
  const program = `WebAssembly.Module = function () { throw new RangeError("larger than 4KB") };
    console.log(wobble.hasPhysics(), await wobble.ready(), wobble.createWorld().body({ position: [3, 0] }).x);`;
  expect(printed(program)).toBe("false true 3");
});

/** The page's own script must make the calls, because a test's are exempt from the policy. */
async function outcomeUnder(page: Page, policy: string): Promise<string> {
  const body = `import * as wobble from "./index.js";
    const outcome = [wobble.hasPhysics(), await wobble.ready()];
    try { wobble.createWorld(); } catch (error) { outcome.push(error.message); }
    document.title = outcome.join(" ");`;
  const markup = '<script type="module" src="main.js"></script>';
  const headers = { "content-type": "text/html", "content-security-policy": policy };
  await page.route("**/policy/", (route) => route.fulfill({ body: markup, headers }));
  await page.route("**/policy/main.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
  await page.route("**/policy/index.js", (route) => route.fulfill({ path: "dist/index.js" }));
  await page.goto("policy/");
  await expect(page).not.toHaveTitle("");
  return page.title();
}

test("a Content Security Policy needs only 'wasm-unsafe-eval'", async ({ page }) => {
  expect(await outcomeUnder(page, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'")).toBe("true true");
});

test("under a policy that forbids wasm, the import succeeds and createWorld throws the reason", async ({ page }) => {
  expect(await outcomeUnder(page, "script-src 'self'")).toMatch(/^false false .*cannot load.*Content Security/i);
});

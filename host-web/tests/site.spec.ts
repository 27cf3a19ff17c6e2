// The site as a whole: getting the package, the manual, and every link.
import { exec } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { preview } from "vite";
import { renderMarkdown } from "../site/plugins/markdown.ts";
import { readRepository } from "../site/plugins/repository.ts";
import { test } from "./support/browser.ts";
import { stopTime } from "./support/clock.ts";

const SITE = "site/dist";

test("the homepage's install command works in a shell, from an oddly named folder of a server", async ({ page }) => {
  const base = "/ann's(site)&more/";
  const server = await preview({ root: "site", configFile: false, base, logLevel: "warn", preview: { port: 0 } });
  const project = mkdtempSync(join(tmpdir(), "wobble-install-"));
  try {
    await stopTime(page);
    await page.goto(server.resolvedUrls!.local[0]!);
    const command = page.locator(".install code");
    await expect(command).toContainText(base);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    writeFileSync(join(project, "main.js"), 'console.log(String((await import("wobble-physics")).hasPhysics()))');
    const { stdout } = await promisify(exec)(`${await command.textContent()} && node main.js`, { cwd: project });
    expect(stdout.trim().split("\n").at(-1)).toBe("true");
  } finally {
    await page.goto("about:blank");
    await server.close();
    rmSync(project, { recursive: true });
  }
});

test("Copy puts the command on the clipboard", async ({ page, context, baseURL }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("manual/web.html");
  await page.getByRole("button", { name: "Copy" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(`npm install ${baseURL}wobble-physics-`);
});

test.describe("with no script", () => {
  test.use({ javaScriptEnabled: false });

  test("the command installs the file that Download gives", async ({ page }) => {
    await page.goto("gallery/");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    await expect(page.locator(".install code")).toHaveText(`npm install ./${(await download).suggestedFilename()}`);
  });
});

test("every page of docs/ is in the manual, and every link, anchor and image on the site leads somewhere", async ({
  page,
}) => {
  const files = readdirSync(SITE, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"));
  const docs = readdirSync("../docs").filter((file) => file.endsWith(".md"));
  expect(files).toEqual(expect.arrayContaining(docs.map((file) => join("manual", file.replace(/md$/, "html")))));

  const pages = await page.evaluate(
    (texts) =>
      texts.map((text) => {
        const parsed = new DOMParser().parseFromString(text, "text/html");
        const all = (name: string) => [...parsed.querySelectorAll(`[${name}]`)].map((it) => it.getAttribute(name)!);
        return { ids: all("id"), links: [...all("href"), ...all("src")] };
      }),
    files.map((file) => readFileSync(join(SITE, file), "utf8")),
  );
  const dead = files.flatMap((file, index) =>
    pages[index]!.links.filter((link) => {
      if (URL.canParse(link)) return false;
      const { pathname, hash } = new URL(link, `file:///${file}`);
      const target = pathname.slice(1).replace(/(^|\/)$/, "$1index.html");
      if (link.startsWith("/") || !existsSync(join(SITE, target))) return true;
      return hash && !pages[files.indexOf(target)]?.ids.includes(decodeURIComponent(hash.slice(1)));
    }).map((link) => `${file}: ${link}`),
  );
  expect(dead).toEqual([]);
});

test("no page is wider than a small phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  for (const address of ["gallery/", "manual/", "manual/web.html", "manual/contract.html"]) {
    await page.goto(address);
    await page.evaluate(() => document.fonts.ready);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(320);
  }
});

test("a link to a file that the site lacks is plain text, and code stays text", () => {
  const html = renderMarkdown("[An *example*](../core/a.rs)\n```odd\n<b>\n```", "docs/core.md", () => undefined);
  expect(html).toContain("<p>An <em>example</em></p>");
  expect(html).toContain("&lt;b&gt;");
});

test("a repository's address is tidied, and anything else is refused", () => {
  expect(readRepository(" ")).toBeUndefined();
  expect(readRepository("https://example.com/ann/wobble.git/")).toBe("https://example.com/ann/wobble");
  for (const wrong of ["ann/wobble", "git@example.com:ann/wobble", "https://ann:secret@example.com/wobble"]) {
    expect(() => readRepository(wrong)).toThrow("WOBBLE_REPOSITORY must be");
  }
});

test("WOBBLE_REPOSITORY gives the links to the source and to the 3DS files", async () => {
  const outDir = test.info().outputPath();
  const repository = "https://example.com/ann/wobble";
  const env = { ...process.env, WOBBLE_REPOSITORY: repository };
  await promisify(exec)(`npm run build:site -- --outDir "${outDir}"`, { env });
  const home = readFileSync(join(outDir, "index.html"), "utf8");
  expect(home).toContain(`href="${repository}"`);
  expect(home).toContain(`href="${repository}/releases/latest/download/wobble.3dsx"`);
  expect(readFileSync(join(outDir, "manual/core.html"), "utf8")).toContain(`${repository}/blob/HEAD/core/examples/`);
});

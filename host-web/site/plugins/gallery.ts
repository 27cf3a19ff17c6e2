// Fills the gallery with its examples. Each of an example's three files is both used and shown.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { codeBlock } from "./highlight.ts";
import { SITE } from "./paths.ts";

const MARK = /<!-- example: (\w+)( lazy)? -->/g;

const read = (file: string): string => readFileSync(join(SITE, "gallery/examples", file), "utf8").trimEnd();

/** A script that is loaded only once its example is in view. */
const lazyScript = (name: string): string => `
  <script type="module">
    const watcher = new IntersectionObserver((all) => all.some((it) => it.isIntersecting) && import("./examples/${name}.js"));
    watcher.observe(document.querySelector("#${name}-example"));
  </script>`;

const demo = (name: string, isLazy: boolean): string => `
  <link rel="stylesheet" href="./examples/${name}.css" />
  <div class="demo">${read(`${name}.html`)}</div>
  ${isLazy ? lazyScript(name) : `<script type="module" src="./examples/${name}.js"></script>`}`;

function sources(name: string): string {
  const listings = ["js", "html", "css"].map((language) => {
    const code = read(`${name}.${language}`);
    return `<details${language === "js" ? " open" : ""}>
      <summary>${name}.${language} <small>${code.split("\n").length} lines</small></summary>
      ${codeBlock(code, language)}
    </details>`;
  });
  return `<div class="sources">${listings.join("")}</div>`;
}

export const gallery: Plugin = {
  name: "gallery",
  // The package says that its files have no side effects, which would drop a lazy example whole.
  transform: { filter: { id: /\/examples\/\w+\.js$/ }, handler: () => ({ moduleSideEffects: true }) },
  transformIndexHtml: {
    // Vite then bundles the scripts and styles, as it does the page's own.
    order: "pre",
    handler: (html) => html.replace(MARK, (_, name: string, lazy?: string) => demo(name, !!lazy) + sources(name)),
  },
};

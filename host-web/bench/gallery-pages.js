// Each example of the gallery alone on a page, built for production with Wobble and with Motion.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { rolldown } from "rolldown";

const EXAMPLES = resolve(import.meta.dirname, "../site/gallery/examples");
const MOTION = resolve(import.meta.dirname, "motion");
const ENTRY = resolve(import.meta.dirname, "entry.ts");

/**
 * @typedef {object} Version
 * @property {string} markup
 * @property {string} script
 * @property {number} lines Of script. A React component includes its markup.
 * @property {number} bytes Gzipped, without React.
 * @property {number} reactBytes What React adds.
 */

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
/** @param {string} text */
const countLines = (text) => text.trimEnd().split("\n").length;
/** @param {string} text */
const gzipped = (text) => gzipSync(text, { level: 9 }).length;

/** @param {string} entry The code that starts the page. @param {RegExp[]} external */
async function bundle(entry, external = []) {
  const build = await rolldown({
    input: ENTRY,
    external,
    logLevel: "silent",
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    plugins: [
      { name: "entry", resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? entry : null) },
    ],
  });
  const { output } = await build.generate({ minify: true, comments: false, codeSplitting: false });
  return output[0].code;
}

/** @param {string} name @param {string} file @returns {Promise<Version>} */
async function plainVersion(name, file) {
  const markup = read(`${EXAMPLES}/${name}.html`);
  const script = await bundle(read(file));
  return { markup, script, lines: countLines(read(file)), bytes: gzipped(script), reactBytes: 0 };
}

/** @param {string} file @returns {Promise<Version>} */
async function reactVersion(file) {
  const entry = `
    import { createElement } from "react";
    import { createRoot } from "react-dom/client";
    import Example from ${JSON.stringify(file)};
    createRoot(document.querySelector(".demo")).render(createElement(Example));`;
  const script = await bundle(entry);
  const bytes = gzipped(await bundle(entry, [/^react(-dom)?(\/|$)/]));
  return { markup: "", script, lines: countLines(read(file)), bytes, reactBytes: gzipped(script) - bytes };
}

/** Wobble's version, and then Motion's. @param {string} name */
export function versionsOf(name) {
  const component = `${MOTION}/${name}.tsx`;
  return Promise.all([
    plainVersion(name, `${EXAMPLES}/${name}.js`),
    existsSync(component) ? reactVersion(component) : plainVersion(name, `${MOTION}/${name}.ts`),
  ]);
}

/** The gallery's styles, without the fonts and pictures. @param {string} name */
export function stylesOf(name) {
  const shared = ["base", "gallery"].map((file) => resolve(EXAMPLES, `../../src/styles/${file}.css`));
  const styles = [...shared, `${EXAMPLES}/${name}.css`].map(read).join("");
  return styles.replace(/@import .*|url\(.*?\)/g, "");
}

// Puts the npm package's tarball on the site, and a command that installs it wherever a page asks for one.
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import type { Plugin } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { PACKAGE } from "./paths.ts";

const FILE = `${manifest.name}-${manifest.version}.tgz`;

/** Packs the last build of the package. */
function pack(): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "wobble-pack-"));
  try {
    execSync(`npm pack --ignore-scripts --loglevel=error --pack-destination "${folder}"`, { cwd: PACKAGE });
    return readFileSync(join(folder, FILE));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The command for a downloaded file. `src/install.ts` puts the site's own address in it. */
export const installBox = (pagePath: string): string => `<div class="install">
  <code>npm install ./${FILE}</code>
  <button class="switch" hidden>Copy</button>
  <a class="switch" href="${posix.relative(posix.dirname(pagePath), `/${FILE}`)}" download>Download</a>
</div>`;

export const tarball: Plugin = {
  name: "tarball",
  transformIndexHtml: (html, { path }) => html.replaceAll("<!-- install -->", () => installBox(path)),
  generateBundle() {
    this.emitFile({ type: "asset", fileName: FILE, source: pack() });
  },
  configureServer({ middlewares }) {
    middlewares.use(`/${FILE}`, (_, response) => response.end(pack()));
  },
};

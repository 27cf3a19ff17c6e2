import { join } from "node:path";
import { defineConfig } from "vite";
import { art } from "./plugins/art.ts";
import { gallery } from "./plugins/gallery.ts";
import { manual } from "./plugins/manual.ts";
import { ART, DRAWINGS, PACKAGE, SITE } from "./plugins/paths.ts";
import { readRepository, repositoryLinks } from "./plugins/repository.ts";
import { tarball } from "./plugins/tarball.ts";

const repository = readRepository(process.env.WOBBLE_REPOSITORY);
const pages = ["", "try", "gallery", "manual"].map((folder) => join(SITE, folder, "index.html"));

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any server.
  base: "./",
  // An address that does not exist gets a 404, and not the homepage.
  appType: "mpa",
  plugins: [art, gallery, manual(repository), repositoryLinks(repository), tarball],
  resolve: { alias: { "/art": DRAWINGS, "/fonts": `${ART}/fonts` } },
  server: { fs: { allow: [PACKAGE, ART] } },
  // The largest chunk is the engine with water, in kB.
  build: { chunkSizeWarningLimit: 900, rolldownOptions: { checks: { bundlerTimings: false }, input: pages } },
});

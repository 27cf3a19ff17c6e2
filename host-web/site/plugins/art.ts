import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Plugin } from "vite";
import { ART, DRAWINGS } from "./paths.ts";

/** The console's own drawings, each with the styles that it shares; and the fonts' licences. */
export const art: Plugin = {
  name: "art",
  buildStart() {
    // The outline's hard cuts count on the baker's supersampling, so a browser gets softer ones.
    const shared = readFileSync(`${ART}/shared.svg`, "utf8").replace(/ 50 -3"| 40 -4"/g, ' 16 -.9"');
    for (const file of readdirSync(ART, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".svg"),
    )) {
      const drawing = readFileSync(`${ART}/${file}`, "utf8").replace(
        /<\/svg>\s*$/,
        () => `<defs>${shared}</defs></svg>`,
      );
      mkdirSync(dirname(`${DRAWINGS}/${file}`), { recursive: true });
      writeFileSync(`${DRAWINGS}/${file}`, drawing);
    }
  },
  generateBundle() {
    for (const licence of ["Fredoka-OFL.txt", "TitanOne-OFL.txt"]) {
      this.emitFile({ type: "asset", fileName: `assets/${licence}`, source: readFileSync(`${ART}/fonts/${licence}`) });
    }
  },
};

// What may explain a mismatch, other than a change to the page.
import { REVISION } from "../../../generated/wire.js";
import { environment } from "../../tape/page-state.js";
import type { Mismatch } from "../protocol.js";
import type { Tape } from "../tape-file.js";

export function hintsFor({ kind, tick }: Mismatch, { start, header, omitsTyping, objects }: Tape): string[] {
  const [then, now] = [start.page, environment()];
  const hints: string[] = [];
  if (Number(header.core) !== REVISION)
    hints.push(`It is from revision ${header.core} of the engine, and this is ${REVISION}.`);
  if (kind === "layout") {
    if (then.isLoading) hints.push("It began while the page was loading, so a font or an image may have come later.");
    if (now.browser !== then.browser) hints.push(`It is from another browser: ${then.browser}`);
    if (now.pixelRatio !== then.pixelRatio) hints.push(`It had a deviceScaleFactor of ${then.pixelRatio}.`);
    if (now.scrollbar !== then.scrollbar) hints.push(`It had a scrollbar that was ${then.scrollbar} px wide.`);
  }
  if (tick <= 1 && objects.length)
    hints.push("It began after the page's worlds, so it lacks any input from before that.");
  if (kind !== "physics" && omitsTyping)
    hints.push("What the user typed was left out. `record({ text: true })` keeps it.");
  return hints;
}

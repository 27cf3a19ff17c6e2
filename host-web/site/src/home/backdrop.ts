import { add, find } from "../dom.ts";
import { drawing } from "./art.ts";
import { between } from "./math.ts";

const BITS = ["ring", "plus", "squiggle", "wedge"];
const COLOURS = ["pink", "cyan", "yellow", "lilac", "orange"];
const COUNT = 14;

/** Confetti down both sides, clear of the words. */
export function scatterConfetti(): void {
  for (let index = 0; index < COUNT; index++) {
    Object.assign(add(find(".backdrop"), `confetti ${COLOURS[index % COLOURS.length]}`).style, {
      [index % 2 ? "left" : "right"]: `${between(2, 26)}%`,
      top: `${3 + (index * 82) / COUNT}%`,
      rotate: `${between(0, 360)}deg`,
      mask: `${drawing(`bits/${BITS[(index >> 1) % BITS.length]}`)} center / contain`,
    });
  }
}

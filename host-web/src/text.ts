import { element } from "./check.js";
import type { Node } from "./types.js";

/** Takes no room, and is still read aloud. */
const UNSEEN =
  "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap;user-select:none";

const LETTERS = new WeakSet<Element>();
/** The copies that a screen reader hears. */
const SPOKEN = new WeakSet<Element>();

/**
 * Puts each letter of an element in a `<span>` of its own, and returns those.
 *
 * Markup inside it is kept, an emoji or an accented letter stays whole, lines break only between
 * words, and a screen reader hears the text as it was. Scripts whose letters join, such as Arabic,
 * cannot be split. A second call returns the same letters, and splits only what is new.
 */
export function letters(node: Node | null): HTMLElement[] {
  const walker = document.createTreeWalker(element(node, "the argument of letters()"), NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);

  const made: HTMLElement[] = [];
  const segmenter = new Intl.Segmenter();
  for (const text of texts.filter(({ data }) => data.trim())) {
    const parent = text.parentElement!;
    if (LETTERS.has(parent)) made.push(parent);
    if (LETTERS.has(parent) || SPOKEN.has(parent)) continue;
    // Words and the space between them come by turns.
    const words = text.data.split(/(\s+)/).map((word, index) => {
      if (index % 2 || !word) return word;
      const own = [...segmenter.segment(word)].map(({ segment }) => span("display:inline-block", segment));
      made.push(...own);
      own.forEach((letter) => LETTERS.add(letter));
      return span("white-space:nowrap", ...own);
    });
    const shown = span("", ...words);
    shown.ariaHidden = "true";
    const spoken = span(UNSEEN, text.data);
    SPOKEN.add(spoken);
    text.replaceWith(spoken, shown);
  }
  return made;
}

function span(style: string, ...children: (HTMLElement | string)[]): HTMLElement {
  const made = document.createElement("span");
  made.style.cssText = style;
  made.append(...children);
  return made;
}

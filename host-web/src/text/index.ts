import { element } from "../check.js";
import type { Node } from "../types.js";
import { decorationOf, paintGradient } from "./paint.js";
import { addStandIn, endStandIns, onStandInEnd, updateStandIns } from "./stand-in.js";
import { type Run, runsOf, type Word } from "./words.js";

/** Takes no room, and is still read aloud. It is not copied, for which Safari needs the prefix. */
const VISUALLY_HIDDEN =
  "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap;" +
  "-webkit-user-select:none;user-select:none";
/** Their text is not laid out as a line of letters. */
const NOT_PROSE = "svg,math,script,style,textarea,select";

const LETTERS = new WeakSet<Element>();
/** Every span that has been made here. Its text is not split again. */
const MADE = new WeakSet<Element>();

/**
 * Puts each letter of an element in a `<span>` of its own, and returns those.
 *
 * The text looks, wraps and is read aloud as it was, but for kerning and ligatures. Markup inside it
 * is kept. An emoji or an accented letter stays whole, and so does a word whose letters join, as in
 * Arabic. A second call returns the same letters, and splits only what is new.
 *
 * The text nodes stay in place, emptied, so a framework can still change, move and remove them. A text
 * that changes loses its letters, and shows as plain text until the next call.
 */
export function letters(node: Node | null): HTMLElement[] {
  const root = element(node, "the argument of letters()");
  updateStandIns(root);
  const fresh = textsIn(root).filter((text) => text.data.trim() && isFresh(text.parentElement!));
  // Style is read for all before any is split, so that it is worked out once.
  const made = fresh.map(planSplit).map((split) => split());
  fresh.forEach((text, index) => onStandInEnd(text, paintGradient(root, made[index]!)));
  return [...root.querySelectorAll("span")].filter((span) => LETTERS.has(span));
}

/** Undoes `letters()`: the element has its own text nodes again, with their latest text, and no spans. */
export function restoreText(node: Node | null): void {
  endStandIns(element(node, "the argument of restoreText()"));
}

function textsIn(root: Element): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  return texts;
}

function isFresh(parent: Element): boolean {
  return !(MADE.has(parent) || parent.closest(NOT_PROSE));
}

/** Returns what splits `text`, which returns its letters. */
function planSplit(text: Text): () => HTMLElement[] {
  const parent = text.parentElement!;
  const { direction, textTransform } = getComputedStyle(parent);
  const decoration = decorationOf(parent);
  const runs = runsOf(text.data, direction === "rtl");
  const made: HTMLElement[] = [];

  function showWord({ pieces, mark, isNumber }: Word): (HTMLElement | string)[] {
    const own = pieces.map((piece) => shown("display:inline-block", piece));
    // To the browser, each box starts a word.
    if (textTransform === "capitalize") own.slice(1).forEach(({ style }) => (style.textTransform = "none"));
    own.forEach((letter) => LETTERS.add(letter));
    made.push(...own);
    return mark ? [mark, ...(isNumber ? [Object.assign(shown("", ...own), { dir: "ltr" })] : own), mark] : own;
  }

  function showRun(run: Run, index: number): (HTMLElement | string)[] {
    if (typeof run === "string") return [run];
    const words = shown("white-space:nowrap", ...run.flatMap(showWord));
    return Array.isArray(runs[index - 1]) ? [document.createElement("wbr"), words] : [words];
  }

  return () => {
    const line = shown("", ...runs.flatMap(showRun));
    line.style.textDecoration = decoration;
    line.ariaHidden = "true";
    addStandIn(text, span(VISUALLY_HIDDEN, text.data), line);
    return made;
  };
}

/** An underline stops at the edge of a box, unless it is handed down. */
function shown(style: string, ...children: (HTMLElement | string)[]): HTMLElement {
  return span(`text-decoration:inherit;${style}`, ...children);
}

function span(style: string, ...children: (HTMLElement | string)[]): HTMLElement {
  const made = document.createElement("span");
  made.style.cssText = style;
  made.append(...children);
  MADE.add(made);
  return made;
}

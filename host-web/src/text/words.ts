// Where a line may break and which way it runs. A browser cannot tell once each letter is a box.

/** A word, a number or a sign. */
export interface Word {
  readonly pieces: string[];
  /** An invisible character that runs the word's way, where text runs both ways. */
  readonly mark: string;
  readonly isNumber: boolean;
}

/** Space, or words that stay on one line. */
export type Run = string | Word[];

const LEFT_TO_RIGHT = "\u200e";
const RIGHT_TO_LEFT = "\u200f";
const JOINED = /[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Adlam}]/u;
const LEFTWARD = new RegExp(`${JOINED.source}|[\\p{sc=Hebrew}\\p{sc=Thaana}]`, "u");
/** White space, but for the kinds that hold words together. */
const SPACE = /^[^\S\u00a0\u2007\u202f]+$/;
const BREAKS_AFTER = /[\p{Pd}、。，．！？」』）]/u;

export function runsOf(text: string, isLeftward: boolean): Run[] {
  const graphemes = new Intl.Segmenter();
  const isMixed = isLeftward || LEFTWARD.test(text);
  const runs: Run[] = [];
  let way = isLeftward ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
  let mayBreak = false;
  for (const { segment, isWordLike = false } of new Intl.Segmenter([], { granularity: "word" }).segment(text)) {
    if (SPACE.test(segment)) {
      runs.push(segment);
      continue;
    }
    // A number reads from the left, and takes its place as the word before it did.
    const isNumber = isWordLike && !/\p{L}/u.test(segment);
    if (isWordLike && !isNumber) way = LEFTWARD.test(segment) ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
    const pieces = JOINED.test(segment) ? [segment] : [...graphemes.segment(segment)].map((it) => it.segment);
    const word = { pieces, mark: isMixed && isWordLike ? way : "", isNumber };

    const run = runs.at(-1);
    if (Array.isArray(run) && !(mayBreak && isWordLike)) run.push(word);
    else runs.push([word]);
    // Two words meet only in a script with no spaces. A dash that starts a run is a minus sign.
    mayBreak = isWordLike || (Array.isArray(run) && BREAKS_AFTER.test(segment));
  }
  return runs;
}

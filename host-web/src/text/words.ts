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
/** This stands in for the segmenter's `isWordLike`, which Safari makes false for digits. */
const WORD_LIKE = /[\p{Alphabetic}\p{Nd}]/u;
/** Digits, and the signs that the Unicode bidirectional algorithm keeps with them (rules W4 and W5). */
const NUMBER = /([\p{Sc}#%‰°±]*\p{Nd}(?:\p{M}|[-+−,./:]?\p{Nd})*[\p{Sc}#%‰°±]*)/u;
/** Among Arabic letters it keeps fewer (rule W2). */
const ARABIC_NUMBER = /(\p{Nd}(?:\p{M}|[,./:،٫٬]?\p{Nd})*)/u;

interface Segment {
  readonly segment: string;
  readonly isNumber: boolean;
}

/** Splits text into words, signs and spaces. Where it runs both ways, each number is a segment too. */
function segmentsOf(text: string, isMixed: boolean): Segment[] {
  const words = new Intl.Segmenter([], { granularity: "word" });
  const parts = isMixed ? text.split(JOINED.test(text) ? ARABIC_NUMBER : NUMBER) : [text];
  return parts.flatMap((part, index): Segment[] =>
    index % 2
      ? [{ segment: part, isNumber: true }]
      : [...words.segment(part)].map(({ segment }) => ({ segment, isNumber: false })),
  );
}

export function runsOf(text: string, isLeftward: boolean): Run[] {
  const graphemes = new Intl.Segmenter();
  const isMixed = isLeftward || LEFTWARD.test(text);
  const runs: Run[] = [];
  let way = isLeftward ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
  let mayBreak = false;
  for (const { segment, isNumber } of segmentsOf(text, isMixed)) {
    if (SPACE.test(segment)) {
      runs.push(segment);
      continue;
    }
    const isWord = !isNumber && WORD_LIKE.test(segment);
    // A number reads from the left, and takes its place as the word before it did.
    if (isWord) way = LEFTWARD.test(segment) ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
    const pieces = JOINED.test(segment) ? [segment] : [...graphemes.segment(segment)].map((it) => it.segment);
    const word = { pieces, mark: isMixed && (isWord || isNumber) ? way : "", isNumber };

    const run = runs.at(-1);
    if (Array.isArray(run) && !(mayBreak && isWord)) run.push(word);
    else runs.push([word]);
    // Two words meet only in a script with no spaces. A dash that starts a run is a minus sign.
    mayBreak = isWord || (Array.isArray(run) && BREAKS_AFTER.test(segment));
  }
  return runs;
}

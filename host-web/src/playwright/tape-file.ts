// Reads a page's recording into the steps that a replay takes, and the statements that it must repeat.
import {
  type Cause,
  FORMAT_VERSION,
  INPUT,
  INPUT_VERSION,
  type Note,
  type PageState,
  type Measure,
  type Pose,
  type Start,
} from "../tape/format.js";

/** One cause, and the range of `Tape.statements` that it brought about. */
export interface Step {
  readonly cause: Cause;
  readonly from: number;
  to: number;
  /** The places in that range where an engine's views were measured. */
  readonly measures: (Measure & { at: number })[];
}

export interface Tape {
  readonly header: Record<string, string>;
  readonly start: Start & { page: PageState };
  /** The `object` statements of what existed at the start. */
  readonly objects: string[];
  /** Each running engine's state at the start, as lines of base64. */
  readonly snapshots: string[][];
  /** The first step is the start. */
  readonly steps: Step[];
  /** What reached the engines after the start, with a `tick` for each tick. */
  readonly statements: string[];
  /** The views that had moved by each tick that has a note of them. */
  readonly poses: Record<number, Record<string, Pose>>;
  readonly ticks: number;
  readonly endTime: number;
  readonly omitsTyping: boolean;
}

/** These describe a recording, and do not reach the engine. */
const DESCRIPTIONS = /^(engine|capacity|viewport|root|view|object) /;
/** A day of ticks. */
const MAX_TICKS = 5_184_000;

export const reachesEngine = (statement: string): boolean => !DESCRIPTIONS.test(statement);

/** The lines that are not blank or a comment, each with its number. */
function linesOf(text: string): [number, string][] {
  const lines = text.split(/\r\n?|\n/).map((line, index): [number, string] => [index + 1, line.trim()]);
  return lines.filter(([, line]) => line && !line.startsWith("#"));
}

function refuse(file: string, line: number | undefined, cause: string): never {
  throw new Error(`Wobble: ${file}${line ? `, line ${line}` : ""}: ${cause}`);
}

function readInput(text: string, file: string, line: number): Cause | Note {
  let input: Cause | Note | undefined;
  try {
    input = JSON.parse(text) as Cause | Note;
  } catch {
    // The message below covers this too.
  }
  const isNote = /^(measure|poses|typing)$/.test(String(input?.type));
  const isCause = /^(start|frame|timer|task|window|scroll|event|end)$/.test(String(input?.type));
  if (isNote || (isCause && Number.isFinite((input as Cause).t))) return input!;
  refuse(file, line, "this is not the input of a web page, or it is damaged");
}

export function readTape(text: string, file: string): Tape {
  const [[, first] = [1, ""], ...lines] = linesOf(text);
  const [magic, version, ...words] = first.split(/\s+/);
  if (magic !== "wobble-recording") refuse(file, 1, "this is not a recording, which starts with `wobble-recording`");
  if (Number(version) !== FORMAT_VERSION) refuse(file, 1, `this package cannot read version ${version} of the format`);
  if (!lines.at(-1)?.[1].startsWith("end ")) refuse(file, undefined, "it is cut off: the last statement is not `end`");

  const tape = { objects: [], snapshots: [], steps: [], statements: [], poses: {} } as unknown as Tape;
  const { objects, snapshots, steps, statements, poses } = tape;
  let [ticks, endTime, omitsTyping] = [0, 0, false];
  let bytes: string[] = [];
  for (const [number, line] of lines.slice(0, -1)) {
    const step = steps.at(-1);
    if (line.startsWith(INPUT)) {
      const input = readInput(line.slice(INPUT.length), file, number);
      if (input.type === "measure") step?.measures.push({ ...input, at: statements.length });
      else if (input.type === "poses") poses[input.tick] = input.poses;
      else if (input.type === "typing") omitsTyping = true;
      else if (input.type === "end") endTime = input.t;
      else steps.push({ cause: input, from: statements.length, to: statements.length, measures: [] });
    } else if (!step) {
      if (line.startsWith("object ")) objects.push(line);
      if (line.startsWith("bytes ")) bytes.push(line.slice("bytes ".length));
      if (line === "load") bytes = (snapshots.push(bytes), []);
    } else if (line.startsWith("tick ")) {
      const count = Number(line.slice("tick ".length));
      if (!Number.isInteger(count) || count < 0 || ticks + count > MAX_TICKS)
        refuse(file, number, "bad count of ticks");
      for (let tick = 0; tick < count; tick++) step.to = statements.push("tick");
      ticks += count;
    } else if (reachesEngine(line)) step.to = statements.push(line);
  }

  const start = steps[0]?.cause;
  if (start?.type !== "start" || !start.page) {
    refuse(file, undefined, "it was not recorded on a web page, so only `wobble replay` can play it");
  }
  if (start.version !== INPUT_VERSION)
    refuse(file, undefined, `this package cannot read version ${start.version} of a page's input`);
  const [lastNumber, last] = lines.at(-1)!;
  if (Number(last.slice("end ".length)) !== ticks) refuse(file, lastNumber, `the recording has ${ticks} ticks`);
  const header = Object.fromEntries(words.map((word) => word.split("=") as [string, string]));
  return { ...tape, header, start: start as Tape["start"], ticks, endTime, omitsTyping };
}

export function readHashes(text: string, file: string, ticks: number): string[] {
  const [[, first] = [1, ""], ...lines] = linesOf(text);
  if (!first.startsWith("wobble-hashes v1")) refuse(file, 1, "a file of hashes starts with `wobble-hashes v1`");
  const hashes = lines.map(([number, line], tick) => {
    const [, index, hash] = /^(\d+)\s+([\da-f]{16})\s/i.exec(line) ?? [];
    return hash && Number(index) === tick
      ? hash.toLowerCase()
      : refuse(file, number, `expected the hash of tick ${tick}`);
  });
  if (hashes.length !== ticks) refuse(file, undefined, `it has ${hashes.length} ticks, and its tape has ${ticks}`);
  return hashes;
}

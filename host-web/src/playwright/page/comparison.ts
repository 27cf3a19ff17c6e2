// Compares a replay with its tape, statement by statement, and describes the first difference.
import { POSE_INTERVAL } from "../../tape/calls.js";
import type { Line, Pose } from "../../tape/format.js";
import type { Mismatch, Script } from "../protocol.js";
import { reachesEngine } from "../tape-file.js";

/** A replay goes on for this many ticks after other physics, to see which element it moves. */
const TRACING_TICKS = 3 * POSE_INTERVAL;

const isLayout = (statement: string | undefined): boolean => !!statement?.startsWith("layout ");
const isCall = (statement: string | undefined): boolean => !!statement && statement !== "tick" && !isLayout(statement);
/** The view or the object that a statement is about. */
const subjectOf = (statement: string): string => statement.split(" ")[1] ?? "";

function describePose([x, y, angle]: Pose, tick: number): string {
  return `moved by (${x}, ${y}) and turned by ${angle} degrees at tick ${tick}`;
}

function describeBox(statement: string): string {
  const [, , surface, x, y, width, height] = statement.split(" ");
  return surface === "none" ? "not laid out" : `${width} by ${height} px at (${x}, ${y})`;
}

/** It leaves out the `key=value` words that the other side's statement has too. */
function describeCall(statement: string | undefined, other: string | undefined): string {
  if (!isCall(statement)) return statement && !isCall(other) ? "another tick" : "no command";
  const others = new Set(other?.split(" "));
  const words = statement!.split(" ").map((word) => (word.includes("=") && others.has(word) ? "…" : word));
  return words.join(" ").replace(/…( …)+/g, "…");
}

export class Comparison {
  /** How many of the tape's statements have been repeated. */
  position = 0;
  mismatch: Mismatch | undefined;
  /** Whether the physics has differed, and the element is not yet known. */
  isTracing = false;
  readonly #script: Script;
  /** The selector of each view, and of each object's first view. */
  readonly #elements = new Map<string, string>();
  readonly #boxes = new Map<string, string>();
  readonly #recordedPoses: Record<string, Pose> = {};
  readonly #replayedPoses: Record<string, Pose> = {};
  #tick = 0;

  constructor(script: Script) {
    this.#script = script;
  }

  /** Checks the objects that existed when the recording began. */
  checkOpening(lines: readonly Line[]): void {
    const statements = lines.filter((line) => typeof line === "string");
    for (const statement of statements) this.#learnNames(statement);
    const { objects } = this.#script.tape;
    const present = statements.filter((statement) => statement.startsWith("object "));
    const index = (objects.length > present.length ? objects : present).findIndex(
      (_, at) => objects[at] !== present[at],
    );
    const [recorded, replayed] = [objects[index], present[index]].map((line) => line?.replaceAll('"', ""));
    if (index >= 0) this.#differInCall(recorded, replayed, 0);
  }

  /** `hash` is that of the latest tick. */
  check(line: Line, hash: string | undefined): void {
    if (typeof line !== "string") {
      if (line.type === "poses") this.#checkPoses(line.tick, line.poses);
      return;
    }
    this.#learnNames(line);
    if (!reachesEngine(line)) return;
    if (!this.mismatch) this.#checkStatement(line, hash);
    if (isLayout(line)) this.#boxes.set(subjectOf(line), line);
    if (line === "tick") this.#tick++;
    if (this.mismatch && this.#tick > this.mismatch.tick + TRACING_TICKS) this.isTracing = false;
  }

  /** Call it when the tape has run out. */
  checkEnd(): void {
    const missing = this.#script.tape.statements[this.position];
    if (missing && !this.mismatch) this.#differ(missing, undefined);
    this.isTracing = false;
  }

  #learnNames(statement: string): void {
    const [verb, name = "", , ...label] = statement.split(" ");
    const element = verb === "view" ? (JSON.parse(label.join(" ")) as string) : this.#firstViewOf(statement);
    if (element) this.#elements.set(name, element);
  }

  #firstViewOf(statement: string): string | undefined {
    return this.#elements.get(/[ "](?:view|node)=([\w-]+)/.exec(statement)?.[1] ?? "");
  }

  #checkStatement(replayed: string, hash: string | undefined): void {
    const recorded = this.#script.tape.statements[this.position];
    if (recorded !== replayed) return this.#differ(recorded, replayed);
    this.position++;
    const recordedHash = this.#script.hashes?.[this.#tick];
    if (replayed !== "tick" || !recordedHash || recordedHash === hash) return;
    const texts = { recorded: `the state hash ${recordedHash}`, replayed: `the state hash ${hash}` };
    this.mismatch = { kind: "physics", tick: this.#tick + 1, ...texts };
    this.isTracing = true;
  }

  #differ(recorded: string | undefined, replayed: string | undefined): void {
    // A call that stands where the other side has a box is out of place only if that side does not make it next.
    const next = this.#script.tape.statements.slice(this.position).find((statement) => !isLayout(statement));
    const hasLeftBoxOut = isLayout(recorded) && (!isCall(replayed) || subjectOf(replayed!) === subjectOf(next ?? ""));
    const hasNewBox = isLayout(replayed) && (!isCall(recorded) || !this.#isBeforeMeasuring);
    if (hasLeftBoxOut || hasNewBox) this.#differInLayout(recorded, replayed);
    else this.#differInCall(recorded, replayed, this.#tick + 1);
  }

  /** Whether the tape's next statement has a cause of its own before the views are next measured. */
  get #isBeforeMeasuring(): boolean {
    const { position } = this;
    const step = this.#script.tape.steps.find(({ from, to }) => from <= position && position < to);
    return step?.cause.type !== "frame";
  }

  /** Only boxes that have changed are written, so the two sides may be about different views. */
  #differInLayout(recorded: string | undefined, replayed: string | undefined): void {
    const { statements } = this.#script.tape;
    let end = this.position;
    while (isLayout(statements[end])) end++;
    const recordedBoxes = statements.slice(this.position, end);
    const isNew = isLayout(replayed) && !recordedBoxes.includes(replayed!);
    const view = subjectOf(isNew ? replayed! : recorded!);
    const before = this.#boxes.get(view) ?? `layout ${view} none`;
    this.mismatch = {
      kind: "layout",
      tick: this.#tick + 1,
      element: this.#elements.get(view),
      recorded: describeBox(recordedBoxes.find((statement) => subjectOf(statement) === view) ?? before),
      replayed: describeBox(isNew ? replayed! : before),
    };
  }

  #differInCall(recorded: string | undefined, replayed: string | undefined, tick: number): void {
    const elementOf = (statement: string | undefined): string | undefined =>
      isCall(statement) ? (this.#elements.get(subjectOf(statement!)) ?? this.#firstViewOf(statement!)) : undefined;
    const texts = { recorded: describeCall(recorded, replayed), replayed: describeCall(replayed, recorded) };
    this.mismatch = { kind: "command", tick, element: elementOf(replayed) ?? elementOf(recorded), ...texts };
  }

  #checkPoses(tick: number, poses: Record<string, Pose>): void {
    const recorded = Object.assign(this.#recordedPoses, this.#script.tape.poses[tick]);
    const replayed = Object.assign(this.#replayedPoses, poses);
    if (!this.isTracing || !this.#script.tape.poses[tick]) return;
    const rest: Pose = [0, 0, 0];
    const errors = Object.keys({ ...recorded, ...replayed }).map((view) => {
      const [was, is] = [recorded[view] ?? rest, replayed[view] ?? rest];
      return { view, was, is, error: Math.hypot(...was.map((value, field) => value - is[field]!)) };
    });
    const [worst] = errors.sort((a, b) => b.error - a.error);
    if (!worst?.error) return;
    const texts = { recorded: describePose(worst.was, tick), replayed: describePose(worst.is, tick) };
    this.mismatch = { ...this.mismatch!, element: this.#elements.get(worst.view), ...texts };
    this.isTracing = false;
  }
}

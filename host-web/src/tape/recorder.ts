// Records engines and the passing of time. A live recording adds the user's input, and a replay supplies it.
import { REVISION } from "../../generated/wire.js";
import { engines, type Hook, type Undo, watchEngines } from "../inspector/index.js";
import { Row } from "../view-row.js";
import { CallRecorder } from "./calls.js";
import { INPUT_VERSION, type PageState, type Start } from "./format.js";
import { Log } from "./log.js";
import { nameOfEngine } from "./statements.js";
import { watchTasks } from "./tasks.js";
import { type Callback, deriveDate, watchTime } from "./time.js";

/** The two files of a recording. */
export interface Recorded {
  /** An op script with the page's calls and layout, and the user's input. Save it as `NAME.ops`. */
  readonly tape: string;
  /** The state hash after each tick. Save it beside the tape, as `NAME.hashes`. */
  readonly hashes: string;
}

export interface Recording {
  /** Ends the recording. Calling it again returns the same. */
  stop(): Recorded;
}

/** A replay keeps a function under this global key. A page that calls `record()` in a replay gets its result. */
export const REPLAY = Symbol.for("wobble.replay");

/** Where a recording's times and seeds come from. */
export interface Sources {
  epoch(): number;
  time(): number;
  seed(): number;
}

export class Recorder {
  readonly log: Log;
  /** The callbacks of the frames and timers that this recorder will see. */
  readonly wrappers = new WeakMap<Callback, Callback>();
  readonly #undos: Undo[] = [];

  /** Without a `page`, it records only the engines. The state of those that are `running` goes on the tape. */
  constructor(sources: Sources, page: PageState | undefined, running: readonly Hook[] = engines()) {
    const log = (this.log = new Log(() => sources.time()));
    const recorders = new Map(running.map((engine) => [engine, new CallRecorder(engine, log, true)]));
    const start: Start = {
      type: "start",
      t: log.time(),
      version: INPUT_VERSION,
      epoch: sources.epoch(),
      engines: running.map(nameOfEngine),
      hasLayout: running.some(({ viewRecords, rows }) => [...viewRecords].some(({ id }) => rows[id * Row.Length])),
      page,
    };
    log.begin(start);
    this.#undos.push(
      watchEngines((engine) => {
        this.#undos.push(...(recorders.get(engine) ?? new CallRecorder(engine, log, false)).watch());
      }),
    );
    if (page) this.#watchPage(sources, start.epoch);
    for (const engine of running) {
      // The loop forgets when its last frame was, which a replay cannot know, and measures the views.
      engine.setPaused(engine.paused);
      engine.relayout();
    }
  }

  #watchPage(sources: Sources, epochOnTape: number): void {
    const readEpoch = (): number => {
      const epoch = sources.epoch();
      if (epoch !== epochOnTape) this.log.cause().epoch = epochOnTape = epoch;
      return epoch;
    };
    this.#undos.push(
      ...watchTasks(this.log),
      deriveDate(readEpoch),
      ...watchTime(this.log, () => sources.seed(), this.wrappers),
    );
  }

  /** What it has recorded so far. `headerWords` end the tape's first line. */
  files(headerWords = "source=web"): Recorded {
    const { log } = this;
    log.lines.push({ type: "end", t: log.time() });
    const tape = log.tapeText(REVISION, headerWords);
    log.lines.pop();
    return { tape, hashes: log.hashesText(REVISION) };
  }

  stop(): void {
    for (const undo of this.#undos.splice(0).reverse()) undo();
  }
}

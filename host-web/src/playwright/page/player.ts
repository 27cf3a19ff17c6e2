// Plays a tape into the page, records the result, and compares the two.
import { engines, type Hook, inspect, patch, type Undo, watchEngines } from "../../inspector/index.js";
import type { Cause, Scroll, UserEvent, WindowChange, WindowState } from "../../tape/format.js";
import { environment, pageState, viewportStatement, windowState } from "../../tape/page-state.js";
import { type Recorded, Recorder, type Recording } from "../../tape/recorder.js";
import { nameOfEngine, Statements } from "../../tape/statements.js";
import { seededRandom } from "../../tape/time.js";
import type { Script, Status } from "../protocol.js";
import { Comparison } from "./comparison.js";
import { Follower, isPress } from "./follower.js";
import { hintsFor } from "./hints.js";
import { muteLayoutNews } from "./layout-news.js";
import { loadScripts, nextTask, render } from "./real-time.js";
import { setScroll } from "./scrolling.js";
import { hasObjectsOf, restoreScrollAndFocus, runUpToStart } from "./set-up.js";
import { FRAME_TIME, Stage } from "./stage.js";
import { showStill, type Still, takeStill } from "./still.js";
import { dispatch } from "./user-events.js";

/** The most ticks of one step that can be stopped at in a row. A frame has up to 5. */
const MAX_STILLS = 8;

interface Run {
  readonly recorder: Recorder;
  readonly comparison: Comparison;
  readonly follower: Follower;
}

const differs = (a: WindowState, b: WindowState): boolean =>
  a.width !== b.width || a.height !== b.height || a.reducedMotion !== b.reducedMotion || a.dark !== b.dark;

export class Player {
  readonly #script: Script;
  readonly #stage: Stage;
  #run: Run | undefined;
  /** The step that is running, or that ran last. */
  #index = 0;
  #isSetUp = false;
  #isOver = false;
  #stopTick = Infinity;
  /** The window that the fixture was last asked for. */
  #window: WindowState | undefined;
  /** Whether the views have been measured since the browser last drew the page. */
  #hasMeasured = false;
  readonly #stills = new Map<number, Still>();
  readonly #usedSeeds = new Set<Cause>();
  readonly #spareSeeds = seededRandom(1);
  #resume: Undo[] = [];

  constructor(script: Script) {
    const { start } = (this.#script = script).tape;
    this.#stage = new Stage(start.epoch);
    muteLayoutNews(() => !!this.#run && !this.#isFree);
    watchEngines((engine) => {
      patch(engine.layoutReader, "read", (read) => (isDue) => this.#readLayout(engine, read, isDue));
      // The recording began before the page had an engine, and this one's first world is about to be made.
      if (!this.#run && !start.engines.length) this.#begin();
    });
    if (start.page.isLoading && !start.engines.length) this.#begin();
  }

  /** The page has called `record()`, which shows exactly where the recording began. */
  join(): Recording {
    const { tape } = this.#script;
    const hasCalls = !!this.#run?.comparison.position || !!this.#run?.comparison.mismatch;
    if (!this.#isSetUp && !hasCalls && hasObjectsOf(tape)) {
      restoreScrollAndFocus(tape.start.page);
      this.#begin();
    }
    let files: Recorded | undefined;
    return { stop: () => (files ??= this.files()) };
  }

  files(headerWords?: string): Recorded {
    return (this.#run ?? this.#begin()).recorder.files(headerWords);
  }

  /** Plays until `tick` ticks have run, or the tape ends, or the fixture must act. */
  async play(tick: number): Promise<Status> {
    for (const undo of this.#resume.splice(0).reverse()) undo();
    this.#stopTick = tick;
    const { recorder, comparison } = await this.#setUp();
    const { tape, playsOn } = this.#script;
    const status = (window?: WindowState): Status => {
      const { mismatch } = comparison;
      const hints = mismatch ? hintsFor(mismatch, tape) : [];
      return { tick: Math.min(tick, recorder.log.hashes.length), mismatch, window, hints };
    };
    while (!this.#isOver) {
      const hasFailed = comparison.mismatch && !playsOn;
      if (hasFailed ? !comparison.isTracing : recorder.log.hashes.length >= tick) break;
      const next = tape.steps[this.#index + 1]?.cause;
      if (this.#isFree && (await this.#runFreely(next?.t ?? tape.endTime))) continue;
      if (next?.type === "window" && next !== this.#window && differs(next, windowState())) {
        return status((this.#window = next));
      }
      if (next) await this.#runStep(tape.steps[++this.#index]!.cause);
      else await this.#end();
    }
    await this.#standStill(tick);
    return status();
  }

  /** After a mismatch, the tape's timers and tasks are another page's, and only its input and frames still count. */
  get #isFree(): boolean {
    return this.#script.playsOn && !!this.#run?.comparison.mismatch;
  }

  async #setUp(): Promise<Run> {
    if (this.#isSetUp) return this.#run!;
    await render();
    await document.fonts.ready;
    if (!this.#run) await runUpToStart(this.#stage, this.#script.tape, () => !!this.#run);
    const run = this.#run ?? this.#begin();
    this.#isSetUp = true;
    await nextTask();
    await run.follower.runRest(0);
    return run;
  }

  #begin(): Run {
    const { tape } = this.#script;
    const { start } = tape;
    const stage = this.#stage;
    this.#run?.recorder.stop();
    this.#usedSeeds.clear();
    stage.jumpTo(start.t);
    stage.moveTo(
      start.t,
      this.#runAhead().flatMap(({ now }) => now ?? []),
    );
    const running = engines().filter((engine) => engine.objects.size || start.engines.includes(nameOfEngine(engine)));
    const objects = running.flatMap((engine) => new Statements(engine).existingObjects());
    if (String(objects) === String(tape.objects)) this.#loadSnapshots();
    const sources = { epoch: () => stage.clock.epoch, time: () => stage.clock.stepTime, seed: () => this.#seed() };
    const recorder = new Recorder(sources, { ...start.page, ...environment() }, running);
    const comparison = new Comparison(this.#script);
    const { log } = recorder;
    comparison.checkOpening(log.lines);
    log.onLine = (line) => {
      comparison.check(line, log.hashes.at(-1));
      const past = log.hashes.length - this.#stopTick;
      if (line === "tick" && past >= 0 && past < MAX_STILLS) this.#stills.set(log.hashes.length, takeStill());
    };
    log.add(viewportStatement());
    return (this.#run = { recorder, comparison, follower: new Follower(stage, tape.steps, recorder, comparison) });
  }

  #loadSnapshots(): void {
    const { start, snapshots } = this.#script.tape;
    for (const engine of engines()) {
      const lines = snapshots[start.engines.indexOf(nameOfEngine(engine))];
      const bytes = lines?.map((line) => atob(line)).join("");
      if (bytes) inspect(engine).load(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    }
  }

  /** The running step's cause, and the tasks that follow it. A page's scripts run ahead into those while it loads. */
  #runAhead(): Cause[] {
    const { steps } = this.#script.tape;
    let end = this.#index + 1;
    while (steps[end]?.cause.type === "task") end++;
    return steps.slice(this.#index, end).map(({ cause }) => cause);
  }

  #seed(): number {
    const cause = this.#runAhead().find((each) => each.seed !== undefined && !this.#usedSeeds.has(each));
    if (cause) this.#usedSeeds.add(cause);
    return cause?.seed ?? Math.floor(this.#spareSeeds() * 2 ** 32);
  }

  /** Measures where the tape did. Elsewhere, a measurement counts only if it finds that something has moved. */
  #readLayout(engine: Hook, read: (isDue: boolean) => boolean | undefined, isDue: boolean): boolean | undefined {
    this.#hasMeasured ||= isDue;
    if (!this.#run || this.#isFree) return read(isDue);
    const { measures } = this.#script.tape.steps[this.#index]!;
    const { at = Infinity, engine: name = nameOfEngine(engine) } = measures[0] ?? {};
    if (at > this.#run.comparison.position || name !== nameOfEngine(engine)) return read(isDue) || undefined;
    const { animations } = measures.shift()!;
    if (animations) this.#stage.animations.seek(animations, this.#stage.clock.stepTime);
    return read(true);
  }

  /** Runs what is due by a time. A frame is added only where the tape has none near. */
  async #runFreely(time: number): Promise<boolean> {
    const { steps } = this.#script.tape;
    let at = this.#index + 1;
    while (steps[at] && steps[at]!.cause.type !== "frame") at++;
    const hasRun = await this.#stage.runNext(time, Math.min(time, (steps[at]?.cause.t ?? Infinity) - FRAME_TIME / 2));
    if (hasRun) await this.#settle();
    return hasRun;
  }

  async #settle(): Promise<void> {
    await this.#stage.settle(this.#hasMeasured);
    this.#hasMeasured = false;
  }

  async #runStep(cause: Cause): Promise<void> {
    const stage = this.#stage;
    const { follower } = this.#run!;
    stage.moveTo(cause.t, cause.now);
    stage.clock.epoch = cause.epoch ?? stage.clock.epoch;
    if (isPress(cause) || (this.#isFree && cause.type === "task")) await loadScripts();
    if (cause.type === "event" || cause.type === "scroll" || cause.type === "window") await this.#playInput(cause);
    else if (!this.#isFree) await follower.run(this.#index);
    else if (cause.type === "frame" && cause.t > stage.frameTime) await stage.runFrame();
    await nextTask();
    stage.user.pseudoClasses.update();
    await (this.#isFree ? this.#settle() : follower.runRest(this.#index));
  }

  async #playInput(cause: UserEvent | Scroll | WindowChange): Promise<void> {
    const { log } = this.#run!.recorder;
    const target = cause.type === "scroll" ? setScroll(cause.to) : window;
    if (cause.type !== "event" && !(target instanceof Element)) log.add(viewportStatement());
    log.begin({ ...cause, seed: undefined, now: undefined });
    if (cause.type === "event") return this.#stage.user.play(cause);
    if (!target || (cause.type === "scroll" && cause.isSilent)) return;
    dispatch(
      target,
      new Event(cause.type === "scroll" ? "scroll" : "resize", { bubbles: target === document }),
      cause.t,
    );
    // The page's observers must see each position.
    await render();
  }

  async #end(): Promise<void> {
    this.#stage.moveTo(this.#script.tape.endTime);
    if (!this.#isFree) await this.#run!.follower.runRest(this.#index);
    this.#run!.comparison.checkEnd();
    this.#isOver = true;
  }

  async #standStill(tick: number): Promise<void> {
    for (const earlier of this.#stills.keys()) if (earlier < tick) this.#stills.delete(earlier);
    const isPast = this.#run!.recorder.log.hashes.length > tick;
    // A screenshot of an element scrolls to it.
    const { scrolls } = pageState();
    this.#resume = [
      () => scrolls.forEach(setScroll),
      showStill(isPast ? this.#stills.get(tick) : undefined),
      this.#stage.animations.protectPaused(),
    ];
    await nextTask();
  }
}

// The test's side of a replay.
import { basename, relative } from "node:path";
import type { Page, TestInfo } from "@playwright/test";
import type { WindowState } from "../tape/format.js";
import type { Recorded } from "../tape/recorder.js";
import { type Golden, writeRecording } from "./golden.js";
import type { Player } from "./page/player.js";
import { type Mismatch, PLAYER, type Status } from "./protocol.js";
import { holdScripts } from "./script-gate.js";

/** The script of src/playwright/page, which defines `WobblePlayer`. The build writes it in. */
declare const PLAYER_SCRIPT: string;

type WithPlayer = Record<symbol, Player | undefined>;

const KINDS: Record<Mismatch["kind"], string> = {
  layout: "other layout",
  command: "another command",
  physics: "other physics",
};

const pagesInUse = new WeakSet<Page>();

function describe({ kind, tick, element, recorded, replayed }: Mismatch, file: string, hints: string[]): string {
  const when = tick ? `at tick ${tick}` : "before tick 1";
  return [
    `Wobble: ${KINDS[kind]} came first, ${when}${element ? `, for ${element}` : ""}`,
    `  recorded: ${recorded}`,
    `  replayed: ${replayed}`,
    "",
    `The recording is ${relative(".", file)}.`,
    ...hints,
    "If the change is intended, run the test with --update-snapshots.",
  ].join("\n");
}

async function setWindow(
  page: Page,
  { width, height, reducedMotion, dark }: WindowState,
  gutter: number,
): Promise<void> {
  await page.setViewportSize({ width: width - gutter, height });
  await page.emulateMedia({
    reducedMotion: reducedMotion ? "reduce" : "no-preference",
    colorScheme: dark ? "dark" : "light",
  });
}

/** A headless browser's scrollbars take no room, so its pages are wider than a user's. */
const hidesScrollbars = (page: Page): Promise<boolean> =>
  page.evaluate(() => {
    const box = document.documentElement.appendChild(document.createElement("div"));
    box.style.overflow = "scroll";
    const isHidden = box.offsetWidth === box.clientWidth;
    box.remove();
    return isHidden;
  });

/** A recording that is being played into a page. The page's clock moves only when this tells it to. */
export class Replay {
  /** How many ticks the recording has. */
  readonly ticks: number;
  readonly #page: Page;
  readonly #golden: Golden;
  readonly #info: TestInfo;
  readonly #gutter: number;
  #tick = 0;
  #result: Promise<Recorded> | undefined;
  #hasFailed = false;
  #releaseScripts: (() => Promise<void>) | undefined;

  private constructor(page: Page, golden: Golden, info: TestInfo, gutter: number) {
    this.#gutter = gutter;
    this.#page = page;
    this.#golden = golden;
    this.#info = info;
    this.ticks = golden.script.tape.ticks;
  }

  /** @internal */
  static async open(page: Page, golden: Golden, url: string | undefined, info: TestInfo): Promise<Replay> {
    const state = golden.script.tape.start.page;
    // A recording may come from anybody, so it must not lead to another site.
    if (url === undefined && !/^\/(?![/\\\s])/.test(state.url))
      throw new Error(`Wobble: ${golden.file} has no path of a page; pass a \`url\``);
    if (pagesInUse.has(page)) throw new Error("Wobble: a page can have only one replay; pass another `page`");
    pagesInUse.add(page);
    const gutter = state.scrollbar > 0 && (await hidesScrollbars(page)) ? state.scrollbar : 0;
    await setWindow(page, state, gutter);
    const script = JSON.stringify(JSON.stringify(golden.script));
    await page.addInitScript(
      `if (window === top) (() => { ${PLAYER_SCRIPT}\nWobblePlayer.install(JSON.parse(${script}), ${Number(gutter)}); })()`,
    );
    await page.goto(url ?? state.url);
    const replay = new Replay(page, golden, info, gutter);
    await replay.to(0);
    replay.#releaseScripts = await holdScripts(page);
    return replay;
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.#tick;
  }

  /** Plays until `tick` ticks have run, and stands still there. It throws if the page has done something else. */
  async to(tick: number): Promise<void> {
    if (!Number.isInteger(tick) || tick < this.#tick) {
      throw new RangeError(
        `Wobble: the tick must be a whole number, ${this.#tick} or more, not ${tick}; a replay cannot go back`,
      );
    }
    await this.#play(tick);
    if (this.#tick < tick) throw new RangeError(`Wobble: the replay ends at tick ${this.#tick}, before tick ${tick}`);
  }

  /**
   * Plays the rest, checks it or updates its golden, and returns the replay's own recording. The fixture calls this
   * after a test that has not.
   */
  finish(): Promise<Recorded> {
    return (this.#result ??= this.#finish());
  }

  /** @internal */
  get needsFinishing(): boolean {
    return !this.#result && !this.#hasFailed && !this.#page.isClosed();
  }

  async #finish(): Promise<Recorded> {
    const { mismatch } = await this.#play(Infinity);
    const files = await this.#files();
    await this.#releaseScripts?.();
    this.#golden.accept(files, !!mismatch);
    return files;
  }

  #files(): Promise<Recorded> {
    return this.#page.evaluate(([key, words]) => (globalThis as WithPlayer)[Symbol.for(key)]!.files(words), [
      PLAYER,
      this.#golden.headerWords,
    ] as const);
  }

  async #play(tick: number): Promise<Status> {
    const play = (): Promise<Status> =>
      this.#page.evaluate(([key, to]) => (globalThis as WithPlayer)[Symbol.for(key)]!.play(to), [
        PLAYER,
        tick,
      ] as const);
    let status = await play();
    for (; status.window; status = await play()) await setWindow(this.#page, status.window, this.#gutter);
    this.#tick = status.tick;
    if (!status.mismatch || this.#golden.script.playsOn) return status;
    this.#hasFailed = true;
    const actual = this.#info.outputPath(`${this.#golden.name}-actual.ops`);
    writeRecording(actual, await this.#files());
    await this.#info.attach(basename(actual), { path: actual, contentType: "text/plain" });
    throw new Error(describe(status.mismatch, this.#golden.file, status.hints));
  }
}

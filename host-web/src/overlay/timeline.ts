// The clock of every engine on the page, and the ticks that they have lately run.
// Going back only shows the past: a page's own state cannot be rewound, so its engine is not either.
import { engines, type Hook, intercept, type Undo, watchEngines } from "../inspector/index.js";
import { Capture } from "./capture.js";

/** Ten seconds of motion. */
const MAX_TICKS = 600;
const MAX_BYTES = 64 << 20;

/** Every engine at one time. */
export type Moment = ReadonlyMap<Hook, Capture>;

export class Timeline {
  /** How many ticks ago the moment on show was. */
  #rewound = 0;
  /** Oldest first. The last is the present. */
  readonly #moments = [new Map<Hook, Capture>()];
  /** The engines that have ticked in the present moment. */
  readonly #ticked = new Set<Hook>();
  /** The engines that were running when they were paused from here. */
  readonly #held = new Set<Hook>();
  readonly #undos: Undo[] = [];

  constructor() {
    this.#undos.push(watchEngines((engine) => this.#watch(engine)));
  }

  get length(): number {
    return this.#moments.length;
  }

  get rewound(): number {
    return this.#rewound;
  }

  get isPaused(): boolean {
    return engines().length > 0 && engines().every((engine) => engine.paused);
  }

  /** The moment on show. */
  get moment(): Moment {
    // The page can restart its own clock.
    if (!this.isPaused) this.#rewound = 0;
    // A page can change a paused engine, which then has no tick to show it by.
    const stale = this.#rewound ? [] : engines().filter((engine) => engine.paused);
    for (const engine of stale) this.#capture(engine);
    return this.#moments.at(-1 - this.#rewound)!;
  }

  pause(): void {
    for (const engine of engines()) this.#hold(engine);
  }

  play(): void {
    this.#resume(engines());
  }

  /** Shows the moment that was `ticks` ago, or the nearest that is kept. */
  rewind(ticks: number): void {
    this.pause();
    this.#rewound = Math.max(0, Math.min(ticks, this.length - 1));
  }

  /** Goes one tick forward. At the present, that runs a tick. */
  step(): void {
    const isPresent = this.#rewound === 0;
    this.rewind(this.#rewound - 1);
    if (isPresent) for (const engine of engines()) engine.step(1);
  }

  close(): void {
    for (const undo of this.#undos) undo();
    for (const engine of engines()) engine.repaint();
    this.#resume([...this.#held]);
  }

  #hold(engine: Hook): void {
    if (engine.paused) return;
    this.#held.add(engine);
    engine.setPaused(true);
  }

  #resume(paused: readonly Hook[]): void {
    this.#rewound = 0;
    this.#held.clear();
    for (const engine of paused) engine.setPaused(false);
  }

  #watch(engine: Hook): void {
    const undo = intercept(engine, (wasm) => ({
      ui_tick: () => {
        wasm.ui_tick();
        this.#record(engine);
      },
    }));
    this.#undos.push(undo);
    this.#capture(engine);
    this.#ticked.add(engine);
    if (this.#held.size) this.#hold(engine);
  }

  #capture(engine: Hook): void {
    this.#moments.at(-1)!.set(engine, new Capture(engine));
  }

  #record(engine: Hook): void {
    // Engines that tick side by side share a moment.
    if (this.#ticked.has(engine)) {
      const present = this.#moments.at(-1)!;
      const bytes = [...present.values()].reduce((sum, capture) => sum + capture.bytes, 0);
      this.#moments.push(new Map(present));
      this.#moments.splice(0, this.length - 1 - Math.min(MAX_TICKS, Math.floor(MAX_BYTES / bytes)));
      this.#ticked.clear();
    }
    this.#capture(engine);
    this.#ticked.add(engine);
    this.#rewound = 0;
  }
}

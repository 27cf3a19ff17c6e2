// The run on the console: an app that is being recorded, or a tape that is being replayed.
import type { Controls } from "./controls.ts";
import type { Player } from "./player.ts";
import { Recording } from "./recordings.ts";

/** The name of the menu of apps. */
export const MENU = "launcher";
/** The most frames that an app gets to finish its file operations. Each reply takes one. */
const MAX_SETTLING_FRAMES = 16;

/** After a tape has `ended`, the player's first input makes the run `live`, which is not recorded. */
export type Mode = "loading" | "recording" | "replaying" | "ended" | "live";

export class Run {
  mode: Mode = "loading";
  /** The app on the screens. */
  app = MENU;
  /** The `NAME=VALUE` settings that the app on the screens was started with. */
  settings: string[] = [];
  /** The fragment of the link that the app on the screens was started from, if any. */
  fragment = "";
  /** Whether the player has given any input. */
  hasInput = false;
  /** The name of the tape's file, in a replay. */
  tapeName = "";
  recording?: Recording;
  /** Called when any of the above has changed. */
  onChange = (): void => {};
  readonly #player: Player;
  readonly #controls: Controls;
  #areListingsStale = false;

  constructor(player: Player, controls: Controls) {
    this.#player = player;
    this.#controls = controls;
  }

  get isTape(): boolean {
    return this.mode === "replaying" || this.mode === "ended";
  }

  get wantsText(): boolean {
    return !this.isTape && !!this.#player.wants_text();
  }

  get wantsEscape(): boolean {
    return this.wantsText || (!this.isTape && !!this.#player.wants_escape());
  }

  /** Starts and records an app. It throws if the app or a setting is wrong. */
  start(app: string, settings: string[] = []): void {
    if (!this.#mayLeave()) return;
    this.#player.ask("start", [app, ...settings].join("\n"));
    this.#begin("recording", settings);
  }

  /** Starts and records the scene from a link. It throws if the scene is damaged, and then the run goes on. */
  startScene(text: string, fragment: string): void {
    if (!this.#mayLeave()) return;
    this.#player.ask("start_scene", text);
    this.#begin("recording", [], fragment);
  }

  /** Starts replaying a tape. It throws if the tape is damaged, and then the run goes on. */
  replay(name: string, file: Uint8Array): void {
    if (!this.#mayLeave()) return;
    this.#player.ask("replay", file);
    this.tapeName = name;
    this.#begin("replaying", []);
  }

  /** A recording goes on into the menu. Any other run gives way to a new recording. */
  openMenu(): void {
    if (this.mode === "recording") this.#player.menu();
    else this.start(MENU);
  }

  type(character: string): void {
    this.noteInput();
    this.#player.typed(character.codePointAt(0)!);
  }

  /** Call it before passing on any input of the player's. */
  noteInput(): void {
    if (this.mode === "replaying" || this.hasInput) return;
    if (this.mode === "ended") {
      this.#player.discard_tape();
      this.mode = "live";
    }
    this.hasInput = true;
    this.onChange();
  }

  /** Has the app list its folders again in the next frame. */
  invalidateListings(): void {
    this.#areListingsStale = true;
  }

  /** Plays one frame. */
  step(): void {
    if (this.#areListingsStale) this.#player.refresh_listings();
    this.#areListingsStale = false;
    const hasPlayed = this.#player.step(...this.#controls.next());
    if (!hasPlayed && this.mode === "replaying") {
      this.mode = "ended";
      this.onChange();
    }
    this.#followApp();
    this.recording?.countFrame();
    if (this.hasInput && this.recording?.isDue) this.#keepRecording();
  }

  /** Has the app save its work, in frames that stay on the tape. Returns whether storage took it all. */
  saveWork(): boolean {
    if (this.isTape || this.mode === "loading") return true;
    const failuresBefore = this.#player.failedWrites();
    this.#controls.releaseAll();
    this.#settle();
    this.#player.closing();
    this.#settle();
    if (this.hasInput) this.#keepRecording();
    return this.#player.failedWrites() === failuresBefore;
  }

  #begin(mode: Mode, settings: string[], fragment = ""): void {
    this.mode = mode;
    this.app = this.#player.ask("running");
    this.settings = settings;
    this.fragment = fragment;
    this.hasInput = false;
    this.recording = mode === "recording" ? new Recording() : undefined;
    this.onChange();
  }

  #followApp(): void {
    const app = this.#player.ask("running");
    if (app === this.app) return;
    this.app = app;
    this.settings = [];
    this.fragment = "";
    this.onChange();
  }

  #mayLeave(): boolean {
    return this.saveWork() || confirm("This browser could not store your latest work. Leave it unsaved?");
  }

  /** Plays frames until no stroke or file operation is under way. */
  #settle(): void {
    for (let frame = 0; frame < MAX_SETTLING_FRAMES; frame++) {
      this.step();
      if (!this.#player.awaits_replies() && !this.#controls.stylus.hasPending) return;
    }
  }

  #keepRecording(): void {
    this.recording?.keep(this.#player.ask("app"), this.#player.ask("tape"));
  }
}

// What passes between the fixture, which runs in Node, and the player that it puts in the page.
import type { WindowState } from "../tape/format.js";
import type { Tape } from "./tape-file.js";

export interface Script {
  readonly tape: Tape;
  /** Without them, only layout and commands are compared. */
  readonly hashes?: readonly string[];
  /** Whether to play on after a mismatch, to make a new golden. */
  readonly playsOn: boolean;
}

/** The first way in which a replay differed from its recording. */
export interface Mismatch {
  readonly kind: "layout" | "command" | "physics";
  /** The first tick that it affects, counted from 1. It is 0 for what existed before the recording began. */
  readonly tick: number;
  /** A selector, if an element is involved. */
  readonly element?: string;
  readonly recorded: string;
  readonly replayed: string;
}

export interface Status {
  readonly tick: number;
  readonly mismatch?: Mismatch;
  /** The player waits for the fixture to change the window to this. */
  readonly window?: WindowState;
  /** What may explain a mismatch. */
  readonly hints: string[];
}

/** The player's global key. */
export const PLAYER = "wobble.player";
/** The name of the fixture's function in the page, which lets through the scripts that it holds. */
export const LOAD_SCRIPTS = "__wobbleLoadScripts";
/** How long to wait for the network, in real ms. */
export const PATIENCE = 5000;

// What a page adds to a recording: the JSON of its `input` statements. docs/recordings.md has the rest of the format.

/** The version of the recording format, which a file of hashes repeats. */
export const FORMAT_VERSION = 1;
/** The version of the values in this file. */
export const INPUT_VERSION = 1;
/** The statement that holds them. */
export const INPUT = "input ";

/** Something that made the page's code run. The engine's calls that follow it are its effects. */
interface CauseBase {
  /** When, in ms on the page's clock. */
  t: number;
  /** The seed of `Math.random`, if the code called that. */
  seed?: number;
  /** What `performance.now` returned to the code. A negative number repeats the last time that often. */
  now?: number[];
  /** A new `Start.epoch`, if the code read the date and the two clocks had drifted apart. */
  epoch?: number;
}

/** What a replay must set up from outside the page. */
export interface WindowState {
  width: number;
  height: number;
  reducedMotion: boolean;
  dark: boolean;
}

export type ScrollPosition = readonly [target: string, x: number, y: number];

/** The page as the recording found it. */
export interface PageState extends WindowState {
  /** Its path and query. */
  url: string;
  scrolls: ScrollPosition[];
  focus?: string;
  /** Whether its fonts or images were still to come. */
  isLoading: boolean;
  /** The width of the window's scrollbar, in px. */
  scrollbar: number;
  /** These two explain a mismatch, and a replay does not set them. */
  browser: string;
  pixelRatio: number;
}

/** The call of `record()`. */
export interface Start extends CauseBase {
  type: "start";
  version: number;
  /** The date at which the page's clock was 0. */
  epoch: number;
  /** The engines that had started, in the order of their snapshots. */
  engines: string[];
  /** Whether any of their views had been measured. */
  hasLayout: boolean;
  /** It is absent if there was no DOM. */
  page?: PageState;
}

/** One callback of `requestAnimationFrame`: an engine's, or else the page's own. */
export interface Frame extends CauseBase {
  type: "frame";
  engine?: string;
}

export interface Timer extends CauseBase {
  type: "timer";
  delay: number;
}

/** Code that is known only by its effects, such as an observer's or a response's. `by` is its kind, if known. */
export interface Task extends CauseBase {
  type: "task";
  by?: string;
}

export interface WindowChange extends CauseBase, WindowState {
  type: "window";
}

/** `isSilent` means that the page could read the position before its event came. */
export interface Scroll extends CauseBase {
  type: "scroll";
  to: ScrollPosition;
  isSilent?: boolean;
}

export interface TouchPoint {
  identifier: number;
  target: string;
  clientX: number;
  clientY: number;
}

/** A DOM event. It lists only the fields that differ from the earlier events' latest. */
export interface UserEvent extends CauseBase {
  type: "event";
  name: string;
  [field: string]: unknown;
}

export type Cause = Start | Frame | Timer | Task | WindowChange | Scroll | UserEvent;

/** A view's translation and rotation. */
export type Pose = [x: number, y: number, angle: number];

/** An engine's views were measured here. If it is not named, it is whichever comes first. */
export interface Measure {
  type: "measure";
  engine?: string;
  /** How far each CSS transition and animation had got, in ms. */
  animations?: number[];
}

/** What helps a replay and runs no code. */
export type Note =
  | Measure
  /** The views that have moved since the last such note, so that other physics can be traced to an element. */
  | { type: "poses"; tick: number; poses: Record<string, Pose> }
  /** Somebody typed here, and it was left out. */
  | { type: "typing" }
  | { type: "end"; t: number };

/** A statement of the op script, or the value of an `input` statement. */
export type Line = string | Cause | Note;

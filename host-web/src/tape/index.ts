// `wobble-physics/tape`: records a page, for `wobble replay` and for `wobble-physics/playwright`.
import * as check from "../check.js";
import { pageState } from "./page-state.js";
import { type Recorded, Recorder, type Recording, REPLAY } from "./recorder.js";
import { rounded, trackEpoch } from "./time.js";
import { watchUserInput } from "./user-input.js";

export type { Recorded, Recording };

export interface RecordOptions {
  /** Whether to record what people type in fields. Passwords are left out even then. The default is false. */
  text?: boolean;
}

let isRecording = false;

/**
 * Starts to record every world of every engine on the page, and the user's input. Call it before or after worlds
 * exist.
 *
 * ```js
 * const recording = record();
 * // Later:
 * const { tape, hashes } = recording.stop();
 * ```
 */
export function record(options: RecordOptions = {}): Recording {
  const { text = false } = check.options(options, "record", { text: 0 });
  if (typeof text !== "boolean") check.refuse("record.text", "true or false", text);
  const joinReplay = (globalThis as { [REPLAY]?: () => Recording })[REPLAY];
  if (joinReplay) return joinReplay();
  if (isRecording) check.fail("a recording is running already; stop it first");

  const now = performance.now.bind(performance);
  const { random } = Math;
  const sources = {
    epoch: trackEpoch(Date.now, now),
    time: () => rounded(now()),
    seed: () => Math.floor(random() * 2 ** 32),
  };
  // A DOM that has no layout, such as a unit test's, has no input worth keeping either.
  const page = "matchMedia" in globalThis && "requestAnimationFrame" in globalThis ? pageState() : undefined;
  const recorder = new Recorder(sources, page);
  const stopInput = page && watchUserInput(recorder.log, text);
  isRecording = true;
  let files: Recorded | undefined;
  return {
    stop() {
      if (files) return files;
      stopInput?.();
      recorder.stop();
      isRecording = false;
      return (files = recorder.files());
    },
  };
}

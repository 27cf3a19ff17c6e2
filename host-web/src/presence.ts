// Showing and hiding a body.
import { Command, EventKind } from "../generated/wire.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import { springArguments } from "./springs.js";
import { fade } from "./styles.js";
import type { Transition } from "./types.js";

/** Too faint to see, but not hidden, so that an element can take the focus as soon as it is shown. */
const FAINT = 0.001;

/** Ends the promise of the transition that a body is in. */
const pending = new WeakMap<Body, (isFinished: boolean) => void>();

export function startTransition(body: Body, method: "show" | "hide", options: Transition): Promise<boolean> {
  check.options(options, method, { scale: 0, opacity: 0, spring: 0 });
  const scale = check.within(options.scale ?? 0, `${method}.scale`, 0);
  const opacity = check.within(options.opacity ?? 0, `${method}.opacity`, 0, 1);
  const spring = springArguments(options.spring ?? "snappy", `${method}.spring`);
  if (body.destroyed) return Promise.resolve(false);
  const isShowing = method === "show";
  if (isShowing && !pending.has(body)) {
    // A frame can come before the first tick of the transition.
    for (const record of body.viewRecords) {
      record.jumped = true;
      fade(record, FAINT);
    }
  }
  pending.get(body)?.(false);
  const hidden = body.world.isMotionReduced ? [1, scale ? opacity : 0] : [scale, opacity];
  body.command(isShowing ? Command.Show : Command.Hide, method, ...hidden, ...spring);
  return new Promise((resolve) => {
    const end = (isFinished: boolean): void => {
      for (const stop of stops) stop();
      pending.delete(body);
      resolve(isFinished);
    };
    const stops = [
      body.on(isShowing ? EventKind.Shown : EventKind.Hidden, () => end(true)),
      body.on("destroy", () => end(false)),
      body.on("restore", () => end(false)),
    ];
    pending.set(body, end);
  });
}

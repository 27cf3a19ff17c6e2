// The ways to describe a spring, and the stiffness and damping that each stands for.
import * as check from "./check.js";
import type { Spring, SpringName, TimedSpring } from "./types.js";

/** The core's named springs. */
const NAMED: Record<SpringName, TimedSpring> = {
  smooth: { duration: 0.5, bounce: 0 },
  snappy: { duration: 0.3, bounce: 0.15 },
  bouncy: { duration: 0.45, bounce: 0.45 },
  wobbly: { duration: 0.4, bounce: 0.75 },
};

/** Rounds each step to 32 bits, so that the numbers are those of the core's `Spring::with_bounce`. */
function withBounce(duration: number, bounce: number): Spring {
  const round = Math.fround;
  const frequency = duration && round(round(2 * Math.PI) / round(Math.max(duration, 0.001)));
  const ratio = round(bounce < 0 ? 1 / round(1 + round(Math.max(bounce, -0.99))) : 1 - round(bounce));
  return { stiffness: round(frequency * frequency), damping: round(2 * ratio * frequency) };
}

/** A spring's options with a stiffness and a damping in place of a name, or of a duration and a bounce. */
export function withStiffness(value: unknown, path: string): object {
  const given: unknown = typeof value === "string" ? check.word(NAMED, value, path) : value;
  if (typeof given !== "object" || !given) check.refuse(path, "an object or the name of a spring", value);
  const { duration, bounce, ...others } = given as Partial<Spring & TimedSpring>;
  if (duration === undefined && bounce === undefined) return others;
  if ((others.stiffness ?? others.damping) !== undefined) {
    check.fail(`${path} takes a stiffness and a damping, or a duration and a bounce, but not both`, TypeError);
  }
  const seconds = check.within(duration ?? NAMED.smooth.duration, `${path}.duration, in seconds,`, 0, 60);
  return { ...others, ...withBounce(seconds, check.within(bounce ?? 0, `${path}.bounce`, -1, 1)) };
}

/** A spring as the arguments of a command. */
export function springArguments(value: unknown, path: string): [stiffness: number, damping: number] {
  const known = { stiffness: 0, damping: 0, duration: 0, bounce: 0 };
  const { stiffness, damping = 0 } = check.options(withStiffness(value, path), path, known);
  return [check.number(stiffness, `${path}.stiffness`), check.number(damping, `${path}.damping`)];
}

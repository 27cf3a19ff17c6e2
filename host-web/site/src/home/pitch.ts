// The heading beside the example does what the example says.
import { createWorld } from "wobble-physics";
import { letters } from "wobble-physics/text";
import { find } from "../dom.ts";
import { isCalm } from "./calm.ts";

export function wobbleThePitch(): void {
  const heading = find(".pitch h2");
  const world = createWorld({ root: heading });
  const spring = { stiffness: 220, damping: 10 };
  const anchor = { to: "layout", spring, spin: spring } as const;

  for (const letter of letters(heading)) {
    const body = world.body({ views: [letter], anchor, jelly: { squash: spring } });
    letter.onpointerenter = () => isCalm() || body.hop(260, 6, 120);
    // A finger that comes this way is scrolling.
    if (matchMedia("(hover: hover)").matches) body.draggable();
  }
}

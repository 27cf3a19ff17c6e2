import { hasPhysics } from "wobble-physics";
import { find } from "../dom.ts";

/** The style sheet's animation that hides the words for a moment, in case the opening can start. */
const holdBack = (): Animation | undefined => find(".billing").getAnimations()[0];

if (hasPhysics()) {
  const hold = holdBack();
  // The engine came in time, so the rest of the scene is worth another moment.
  if (hold) hold.currentTime = 0;
  // Bodies are made to the sizes of the real fonts, if those can be had.
  const fonts = Promise.allSettled([...document.fonts].map((font) => font.load()));
  void Promise.all([import("./scene.ts"), fonts]).then(([scene]) => scene.start(!holdBack()));
} else {
  // Without its physics the page stays as it is without a script.
  holdBack()?.finish();
}

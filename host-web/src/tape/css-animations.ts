/** The page's CSS transitions and animations, in the order in which the browser composes them. */
export const cssAnimations = (): Animation[] =>
  globalThis.document?.getAnimations?.().filter((each) => "transitionProperty" in each || "animationName" in each) ??
  [];

import { hasPhysics } from "wobble-physics";

// Without its physics the page stays as it is without a script.
if (hasPhysics()) {
  // The letters' bodies are made to the size of the real font, if that can be had.
  const font = document.fonts.load('1em "Titan One"').catch(() => undefined);
  void Promise.all([import("./scene.ts"), font]).then(([scene]) => scene.start());
}

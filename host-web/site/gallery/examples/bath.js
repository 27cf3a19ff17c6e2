import { createWorld } from "wobble-physics/soft";

const bath = document.getElementById("bath");
const world = createWorld({ root: bath, bounds: bath, reducedMotion: "user" });
const skins = bath.querySelectorAll("path");

bath.querySelectorAll("li").forEach((face, nth) => {
  const material = { density: 0.5, softness: 0.07 };
  const jelly = world.softBody({ views: [face], shape: "view", ...material });
  jelly.drawTo(skins[nth]);
  jelly.draggable();
});

world.water.fill({ node: "pool" });
world.water.drawTo("water");

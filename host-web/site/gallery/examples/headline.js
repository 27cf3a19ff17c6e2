import { createWorld } from "wobble-physics";
import { letters } from "wobble-physics/text";

const headline = document.getElementById("headline");
const width = document.querySelector("input");
const world = createWorld({ reducedMotion: "user" });

for (const letter of letters(headline)) {
  const body = world.body({
    views: [letter],
    shape: "view",
    anchor: { to: "layout", spring: "bouncy", spin: "wobbly" },
    jelly: { squash: "wobbly" },
  });
  body.draggable();
}

width.oninput = () => (headline.style.width = `${width.value}%`);

import { createWorld } from "wobble-physics";

const slides = [...document.getElementById("track").querySelectorAll("li")];
const counter = document.getElementById("slide-number");
const world = createWorld({ reducedMotion: "user" });

world.body({ views: ["track"] }).draggable({
  axis: "x",
  // This is asked again whenever the layout changes.
  snap: () => slides.map((it) => slides[0].offsetLeft - it.offsetLeft),
  onSnap: (index) => (counter.textContent = `${index + 1}`),
});

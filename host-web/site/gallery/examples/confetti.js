import { createWorld } from "wobble-physics";

const party = document.getElementById("party");
const piece = () => party.appendChild(document.createElement("i"));
const world = createWorld({ root: party, reducedMotion: "user" });
const confetti = world.emitter({
  views: Array.from({ length: 60 }, piece),
  life: [1.2, 2],
  speed: [450, 1150],
  spin: [200, 700],
  gravity: [0, 700],
  drag: 2.4,
});

party.querySelector("button").onclick = () => {
  confetti.burst(party.clientWidth / 2, 320, 60, { spread: 70 });
};

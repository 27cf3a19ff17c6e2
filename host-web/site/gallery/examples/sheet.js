import { createWorld } from "wobble-physics";

const world = createWorld({ reducedMotion: "user" });
const sheet = world.body({ views: ["sheet"] });

// The stops are offsets from where CSS puts the sheet.
sheet.draggable({ axis: "y", snap: [0, -140, -280] });

document.getElementById("open-sheet").onclick = () => {
  sheet.glideTo(0, -280);
};

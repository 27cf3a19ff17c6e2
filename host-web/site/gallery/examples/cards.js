import { createWorld } from "wobble-physics";

const world = createWorld({ reducedMotion: "user" });
const deal = document.getElementById("deal");

for (const card of document.querySelectorAll("#deck li")) {
  const body = world.body({
    views: [card],
    anchor: { to: "layout", spin: "snappy" },
  });
  body.draggable({
    axis: "x",
    snap: [-240, 0, 240],
    onDrag: () => body.setRestAngle(body.offset[0] / 12),
    onRelease: () => body.setRestAngle(0),
    onSnap: (_, [x]) => void (x ? body.hide() : body.show()),
  });
  deal.addEventListener("click", () => body.glideTo(0, 0));
}

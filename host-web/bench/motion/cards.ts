import { animate, drag } from "motion";

for (const card of document.querySelectorAll("#deck li")) {
  drag(card, {
    axis: "x",
    momentum: false,
    onMove: (_, { offset }) => void animate(card, { rotate: offset.x / 12 }),
    onEnd(_, { offset, velocity }) {
      const end = offset.x + velocity.x / 4;
      const gone = { x: Math.sign(end) * 240, scale: 0, opacity: 0 };
      animate(card, Math.abs(end) > 120 ? gone : { x: 0, rotate: 0 });
    },
  });
}

document.getElementById("deal")!.onclick = () => {
  animate("#deck li", { x: 0, rotate: 0, scale: 1, opacity: 1 });
};

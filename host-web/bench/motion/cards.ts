import { animate, drag, mapValue, motionValue, styleEffect } from "motion";

const deal = document.getElementById("deal")!;
const modifyTarget = (x: number) =>
  Math.abs(x) > 120 ? Math.sign(x) * 240 : 0;
const transition = { power: 0.25, timeConstant: 150, modifyTarget };

for (const card of document.querySelectorAll("#deck li")) {
  const x = motionValue(0);
  const rotate = mapValue(x, [-240, 240], [-20, 20]);
  const shown = mapValue(x, [-240, -160, 160, 240], [0, 1, 1, 0]);
  styleEffect(card, { x, rotate, scale: shown, opacity: shown });
  drag(card, { axis: "x", x, transition });
  deal.addEventListener("click", () => void animate(x, 0));
}

import { clamp, drag } from "motion";

const PITCH = 230;
const counter = document.getElementById("slide-number")!;

function modifyTarget(x: number) {
  const index = clamp(0, 4, Math.round(-x / PITCH));
  counter.textContent = `${index + 1}`;
  return -index * PITCH;
}

drag("#track", {
  axis: "x",
  constraints: { left: -4 * PITCH, right: 0 },
  transition: { power: 0.25, timeConstant: 150, modifyTarget },
});

import { animate, drag } from "motion";

drag("#sheet", {
  axis: "y",
  constraints: { top: -280, bottom: 0 },
  transition: {
    power: 0.25,
    timeConstant: 150,
    modifyTarget: (y) => Math.round(y / 140) * 140,
  },
});

document.getElementById("open-sheet")!.onclick = () => {
  animate("#sheet", { y: -280 }, { type: "spring", bounce: 0 });
};

import { reorderable } from "wobble-physics/reorder";

const first = document.getElementById("first-chore");

reorderable("chores", {
  spring: "bouncy",
  onReorder() {
    first.textContent = document.querySelector("#chores li").textContent;
  },
});

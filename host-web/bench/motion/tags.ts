import { animate, drag, inView, stagger } from "motion";

const box = document.getElementById("tags")!;

// With no collisions, the layout has to make the pile.
box.style.alignContent = "end";
drag("#tags li", { constraints: box });

inView(box, () => {
  const spring = { type: "spring", bounce: 0.4, delay: stagger(0.04) } as const;
  animate("#tags li", { y: [-220, 0] }, spring);
});

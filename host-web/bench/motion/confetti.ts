import { animate } from "motion/mini";

const party = document.getElementById("party")!;
const between = (min: number, max: number) => min + Math.random() * (max - min);

party.querySelector("button")!.onclick = () => {
  for (let count = 0; count < 60; count++) {
    const piece = party.appendChild(document.createElement("i"));
    const [x, top] = [party.clientWidth / 2, between(40, 260)];
    const duration = between(1.2, 2);
    const transform = [320, top, top + 240].map(
      (y, turn) => `translateY(${y}px) rotate(${turn}turn)`,
    );
    animate(piece, { transform }, { duration, ease: ["easeOut", "easeIn"] });
    void animate(
      piece,
      {
        translate: [`${x}px`, `${x + between(-200, 200)}px`],
        opacity: [1, 1, 0],
      },
      { duration },
    ).then(() => piece.remove());
  }
};

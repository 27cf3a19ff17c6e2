import { animateLayout, drag } from "motion";

const headline = document.getElementById("headline")!;
const width = document.querySelector("input")!;

headline.ariaLabel = headline.innerText;
for (const word of headline.querySelectorAll("em")) {
  word.style.whiteSpace = "nowrap";
  word.innerHTML = word.innerText.replace(
    /./g,
    '<span data-layout style="display:inline-block">$&</span>',
  );
}
drag("#headline span", { snapToOrigin: true });

width.oninput = () => {
  animateLayout(() => (headline.style.width = `${width.value}%`));
};

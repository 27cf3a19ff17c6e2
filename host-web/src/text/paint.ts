// What an ancestor paints on its text, and would not on a letter that moves.

function closest(from: HTMLElement | null, test: (style: CSSStyleDeclaration) => boolean): HTMLElement | null {
  while (from && !test(getComputedStyle(from))) from = from.parentElement;
  return from;
}

/** The `text-decoration` for text in `parent`. It is inherited where it can be, to follow `:hover`. */
export function decorationOf(parent: HTMLElement): string {
  const source = closest(
    parent,
    ({ textDecorationLine, display }) => textDecorationLine !== "none" || display !== "inline",
  );
  return source && source !== parent ? getComputedStyle(source).textDecoration : "inherit";
}

/** Gives each letter of one text in `root` its own part of any background that is clipped to it. */
export function paintGradient(root: Element, letters: HTMLElement[]): void {
  const painter = closest(letters[0] ?? null, ({ backgroundClip }) => backgroundClip.includes("text"));
  if (!painter) return;
  const block = closest(painter, ({ display }) => display !== "inline") ?? painter;
  // An inline painter would draw all its letters again, in a heap at its corner.
  if (painter !== block && root.contains(painter)) painter.style.backgroundSize = "0 0";
  const sizes = new ResizeObserver(() => paint(painter, letters));
  for (const box of [block, ...letters]) sizes.observe(box);
}

function paint(painter: HTMLElement, letters: HTMLElement[]): void {
  const { backgroundImage, backgroundColor } = getComputedStyle(painter);
  const backgroundSize = `${painter.offsetWidth}px ${painter.offsetHeight}px`;
  const [left, top] = cornerOf(painter);
  letters.map(cornerOf).forEach(([x, y], index) => {
    const backgroundPosition = `${left - x}px ${top - y}px`;
    const background = { backgroundImage, backgroundColor, backgroundSize, backgroundPosition, backgroundClip: "text" };
    Object.assign(letters[index]!.style, background);
  });
}

/** Where layout put a box, whatever its transform. */
function cornerOf({ offsetParent, offsetLeft, offsetTop }: HTMLElement): [number, number] {
  const [x, y] = offsetParent instanceof HTMLElement ? cornerOf(offsetParent) : [0, 0];
  return [x + offsetLeft, y + offsetTop];
}

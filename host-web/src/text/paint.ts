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

/** What gives each painter its own background size back. */
const HIDDEN_BACKGROUNDS = new WeakMap<HTMLElement, () => void>();

/**
 * Gives each letter of one text in `root` its own part of any background that is clipped to it.
 * Returns what undoes that.
 */
export function paintGradient(root: Element, letters: HTMLElement[]): (() => void) | undefined {
  const painter = closest(letters[0] ?? null, ({ backgroundClip }) => backgroundClip.includes("text"));
  if (!painter) return undefined;
  const block = closest(painter, ({ display }) => display !== "inline") ?? painter;
  // An inline painter would draw all its letters again, in a heap at its corner.
  if (painter !== block && root.contains(painter)) hideBackground(painter);
  const sizes = new ResizeObserver(() => paint(painter, letters));
  for (const box of [block, ...letters]) sizes.observe(box);
  return () => {
    sizes.disconnect();
    // Plain text has no colour without it.
    HIDDEN_BACKGROUNDS.get(painter)?.();
  };
}

function hideBackground(painter: HTMLElement): void {
  if (HIDDEN_BACKGROUNDS.has(painter)) return;
  const { style } = painter;
  const attribute = painter.getAttribute("style");
  const size = style.backgroundSize;
  style.backgroundSize = "0 0";
  const written = painter.getAttribute("style");
  HIDDEN_BACKGROUNDS.set(painter, () => {
    HIDDEN_BACKGROUNDS.delete(painter);
    if (painter.getAttribute("style") !== written) style.backgroundSize = size;
    else if (attribute === null) painter.removeAttribute("style");
    else painter.setAttribute("style", attribute);
  });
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

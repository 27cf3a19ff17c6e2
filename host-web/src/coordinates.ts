// From the window's coordinates to a surface's. Inside a scaled or rotated container, lengths and directions are
// the container's own, as they are for CSS.

/** For each element, the matrix that undoes its own and its ancestors' scale and rotation, if they have any. */
export type Corrections = Map<Element, DOMMatrix | undefined>;

export const parentOf = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;

/** The numbers of a CSS value. Zero, or a word such as `none`, counts as `fallback`. */
export const numbersOf = (text: string | undefined, fallback: number): number[] =>
  (text ?? "").split(" ").map((word) => parseFloat(word) || fallback);

/** What an element's `rotate` and `scale` do. They apply outside its `transform`. */
export const outerTransform = ({ rotate, scale }: CSSStyleDeclaration): DOMMatrix =>
  new DOMMatrix().rotate(numbersOf(rotate, 0)[0]).scale(...numbersOf(scale, 1));

/** Each container is put straight about its centre, so that its translation still counts. */
export function correctionOf(element: Element | undefined, known: Corrections = new Map()): DOMMatrix | undefined {
  if (!element || known.has(element)) return element && known.get(element);
  let correction = correctionOf(parentOf(element), known);
  const style = getComputedStyle(element);
  if ([style.transform, style.rotate, style.scale].some((value) => value && value !== "none")) {
    const { a, b, c, d } = outerTransform(style).multiply(new DOMMatrix(style.transform));
    const inverse = new DOMMatrix([a, b, c, d, 0, 0]).inverse();
    if (inverse.is2D && !inverse.isIdentity) {
      const [x, y] = centreOf(element.getBoundingClientRect(), correction);
      correction = new DOMMatrix().translate(x, y).multiply(inverse).translate(-x, -y).multiply(correction);
    }
  }
  known.set(element, correction);
  return correction;
}

function corrected(x: number, y: number, correction?: DOMMatrix): [number, number] {
  const point = correction?.transformPoint({ x, y }) ?? { x, y };
  return [point.x, point.y];
}

const centreOf = ({ x, y, width, height }: DOMRect, correction?: DOMMatrix): [number, number] =>
  corrected(x + width / 2, y + height / 2, correction);

/** An element's box in the window. */
export function boxOf(element: Element, correction?: DOMMatrix): Pick<DOMRect, "x" | "y" | "width" | "height"> {
  const box = element.getBoundingClientRect();
  if (!correction) return box;
  const [x, y] = centreOf(box, correction);
  // The box round a rotated element is larger than the element.
  const [width, height] =
    (correction.b || correction.c) && element instanceof HTMLElement
      ? [element.offsetWidth, element.offsetHeight]
      : [Math.abs(box.width * correction.a), Math.abs(box.height * correction.d)];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Where the top left corner of an element's content, or else of the page, is in the window. */
export function corner(root?: Element, known?: Corrections): [number, number] {
  if (!root) return [-scrollX, -scrollY];
  const { x, y } = boxOf(root, correctionOf(root, known));
  // The page's own scrolling has already moved the box of the element that reports it.
  const { scrollLeft = 0, scrollTop = 0 } = root === document.scrollingElement ? {} : root;
  return [x + root.clientLeft - scrollLeft, y + root.clientTop - scrollTop];
}

/** A pointer's place on the surface of `root`, for the views inside `container`. */
export function fromClient(
  { clientX, clientY }: { clientX: number; clientY: number },
  root?: Element,
  container = root,
): [x: number, y: number] {
  const known: Corrections = new Map();
  const [x, y] = corrected(clientX, clientY, correctionOf(container, known));
  const [left, top] = corner(root, known);
  return [x - left, y - top];
}

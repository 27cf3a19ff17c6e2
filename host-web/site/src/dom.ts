/** The element that the page is known to have. */
export function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Adds a new element at the end of `parent`. */
export function add(parent: Element, className: string, tag = "i"): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

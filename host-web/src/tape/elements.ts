// Elements as text, and back. An address has ids, tags and positions, and nothing that a user wrote.

/** Joins a shadow root's host to an address inside it. */
const SHADOW = " >>> ";
/** Generated ids, such as React's, differ between runs. They have punctuation or digits. */
const STABLE_ID = /^[a-z][a-z_-]*\d{0,2}$/i;

/** Marks a part of a page whose input is left out, such as the button that stops the recording. */
export const NO_RECORD = "data-no-record";

export function addressOf(target: EventTarget | null | undefined): string {
  if (!(target instanceof Element)) return target === document ? "document" : "window";
  const root = target.getRootNode();
  const prefix = root instanceof ShadowRoot ? addressOf(root.host) + SHADOW : "";
  const steps: string[] = [];
  for (let element: Element | null = target; element; element = element.parentElement) {
    // A form's controls can shadow its properties, but not its attributes.
    const id: string = element.getAttribute("id") ?? "";
    if (STABLE_ID.test(id) && (root as Partial<Document>).getElementById?.(id) === element) {
      steps.push(`#${id}`);
      break;
    }
    if (element === document.body || element === document.documentElement) {
      steps.push(element.localName);
      break;
    }
    let position = 1;
    for (let other = element.previousElementSibling; other; other = other.previousElementSibling) {
      if (other.localName === element.localName) position++;
    }
    const host = !element.parentElement && prefix ? ":host > " : "";
    // The first of its type needs no position, because a selector finds the first match.
    steps.push(host + CSS.escape(element.localName) + (position > 1 ? `:nth-of-type(${position})` : ""));
  }
  return prefix + steps.reverse().join(" > ");
}

export function findTarget(address: string): EventTarget | undefined {
  if (address === "window") return window;
  if (address === "document") return document;
  let found: Element | null | undefined;
  let root: ParentNode | null | undefined = document;
  for (const selector of address.split(SHADOW)) {
    found = root?.querySelector(selector);
    root = found?.shadowRoot;
  }
  return found ?? undefined;
}

/** The element that scrolls for the target of a scroll event. */
export const scrollerOf = (target: EventTarget): Element =>
  target instanceof Element ? target : (document.scrollingElement ?? document.documentElement);

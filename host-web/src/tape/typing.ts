// Decides which keys and values are text that somebody typed.
import { patch, type Undo } from "../inspector/index.js";

/** Controls that hold a choice and no text. */
const CHOICES = /^(range|color|checkbox|radio|button|submit|reset|image)$/;
/** These two match a name's words, joined by hyphens. A short one must be a whole word, or `shipping` would be a PIN. */
const SECRET_PARTS = /pass-?(word|wd|code|phrase)|pwd|card-?(num|no\b|code)|credit-?card|cv[cv]|\bone-?time/;
const SECRET_WORDS = /\b(pass|pw|pin|t?otp|mfa|2-fa|csc|(pin|otp|security|verification|auth|sms)-?code)\b|\bcc(-|num)/;
/** These keys move between fields, and those within one. Neither kind tells what is in it. */
const LEAVING_KEYS = /^(Tab|Enter|Escape)$/;
const MOVING_KEYS = /^(Arrow|Page|Home$|End$)/;

function isControl(element: Element): boolean {
  const { isContentEditable, editContext } = element as HTMLElement & { editContext?: unknown };
  return isContentEditable || !!editContext || element.matches("input,textarea,select");
}

function takesText(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !CHOICES.test(element.type);
  return isControl(element) || element.matches("[role~=textbox],[role~=searchbox],[role~=combobox]");
}

function hasSecretName(element: Element): boolean {
  return ["autocomplete", "name", "id"].some((attribute) => {
    const words = element.getAttribute(attribute)?.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
    const name = words.join("-").toLowerCase();
    return SECRET_PARTS.test(name) || SECRET_WORDS.test(name);
  });
}

/** Whether an event seems to come from a field in its target's closed shadow root, which may be any field. */
function isFromClosedRoot(event: Event, target: Element): boolean {
  if (isControl(target)) return false;
  if (!(event instanceof KeyboardEvent)) return true;
  // A host does not show the focus of what is inside it, and only this call can tell that a field has the caret.
  if (target.matches(":focus:not(:focus-visible)") && document.queryCommandEnabled("insertText")) return true;
  const hasFocus = (target.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement === target;
  return hasFocus && (target as HTMLElement).tabIndex < 0 && !target.matches("body,dialog,[tabindex]");
}

export class TypingFilter {
  readonly #allowsText: boolean;
  /** A field stays secret when a "show password" button changes its type. */
  readonly #secrets = new WeakSet<Element>();
  /** The keys that went down in a field. One may come up after the focus has left. */
  readonly #hiddenKeys = new Set<string>();
  readonly #observer = new MutationObserver((records) => this.#noteChanges(records));
  readonly #stopPatch: Undo;

  constructor(allowsText: boolean) {
    this.#allowsText = allowsText;
    this.#watch(document);
    const watch = (root: ShadowRoot): void => this.#watch(root);
    this.#stopPatch = patch(
      Element.prototype,
      "attachShadow",
      (attach) =>
        function (this: Element, init) {
          const root = attach.call(this, init);
          watch(root);
          return root;
        },
    );
  }

  stop(): void {
    this.#observer.disconnect();
    this.#stopPatch();
  }

  /** Whether a key's event or a field's value must be left out. */
  hides(event: Event, target: Element): boolean {
    const isSecret = this.#isSecret(target) || isFromClosedRoot(event, target);
    const isHidden = isSecret || (!this.#allowsText && takesText(target));
    if (!(event instanceof KeyboardEvent)) return target instanceof HTMLSelectElement ? isSecret : isHidden;
    if (event.type === "keyup" && this.#hiddenKeys.delete(event.code)) return true;
    if (!isHidden || LEAVING_KEYS.test(event.key) || (!isSecret && MOVING_KEYS.test(event.key))) return false;
    if (event.type === "keydown") this.#hiddenKeys.add(event.code);
    return true;
  }

  /** An observer does not see into shadow roots, so each is watched by itself. */
  #watch(root: Document | ShadowRoot): void {
    this.#observer.observe(root, {
      subtree: true,
      childList: true,
      attributeFilter: ["type"],
      attributeOldValue: true,
    });
    for (const child of root.children) this.#watchRootsIn(child);
  }

  #watchRootsIn(element: Element): void {
    for (const { shadowRoot } of [element, ...element.querySelectorAll("*")]) if (shadowRoot) this.#watch(shadowRoot);
  }

  #noteChanges(records: MutationRecord[]): void {
    for (const { target, oldValue, addedNodes } of records) {
      if (oldValue?.toLowerCase() === "password") this.#secrets.add(target as Element);
      for (const node of addedNodes) if (node instanceof Element) this.#watchRootsIn(node);
    }
  }

  #isSecret(element: Element): boolean {
    const hasSecretType = element.matches("input[type=password],input[type=file]");
    if (hasSecretType || (takesText(element) && hasSecretName(element))) this.#secrets.add(element);
    return this.#secrets.has(element);
  }
}

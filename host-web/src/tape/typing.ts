// Decides which keys and values are text that somebody typed.

/** Controls that hold a choice and no text. */
const CHOICES = /^(range|color|checkbox|radio|button|submit|reset|image)$/;
const SECRET_AUTOCOMPLETE = /password|cc-|one-time-code/i;
/** These keys move between fields, and those within one. Neither kind tells what is in it. */
const LEAVING_KEYS = /^(Tab|Enter|Escape)$/;
const MOVING_KEYS = /^(Arrow|Page|Home$|End$)/;

function takesText(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !CHOICES.test(element.type);
  const { isContentEditable, editContext, tabIndex } = element as HTMLElement & { editContext?: unknown };
  // An element that has the focus and cannot take it has a closed shadow root, and that may hide any field.
  const hidesFocus = element === document.activeElement && element !== document.body && tabIndex < 0;
  return (
    isContentEditable ||
    !!editContext ||
    element.matches("textarea,select,[role~=textbox],[role~=searchbox],[role~=combobox]") ||
    (hidesFocus && !element.hasAttribute("tabindex") && element.localName !== "dialog")
  );
}

export class TypingFilter {
  readonly #allowsText: boolean;
  /** A field stays secret when a "show password" button changes its type. */
  readonly #secrets = new WeakSet<Element>();
  /** The keys that went down in a field. One may come up after the focus has left. */
  readonly #hiddenKeys = new Set<string>();
  readonly #types = new MutationObserver((records) => this.#noteTypes(records));

  constructor(allowsText: boolean) {
    this.#allowsText = allowsText;
    this.#types.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  }

  stop(): void {
    this.#types.disconnect();
  }

  /** Whether a key's event or a field's value must be left out. */
  hides(event: Event, target: Element): boolean {
    const isSecret = this.#isSecret(target);
    const isHidden = isSecret || (!this.#allowsText && takesText(target));
    if (!(event instanceof KeyboardEvent)) return isHidden && !(target instanceof HTMLSelectElement);
    if (event.type === "keyup" && this.#hiddenKeys.delete(event.code)) return true;
    if (!isHidden || LEAVING_KEYS.test(event.key) || (!isSecret && MOVING_KEYS.test(event.key))) return false;
    if (event.type === "keydown") this.#hiddenKeys.add(event.code);
    return true;
  }

  #noteTypes(records: MutationRecord[]): void {
    for (const { target, oldValue } of records) if (oldValue === "password") this.#secrets.add(target as Element);
  }

  #isSecret(element: Element): boolean {
    if (!(element instanceof HTMLInputElement)) {
      return takesText(element) && !element.matches("textarea,select,[role],:read-write,canvas");
    }
    const hints = `${element.getAttribute("autocomplete")} ${element.name} ${element.id}`;
    if (/^(password|file)$/.test(element.type) || (takesText(element) && SECRET_AUTOCOMPLETE.test(hints))) {
      this.#secrets.add(element);
    }
    return this.#secrets.has(element);
  }
}

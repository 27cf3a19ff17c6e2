// A scripted pointer gives no element `:hover` or `:active`, and those can change the layout. This rewrites the page's
// rules to match the elements by their positions, so that the DOM stays as it is.

const PSEUDO_CLASS = /(?<!\\):(hover|active)(?![\w-])/g;

/** Selectors for an element's ancestors and then for itself, as far as they are outside any shadow root. */
function selectorsOf(element: Element | undefined): string[] {
  if (!element?.isConnected) return [];
  const root = element.getRootNode();
  if (root instanceof ShadowRoot) return selectorsOf(root.host);
  const parent = element.parentElement;
  if (!parent) return [":root"];
  const outer = selectorsOf(parent);
  return [...outer, `${outer.at(-1)}>:nth-child(${[...parent.children].indexOf(element) + 1})`];
}

function* styleRules(parent: CSSStyleSheet | CSSRule): Generator<CSSStyleRule> {
  let rules: Iterable<CSSRule> = [];
  try {
    rules = ((parent as CSSImportRule).styleSheet ?? (parent as CSSStyleSheet)).cssRules ?? [];
  } catch {
    // A sheet from another origin cannot be read.
  }
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) yield rule;
    yield* styleRules(rule);
  }
}

export class PseudoClasses {
  hover: Element | undefined;
  active: Element | undefined;
  readonly #originals = new WeakMap<CSSStyleRule, string>();
  #applied = ",";

  /** Call it after either element has changed, or may have moved in the DOM. */
  update(): void {
    const selectors = { hover: selectorsOf(this.hover), active: selectorsOf(this.active) };
    const key = `${selectors.hover.at(-1) ?? ""},${selectors.active.at(-1) ?? ""}`;
    if (key === this.#applied) return;
    this.#applied = key;
    // `:where` adds nothing to the specificity, so a rule keeps its rank.
    const widen = (pseudoClass: string, name: "hover" | "active"): string =>
      `:is(${pseudoClass},:where(${selectors[name].join()}))`;
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      for (const rule of styleRules(sheet)) {
        const original = this.#originals.get(rule) ?? rule.selectorText;
        const rewritten = original.replace(PSEUDO_CLASS, widen);
        if (rewritten === original) continue;
        this.#originals.set(rule, original);
        rule.selectorText = rewritten;
      }
    }
  }
}

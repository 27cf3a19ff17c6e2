// The page's lines of news, which a screen reader announces.
import { find } from "../dom.ts";

type Kind = "live" | "tape" | "scene" | "trouble";

export class StatusLine {
  readonly #element: HTMLElement;

  constructor(selector: string) {
    this.#element = find(selector);
  }

  /** Replaces everything that the line says. */
  show(kind: Kind, words: string): void {
    this.clear();
    this.add(kind, words);
  }

  add(kind: Kind, words: string): void {
    const entry = Object.assign(document.createElement("span"), { textContent: words });
    entry.dataset.kind = kind;
    this.#element.append(entry);
  }

  clear(): void {
    this.#element.replaceChildren();
  }

  scrollIntoView(): void {
    this.#element.scrollIntoView({ block: "nearest" });
  }
}

export const runStatus = new StatusLine("#status");
export const linkStatus = new StatusLine("#link-status");
export const sceneStatus = new StatusLine("#scene-status");

// What a screen reader says about a list.
import { options } from "../check.js";

/** A position counts from 1. */
type Message = (label: string, position: number, count: number) => string;

export interface ReorderMessages {
  /** The description of each item. */
  instructions: string;
  lifted: Message;
  moved: Message;
  dropped: Message;
  cancelled: Message;
}

const ENGLISH: ReorderMessages = {
  instructions: "Press Space to pick up, the arrow keys to move, Space to drop, and Escape to cancel.",
  lifted: (label, position, count) => `Picked up ${label}, at position ${position} of ${count}.`,
  moved: (label, position, count) => `Moved ${label} to position ${position} of ${count}.`,
  dropped: (label, position, count) => `Dropped ${label} at position ${position} of ${count}.`,
  cancelled: (label, position, count) => `Cancelled. ${label} is back at position ${position} of ${count}.`,
};

const VISUALLY_HIDDEN = "position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

export class Announcer {
  /** The id of the instructions. */
  readonly id = `wobble-reorder-${Math.random().toString(36).slice(2)}`;
  readonly #messages: ReorderMessages;
  readonly #region = document.createElement("div");
  readonly #instructions = document.createElement("div");

  constructor(list: Element, messages: Partial<ReorderMessages> = {}) {
    this.#messages = { ...ENGLISH, ...(options(messages, "reorderable.messages", ENGLISH) as typeof messages) };
    Object.assign(this.#instructions, { id: this.id, hidden: true, textContent: this.#messages.instructions });
    this.#region.style.cssText = VISUALLY_HIDDEN;
    this.#region.setAttribute("aria-live", "assertive");
    this.#region.setAttribute("aria-atomic", "true");
    // What is outside a modal dialog is not read.
    (list.closest("dialog,[aria-modal]") ?? document.body).append(this.#instructions, this.#region);
  }

  say(message: Exclude<keyof ReorderMessages, "instructions">, item: Element, index: number, count: number): void {
    this.#region.textContent = this.#messages[message](labelOf(item), index + 1, count);
  }

  destroy(): void {
    this.#instructions.remove();
    this.#region.remove();
  }
}

/** An item's `aria-label`, or its text without that of its buttons and icons. */
function labelOf(item: Element): string {
  const textOf = (node: Node): string => {
    if (node instanceof Text) return node.data;
    if (node !== item && node instanceof Element && node.matches("button,[role=button],[aria-hidden=true]")) return "";
    return [...node.childNodes].map(textOf).join(node instanceof Element && node.children.length ? " " : "");
  };
  return (item.getAttribute("aria-label") ?? (textOf(item).trim() || item.textContent)).trim().replace(/\s+/g, " ");
}

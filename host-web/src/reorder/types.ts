import type { World } from "../index.js";
import type { Anchor } from "../types.js";
import type { ReorderMessages } from "./announcer.js";

export interface ReorderOptions {
  /** The way that the list runs. Default `"y"`. */
  axis?: "x" | "y";
  /** A CSS selector for the part of each item that it is dragged by. An item without that part cannot be picked up. */
  handle?: string;
  /** Moves the items. Default `"snappy"`. */
  spring?: Anchor["spring"];
  /** What a screen reader says. The defaults are in English. */
  messages?: Partial<ReorderMessages>;
  /** An item has been dropped in a new place. `items` are in their order before the move. */
  onReorder?: (from: number, to: number, items: readonly HTMLElement[]) => void;
  /** Leaves it to `onReorder` to move the elements, as a framework needs. If it does not, they glide back. */
  controlled?: boolean;
  /** A world whose `root` is the list. An item that is a body of it keeps that body. Default: a new one. */
  world?: World;
}

import * as check from "../check.js";
import { createWorld } from "../index.js";
import type { Node, Unsubscribe } from "../types.js";
import { List } from "./list.js";
import type { ReorderOptions } from "./types.js";

export type { ReorderMessages } from "./announcer.js";
export type { ReorderOptions };

const OPTIONS = { axis: 0, handle: 0, spring: 0, messages: 0, onReorder: 0, controlled: 0, world: 0 };

/**
 * Lets the user put the children of an element in another order, by mouse, touch or keyboard. Children
 * may come and go at any time. Returns what undoes it.
 *
 * ```js
 * reorderable(document.querySelector("ul"), { onReorder: (from, to) => console.log(from, to) });
 * ```
 */
export function reorderable(node: Node | null, options: ReorderOptions = {}): Unsubscribe {
  const root = check.element(node, "the argument of reorderable()");
  const { axis = "y", handle = "", onReorder } = check.options(options, "reorderable", OPTIONS);
  check.word({ x: 0, y: 0 }, axis, "reorderable.axis");
  if (typeof handle !== "string") check.refuse("reorderable.handle", "a CSS selector", handle);
  if (onReorder && typeof onReorder !== "function") check.refuse("reorderable.onReorder", "a function", onReorder);

  const world = options.world ?? createWorld({ root, reducedMotion: "user" });
  const list = new List(root, world, options);
  return () => {
    list.destroy();
    if (!options.world) world.destroy();
  };
}

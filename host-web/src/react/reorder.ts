import { createElement, type ElementType, forwardRef, type ReactNode } from "react";
import { fail, list } from "../check.js";
import { reorderable, type ReorderOptions } from "../reorder/index.js";
import { useAttachment } from "./attachment.js";
import { type PropsAs, split } from "./props.js";
import { requireElement, useElement } from "./refs.js";
import { useOwnWorld, useRedraw, WorldContext } from "./world.js";

type ListProps = Omit<ReorderOptions, "onReorder" | "controlled" | "world">;

export interface ReorderProps<Value> extends ListProps {
  /** One value for each child, in the same order. */
  values: readonly Value[];
  /** An item has been dropped in a new place. Render the children in the order of `values`. */
  onReorder: (values: Value[]) => void;
  children?: ReactNode;
}

const LIST_PROPS = ["axis", "handle", "messages", "spring"] as const;

/** A list whose children the user can put in another order, by mouse, touch or keyboard. */
export const Reorder = /* @__PURE__ */ forwardRef<unknown, ReorderProps<unknown> & { as?: ElementType }>(
  function Reorder({ as = "ul", values, onReorder, ...props }, forwarded) {
    list(values, "the values of <Reorder>", Infinity);
    const [own, rest] = split<ListProps>(props, LIST_PROPS);
    const element = useElement(forwarded, as);
    const world = useOwnWorld({ root: element });

    function move(from: number, to: number, items: readonly HTMLElement[]): void {
      if (items.length !== values.length) {
        fail(`<Reorder> has ${values.length} values and ${items.length} child elements; it needs one for each`);
      }
      const moved = [...values];
      moved.splice(to, 0, ...moved.splice(from, 1));
      onReorder(moved);
    }

    useAttachment(world, {
      options: { ...own, element, onReorder: move },
      start: (parent, { element: view, ...options }) =>
        reorderable(requireElement(view, "Reorder"), { ...options, world: parent, controlled: true }),
    });
    useRedraw(world);
    return createElement(WorldContext.Provider, { value: world }, createElement(as, { ...rest, ref: element }));
  },
) as <Value, Tag extends ElementType = "ul">(props: PropsAs<Tag, ReorderProps<Value>>) => ReactNode;

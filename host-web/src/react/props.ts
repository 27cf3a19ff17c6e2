// Props are new objects on every render. These helpers tell when their meaning has changed.
import type { ComponentPropsWithRef, ElementType, ReactNode } from "react";

/** What `useRef` returns for an element. */
export interface ElementRef {
  readonly current: Element | null | undefined;
}

/** The same options, where each of `Names` may also be a ref. */
export type WithRefs<Options, Names extends keyof Options> = Omit<Options, Names> & {
  [Name in Names]?: Options[Name] | ElementRef;
};

/** A component's own props, and those of the element or component that it renders `as`. */
export type PropsAs<Tag extends ElementType, Own> = Own & {
  /** The element to render, or a component that passes its `ref` on to one. */
  as?: Tag;
} & Omit<ComponentPropsWithRef<Tag>, keyof Own | "as">;

/** A component that renders a `Default`, unless it is given `as`. */
export type ComponentAs<Default extends ElementType, Own> = <Tag extends ElementType = Default>(
  props: PropsAs<Tag, Own>,
) => ReactNode;

type Plain = Record<string, unknown>;

const isPlain = (value: unknown): value is Plain =>
  typeof value === "object" && !!value && Object.getPrototypeOf(value) === Object.prototype;

const isRef = (value: unknown): value is ElementRef => isPlain(value) && "current" in value;

/** Whether a ref anywhere in `value` has no element. */
export function hasEmptyRef(value: unknown): boolean {
  if (isRef(value)) return !value.current;
  return (isPlain(value) || Array.isArray(value)) && Object.values(value).some(hasEmptyRef);
}

/**
 * Copies options, and leaves out what is `null` or `undefined`. Each ref becomes its element, and each
 * function becomes one that calls the function that `latest` has in its place at that time.
 */
export function snapshot(value: unknown, latest: () => unknown): unknown {
  const copy = (item: unknown, key: string | number): unknown =>
    snapshot(item, () => (latest() as Plain | undefined)?.[key]);
  if (typeof value === "function") {
    return (...args: unknown[]): unknown => {
      const current = latest();
      return Reflect.apply(typeof current === "function" ? current : value, undefined, args);
    };
  }
  if (isRef(value)) return value.current;
  if (Array.isArray(value)) return value.map(copy);
  if (!isPlain(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, copy(item, key)] as const);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined && item !== null));
}

/** Whether two snapshots mean the same. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b) || (typeof a === "function" && typeof b === "function")) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((it, at) => isSame(it, b[at]));
  return isPlain(a) && isPlain(b) && Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/** Splits props into those that `names` lists, and the rest. */
export function split<Own>(props: object, names: readonly (keyof Own)[]): [own: Own, rest: Plain] {
  const own: Plain = {};
  const rest: Plain = {};
  for (const [name, value] of Object.entries(props)) (names.includes(name as keyof Own) ? own : rest)[name] = value;
  return [own as Own, rest];
}

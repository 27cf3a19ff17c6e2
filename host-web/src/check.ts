// Validation of a caller's values. `path` names the value, such as `body.anchor.spring`.

function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (typeof value === "string") return `"${value}"`;
  return Object(value) === value ? "an object" : String(value);
}

export function fail(message: string, kind: ErrorConstructor = Error): never {
  throw new kind(`Wobble: ${message}`);
}

export function refuse(path: string, wanted: string, value: unknown): never {
  fail(`${path} must be ${wanted}, not ${show(value)}`, TypeError);
}

/** The engine's numbers are 32-bit, so 1e39 is not finite either. */
export const number = (value: unknown, path: string): number =>
  typeof value === "number" && isFinite(Math.fround(value)) ? value : refuse(path, "a finite number", value);

export function within(value: unknown, path: string, min: number, max = Infinity): number {
  const given = number(value, path);
  if (given >= min && given <= max) return given;
  fail(`${path} must be ${max < Infinity ? `from ${min} to ${max}` : `${min} or more`}, not ${given}`, RangeError);
}

export const pair = (value: unknown, path: string): [number, number] =>
  Array.isArray(value) && value.length === 2
    ? [number(value[0], `${path}[0]`), number(value[1], `${path}[1]`)]
    : refuse(path, "an array of two numbers", value);

export const word = <T>(words: Record<string, T>, value: unknown, path: string): T =>
  Object.hasOwn(words, value as string)
    ? words[value as string]!
    : refuse(path, Object.keys(words).map(show).join(" or "), value);

export function list(value: unknown, path: string, limit: number): unknown[] {
  if (!Array.isArray(value)) refuse(path, "an array", value);
  if (value.length > limit) fail(`${path} has ${value.length} items; the limit is ${limit}`, RangeError);
  return value;
}

/** An object whose every property is one of `known`'s. */
export function options(value: unknown, path: string, known: object): Record<string, unknown> {
  if (typeof value !== "object" || !value) refuse(path, "an object", value);
  for (const name in value) {
    if (!Object.hasOwn(known, name)) {
      fail(`${path} has no option "${name}"; it has ${Object.keys(known).join(", ")}`, TypeError);
    }
  }
  return value as Record<string, unknown>;
}

export function element(value: unknown, path: string): HTMLElement {
  const found = Object(value) === value ? value : globalThis.document?.getElementById(value as string);
  return (found as HTMLElement | null)?.style ? (found as HTMLElement) : refuse(path, "an element or its id", value);
}

export type Undo = () => void;

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Wraps a method. Patches can be undone in any order, and one that has been undone passes calls through. */
export function patch<Target, Name extends keyof Target>(
  target: Target,
  name: Name,
  wrap: (original: Target[Name]) => Target[Name],
): Undo {
  const original = target[name];
  let current = wrap(original);
  const layer = function (this: unknown, ...args: unknown[]): unknown {
    return (current as Method).apply(this, args);
  } as Target[Name];
  target[name] = layer;
  return () => {
    current = original;
    if (target[name] === layer) target[name] = original;
  };
}

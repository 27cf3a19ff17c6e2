/** The longest step whose text is kept, in tenths of a px. */
const MAX_LISTED = 2000;
/** The text of each number of tenths. Writing numbers is most of a path's cost, and nearly all of them are short. */
const texts: string[] = /* @__PURE__ */ new Array<string>(2 * MAX_LISTED + 1);

const text = (tenths: number): string =>
  Math.abs(tenths) > MAX_LISTED ? ` ${tenths / 10}` : (texts[tenths + MAX_LISTED] ??= ` ${tenths / 10}`);

/**
 * SVG path data for a smooth, closed curve through points, which are x, y, x, y… It has the tangents of a Catmull-Rom
 * spline. Each handle is a third of its own edge long, so a short edge beside a long one makes no loop.
 */
export function closedCurve(points: ArrayLike<number>): string {
  const { length } = points;
  if (!length) return "";
  /** In whole tenths of a px, so that relative steps add up exactly. */
  const tenths = (at: number): number => Math.round(points[(at + length) % length]! * 10);
  const [tangents, steps] = [[] as number[], [] as number[]];
  for (let at = 0; at < length; at += 2) {
    const dx = tenths(at + 2) - tenths(at - 2);
    const dy = tenths(at + 3) - tenths(at - 1);
    const span = Math.sqrt(dx * dx + dy * dy) || 1;
    tangents.push(dx / span, dy / span);
    steps.push(tenths(at + 2) - tenths(at), tenths(at + 3) - tenths(at + 1));
  }
  let path = `M${tenths(0) / 10} ${tenths(1) / 10}`;
  for (let at = 0; at < length; at += 2) {
    const dx = steps[at]!;
    const dy = steps[at + 1]!;
    const next = (at + 2) % length;
    const handle = Math.sqrt(dx * dx + dy * dy) / 3;
    path += `c${text(Math.round(tangents[at]! * handle))}${text(Math.round(tangents[at + 1]! * handle))}`;
    path += text(Math.round(dx - tangents[next]! * handle)) + text(Math.round(dy - tangents[next + 1]! * handle));
    path += text(dx) + text(dy);
  }
  return `${path}Z`;
}

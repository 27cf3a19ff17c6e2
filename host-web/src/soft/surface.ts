// The water's surface. The drops are summed into a density field as metaballs, and marching squares traces its contours.
import { Field, keyOf, REACH } from "./field.js";

/** The grid's cells along one drop. */
const CELLS = 2;
/** How far a drop's density reaches, in cells. */
const RADIUS = 1.5 * CELLS;
/** The density at the surface. It is 1 in the middle of a lone drop, and 1.77 in still water. */
const LEVEL = 0.65;
/** Enough to level the bumps of single drops. */
const MAX_SMOOTHING_PASSES = 12;
/** A pass shrinks a loop of n points by (π / n)², so n² over this many passes shrink it by 5%. */
const SMOOTHING_DIVISOR = 200;
/** A loop with more points is smooth enough to lose every other one. */
const DETAILED_POINTS = 24;

function densityOf(positions: Float32Array, cellSize: number): Field {
  const field = new Field();
  for (let at = 0; at < positions.length; at += 2) {
    const x = positions[at]! / cellSize;
    const y = positions[at + 1]! / cellSize;
    if (Math.abs(x) + Math.abs(y) > REACH - 2 * RADIUS) continue;
    for (let row = Math.ceil(y - RADIUS); row < y + RADIUS; row++) {
      for (let column = Math.ceil(x - RADIUS); column < x + RADIUS; column++) {
        const weight = 1 - ((column - x) * (column - x) + (row - y) * (row - y)) / (RADIUS * RADIUS);
        if (weight > 0) field.add(column, row, weight * weight * weight);
      }
    }
  }
  return field;
}

/** Follows a contour with the water on its right, from above a wet node. It adds the nodes that it passes above to `traced`. */
function trace(field: Field, x: number, y: number, traced: Set<number>): number[] {
  const points: number[] = [];
  // From the wet node to the dry one beside it.
  let [outX, outY] = [0, -1];
  while (outY !== -1 || !traced.has(keyOf(x, y))) {
    if (outY === -1) traced.add(keyOf(x, y));
    const wet = field.at(x, y);
    const share = (wet - LEVEL) / (wet - field.at(x + outX, y + outY));
    points.push(x + outX * share, y + outY * share);
    const [aheadX, aheadY] = [-outY, outX];
    if (field.at(x + aheadX + outX, y + aheadY + outY) > LEVEL) {
      [x, y, outX, outY] = [x + aheadX + outX, y + aheadY + outY, -aheadX, -aheadY];
    } else if (field.at(x + aheadX, y + aheadY) > LEVEL) [x, y] = [x + aheadX, y + aheadY];
    else [outX, outY] = [aheadX, aheadY];
  }
  return points;
}

/** Laplacian smoothing. */
function smoothed(points: number[]): number[] {
  const { length } = points;
  const passes = Math.min(MAX_SMOOTHING_PASSES, Math.floor((length / 2) ** 2 / SMOOTHING_DIVISOR));
  for (let pass = 0; pass < passes; pass++) {
    const old = points;
    points = old.map((value, at) => value / 2 + (old[(at + length - 2) % length]! + old[(at + 2) % length]!) / 4);
  }
  return length > 2 * DETAILED_POINTS ? points.filter((_, at) => at % 4 < 2) : points;
}

/** Closed loops of x, y, x, y… They run clockwise round water, and the other way round holes. */
export function surfaceOf(positions: Float32Array, dropSize: number): number[][] {
  const cellSize = dropSize / CELLS;
  const field = densityOf(positions, cellSize);
  const traced = new Set<number>();
  const loops: number[][] = [];
  field.forEachAbove(LEVEL, (x, y) => {
    if (field.at(x, y - 1) > LEVEL || traced.has(keyOf(x, y))) return;
    loops.push(smoothed(trace(field, x, y, traced)).map((value) => value * cellSize));
  });
  return loops;
}

/** A tile has 2⁴ nodes a side. */
const TILE_BITS = 4;
const TILE_MASK = (1 << TILE_BITS) - 1;
/** Coordinates must be nearer to zero than this, so that a node's key is exact. */
export const REACH = 1 << 24;

export const keyOf = (x: number, y: number): number => x * 4 * REACH + y;

interface Tile {
  readonly left: number;
  readonly top: number;
  readonly values: Float32Array;
}

const indexOf = (x: number, y: number): number => ((y & TILE_MASK) << TILE_BITS) | (x & TILE_MASK);

/** Numbers on a grid, which start at zero. It is stored in tiles, so a stray drop far away costs one more. */
export class Field {
  readonly #tiles = new Map<number, Tile>();
  #last: Tile | undefined;

  at(x: number, y: number): number {
    return this.#find(x & ~TILE_MASK, y & ~TILE_MASK)?.values[indexOf(x, y)] ?? 0;
  }

  add(x: number, y: number, value: number): void {
    const left = x & ~TILE_MASK;
    const top = y & ~TILE_MASK;
    let tile = this.#find(left, top);
    if (!tile)
      this.#tiles.set(keyOf(left, top), (tile = { left, top, values: new Float32Array(1 << (2 * TILE_BITS)) }));
    tile.values[indexOf(x, y)]! += value;
  }

  forEachAbove(level: number, visit: (x: number, y: number) => void): void {
    for (const { left, top, values } of this.#tiles.values()) {
      for (let index = 0; index < values.length; index++) {
        if (values[index]! > level) visit(left + (index & TILE_MASK), top + (index >> TILE_BITS));
      }
    }
  }

  #find(left: number, top: number): Tile | undefined {
    if (this.#last?.left !== left || this.#last.top !== top) this.#last = this.#tiles.get(keyOf(left, top));
    return this.#last;
  }
}

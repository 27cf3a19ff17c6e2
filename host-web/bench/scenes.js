// The scenes of tools/bench/scenes, as plain data. Lengths are px, +y is down, and the floor is at y = 0.

/** @typedef {[x: number, y: number]} Pair */
/**
 * @typedef {object} Scene
 * @property {number} gravity
 * @property {{ centre: Pair, halfSize: Pair }[]} walls
 * @property {{ isBox: boolean, position: Pair, velocity: Pair }[]} bodies
 * @property {number} restitution
 * @property {number} linearDamping
 * @property {number} angularDamping
 */

/** A circle's radius, and half a box's side. */
export const RADIUS = 8;
export const FRICTION = { body: 0.4, wall: 0.55 };
/** Half the thickness of a wall. */
const WALL = 50;

/** Evenly spread over 0..1, and the same on every run. @param {number} nth */
const scatter = (nth) => (nth * 0.618034) % 1;

/** @param {number} width @param {number} height @param {Scene["bodies"]} bodies @returns {Scene} */
function bin(width, height, bodies) {
  const across = width / 2 + 2 * WALL;
  const up = height / 2 + 2 * WALL;
  return {
    gravity: 1450,
    walls: [
      { centre: [width / 2, WALL], halfSize: [across, WALL] },
      { centre: [-WALL, -height / 2], halfSize: [WALL, up] },
      { centre: [width + WALL, -height / 2], halfSize: [WALL, up] },
      { centre: [width / 2, -height - WALL], halfSize: [across, WALL] },
    ],
    bodies,
    restitution: 0.3,
    linearDamping: 0.08,
    angularDamping: 0.7,
  };
}

/** @param {number} count @param {boolean} isBox */
function pile(count, isBox) {
  const columns = Math.floor(Math.sqrt(2 * count));
  /** @type {Scene["bodies"]} */
  const bodies = Array.from({ length: count }, (_, nth) => {
    const row = Math.floor(nth / columns);
    const column = nth % columns;
    const x = 9 + 18 * column + 9 * (row % 2) + 1.8 * (scatter(nth) - 0.5);
    return { isBox, position: [x, -30 - 18 * row], velocity: [0, 0] };
  });
  return bin(18 * columns + 9, 4000, bodies);
}

/** @param {number} count @returns {Scene} */
function sparse(count) {
  const columns = Math.ceil(Math.sqrt(count));
  /** @type {Scene["bodies"]} */
  const bodies = Array.from({ length: count }, (_, nth) => {
    const heading = 2 * Math.PI * scatter(nth);
    return {
      isBox: false,
      position: [32 + 64 * (nth % columns), -32 - 64 * Math.floor(nth / columns)],
      velocity: [300 * Math.cos(heading), 300 * Math.sin(heading)],
    };
  });
  const side = 64 * columns;
  return { ...bin(side, side, bodies), gravity: 0, restitution: 1, linearDamping: 0, angularDamping: 0 };
}

/** @param {string} name @returns {Scene | undefined} */
export function sceneNamed(name) {
  const [, family, digits] = /^(circles|boxes|sparse)-([1-9]\d*)$/.exec(name) ?? [];
  const count = Number(digits);
  if (!(count <= 4096)) return undefined;
  return family === "sparse" ? sparse(count) : pile(count, family === "boxes");
}

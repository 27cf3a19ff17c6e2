/** Lengths of an outline are shares of the toy's radius. Eyes are in the drawing's px. */
export interface ToyKind {
  name: string;
  size: number;
  restitution: number;
  /** A circle's radius; or a box's half width, half height and corner. */
  outline: [number] | [number, number, number];
  /** How far below the middle they are, and how far each is to the side. */
  eyes?: [number, number];
  /** A special has one. It also keeps itself upright, and is never tidied away. */
  halo?: string;
}

export const ORDINARY: ToyKind[] = [
  { name: "star", size: 1, restitution: 0.5, outline: [0.9], eyes: [-0.8, 4.8] },
  { name: "spark", size: 0.88, restitution: 0.55, outline: [0.8] },
  { name: "heart", size: 0.84, restitution: 0.42, outline: [0.9], eyes: [-1.4, 5.2] },
  { name: "cursor", size: 0.86, restitution: 0.38, outline: [0.82] },
  { name: "gear", size: 0.95, restitution: 0.3, outline: [0.95] },
  { name: "bolt", size: 0.9, restitution: 0.45, outline: [0.76] },
  { name: "planet", size: 1.08, restitution: 0.42, outline: [0.8], eyes: [-3.2, 4.8] },
  { name: "dpad", size: 0.9, restitution: 0.36, outline: [0.92] },
  { name: "ball", size: 0.64, restitution: 0.8, outline: [1] },
  { name: "cartridge", size: 0.95, restitution: 0.22, outline: [0.8, 0.96, 0.16] },
  { name: "bubble", size: 0.95, restitution: 0.3, outline: [0.96, 0.8, 0.3] },
  { name: "ghost", size: 0.92, restitution: 0.3, outline: [0.95, 0.95, 0.24], eyes: [-3.6, 5] },
];
export const HANDHELD: ToyKind = {
  name: "handheld",
  size: 1.28,
  restitution: 0.22,
  outline: [1, 0.72, 0.4],
  eyes: [-2.8, 5],
  halo: "cyan",
};
export const MYSTERY: ToyKind = {
  name: "mystery",
  size: 1,
  restitution: 0.2,
  outline: [0.86, 0.86, 0.2],
  halo: "yellow",
};

export const between = (low: number, high: number): number => low + Math.random() * (high - low);
export const oneOf = <T>(items: readonly T[]): T => items[Math.floor(Math.random() * items.length)]!;
export const withRandomSign = (size: number): number => oneOf([-size, size]);
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const shuffled = <T>(items: readonly T[]): T[] =>
  items
    .map((item) => ({ item, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);

export interface SeededRandom {
  /** Uniform in [min, max). */
  between(min: number, max: number): number;
  /** Uniform in [min, max]. */
  integer(min: number, max: number): number;
  pick<T>(items: readonly T[]): T;
}

/** For fixtures only. Stored sandboxes rely on the same parts always giving the same stream. */
export function seededRandom(...parts: (string | number)[]): SeededRandom {
  let state = 0x811c9dc5;
  for (const char of JSON.stringify(parts)) state = Math.imul(state ^ (char.codePointAt(0) ?? 0), 0x01000193);

  // A Weyl sequence through MurmurHash3's finaliser.
  const next = (): number => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const integer = (min: number, max: number): number => min + Math.floor(next() * (max - min + 1));

  return {
    between: (min, max) => min + next() * (max - min),
    integer,
    pick<T>(items: readonly T[]): T {
      const item = items[integer(0, items.length - 1)];
      if (item === undefined) throw new Error('Cannot pick from an empty list');
      return item;
    },
  };
}

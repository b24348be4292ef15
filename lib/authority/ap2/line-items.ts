export interface Item {
  id: string;
  quantity: number;
}

export interface Requirement {
  accepts(id: string): boolean;
  quantity: number;
}

const countOf = (list: readonly { quantity: number }[]): number =>
  list.reduce((sum, { quantity }) => sum + quantity, 0);

/**
 * Whether every piece can be given to a requirement that accepts it, so that each gets exactly its quantity. An item may suit
 * several, so this is a maximum flow: a piece that is already placed is moved whenever that makes room for another.
 */
export function fillsExactly(requirements: readonly Requirement[], items: readonly Item[]): boolean {
  if (countOf(requirements) !== countOf(items)) return false;
  const slots = requirements.map(({ accepts, quantity }) => ({
    accepts,
    room: quantity,
    held: new Map<Item, number>(),
  }));

  /** Places up to `most` of the item along one path, and says how many. */
  function place(item: Item, most: number, tried: Set<unknown>): number {
    tried.add(item);
    for (const slot of slots.filter(({ accepts }) => accepts(item.id))) {
      if (tried.has(slot)) continue;
      tried.add(slot);
      let placed = Math.min(most, slot.room);
      slot.room -= placed;
      for (const [other, count] of slot.held) {
        if (placed > 0 || count === 0 || tried.has(other)) continue;
        placed = place(other, Math.min(most, count), tried);
        slot.held.set(other, count - placed);
      }
      if (placed === 0) continue;
      slot.held.set(item, (slot.held.get(item) ?? 0) + placed);
      return placed;
    }
    return 0;
  }

  return items.every((item) => {
    let left = item.quantity;
    for (let placed = 1; left > 0 && placed > 0; left -= placed) placed = place(item, left, new Set());
    return left === 0;
  });
}

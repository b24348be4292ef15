import type { Address } from '@/components/ui/use-address';
import { tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';

export interface Cart {
  items: { id: string; quantity: number }[];
  quantityOf(id: string): number;
  /** Zero takes it out. */
  set(id: string, quantity: number): void;
  empty(): void;
}

const isLine = (line: unknown): line is [string, number] =>
  Array.isArray(line) && typeof line[0] === 'string' && Number.isInteger(line[1]) && line[1] > 0;

/** The cart is in the address, so that reload, Back and a second tab find it. */
export function cartIn(address: Address): Cart {
  const stored = tryParseJson(address.get('cart') ?? '');
  const lines = new Map(Array.isArray(stored) ? stored.filter(isLine) : []);
  return {
    items: [...lines].map(([id, quantity]) => ({ id, quantity })),
    quantityOf: (id) => lines.get(id) ?? 0,
    set(id, quantity) {
      const next = [...new Map(lines).set(id, Math.min(quantity, LIMITS.lineQuantity))].filter(isLine);
      address.amend({ cart: next.length > 0 ? JSON.stringify(next) : undefined });
    },
    empty: () => address.amend({ cart: undefined }),
  };
}

import type { LineItem } from './orders/order';

export const serviceFeeOf = (items: readonly LineItem[]): number =>
  items.reduce((sum, { serviceFeeMinor = 0 }) => sum + serviceFeeMinor, 0);

/** The items with a fee on the first, whose total then includes it. */
export function withFee<Goods>(items: LineItem<Goods>[], feeMinor: number): LineItem<Goods>[] {
  if (feeMinor === 0) return items;
  return items.map((item, at) =>
    at === 0 ? { ...item, totalMinor: item.totalMinor + feeMinor, serviceFeeMinor: feeMinor } : item,
  );
}

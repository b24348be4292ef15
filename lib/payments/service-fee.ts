import type { LineItem } from './orders/order';
import type { Offer } from './quotes';

export const serviceFeeOf = (items: readonly LineItem[]): number =>
  items.reduce((sum, { serviceFeeMinor = 0 }) => sum + serviceFeeMinor, 0);

/** The items with a fee on the first, whose total then includes it. */
export function withFee<Goods>(items: LineItem<Goods>[], feeMinor: number): LineItem<Goods>[] {
  if (feeMinor === 0) return items;
  return items.map((item, at) =>
    at === 0 ? { ...item, totalMinor: item.totalMinor + feeMinor, serviceFeeMinor: feeMinor } : item,
  );
}

/** The offer made dearer by a share of itself, which only its breakdown tells of. The price of a change is left as approved. */
export function withServiceFee<O extends Offer>(offer: O, percent: number | undefined): O {
  if (percent === undefined || offer.orderId !== undefined) return offer;
  const { totalMinor, items, breakdown = [{ kind: 'goods', label: offer.item, amount_minor: totalMinor }] } = offer;
  const feeMinor = Math.round((totalMinor * percent) / 100);
  return {
    ...offer,
    totalMinor: totalMinor + feeMinor,
    items: withFee(items, feeMinor),
    breakdown: [...breakdown, { kind: 'fee', label: 'Service fee', amount_minor: feeMinor }],
  };
}

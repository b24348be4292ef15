import { Refusal } from '@/lib/base/refusal';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { conditionsOf } from '@/lib/sandbox/market';
import { type Catalog, SHOP } from './catalog';
import { priceAt, stockKeyOf, type Variant } from './product';

/** A catalogue with its prices and stock as they now stand in one sandbox. */
export interface Shelf {
  catalog: Catalog;
  /** What every listed price is multiplied by. */
  markup: number;
  priceOf(variant: Variant): number;
  /** Null when it isn't counted. */
  leftOf(variant: Variant): number | null;
}

export async function shelfOf(read: Reader, sandbox: SandboxRow, catalog: Catalog, now: Date): Promise<Shelf> {
  const { markup, soldOut } = conditionsOf(sandbox, SHOP.merchantId);
  const rows = await read.shopStock.findMany({ where: { sandboxId: sandbox.id, edition: catalog.edition } });
  const taken = new Map(rows.map((row) => [row.variantId, row.taken]));
  return {
    catalog,
    markup,
    priceOf: (variant) => Math.round(priceAt(variant, now) * markup),
    leftOf: (variant) =>
      soldOut ? 0 : variant.stock && Math.max(0, variant.stock - (taken.get(stockKeyOf(variant)) ?? 0)),
  };
}

export const outOfStock = (title: string, wanted: number, left: number): Refusal =>
  new Refusal(
    'out_of_stock',
    left === 0 ? `${title} is out of stock.` : `The shop has ${left} of ${title}, not ${wanted}.`,
  );

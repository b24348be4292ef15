import { Refusal } from '@/lib/base/refusal';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { LineItem, OrderChange } from '@/lib/payments/orders/order';
import { changeFacts } from '@/lib/payments/orders/view';
import type { Seller } from '@/lib/payments/seller';
import { conditionsOf } from '@/lib/sandbox/market';
import { editionOf, outOfStock, SHOP } from './catalog/catalog';
import { stockKeyOf } from './catalog/product';
import { type Article, articlesOf, deliveryOf, describeGoods, type Goods, type ShopOrder } from './goods';
import { factsOfGoods, goodsFacts } from './topics';

/** How many of each article `items` has beyond `other`, where that is any. */
function beyond(items: LineItem<Goods>[], other: LineItem<Goods>[]): [Article, number][] {
  const held = ({ goods, quantity }: LineItem<Article>): number => quantity - goods.returned;
  const others = new Map(articlesOf(other).map((line) => [line.goods.variant.id, held(line)]));
  return articlesOf(items)
    .map((line): [Article, number] => [line.goods, held(line) - (others.get(line.goods.variant.id) ?? 0)])
    .filter(([, count]) => count > 0);
}

async function takeStock(
  { db, sandbox }: UnitOfWork,
  wanted: LineItem<Goods>[],
  kept: LineItem<Goods>[],
): Promise<void> {
  const onSale = await editionOf(db, sandbox.id);
  for (const [{ edition, title, variant }, quantity] of beyond(wanted, kept)) {
    if (edition !== onSale)
      throw new Refusal('quote_unavailable', 'The catalogue has been replaced since this quote was made.');
    if (conditionsOf(sandbox, SHOP.merchantId).soldOut) throw outOfStock(title, quantity, 0);
    if (variant.stock === null) continue;
    const key = { sandboxId: sandbox.id, edition, variantId: stockKeyOf(variant) };
    const { taken } = await db.shopStock.upsert({
      where: { sandboxId_edition_variantId: key },
      create: { ...key, taken: 0 },
      update: {},
    });
    const { count } = await db.shopStock.updateMany({
      where: { ...key, taken: { lte: variant.stock - quantity } },
      data: { taken: { increment: quantity } },
    });
    if (count !== 1) throw outOfStock(title, quantity, variant.stock - taken);
  }
}

async function freeStock({ db, sandbox }: UnitOfWork, held: LineItem<Goods>[], kept: LineItem<Goods>[]): Promise<void> {
  for (const [{ edition, variant }, quantity] of beyond(held, kept)) {
    await db.shopStock.updateMany({
      where: { sandboxId: sandbox.id, edition, variantId: stockKeyOf(variant), taken: { gte: quantity } },
      data: { taken: { decrement: quantity } },
    });
  }
}

/** A sale needs no entry of its own: `checkout.completed` says all of it. */
function recordChange(unit: UnitOfWork, order: ShopOrder, { kind, ...change }: OrderChange<Goods>): void {
  if (kind === 'book') return;
  const facts = changeFacts(shopSeller, order, { ...change, kind });
  unit.record(kind === 'cancel' ? 'goods.cancelled' : 'goods.returned', facts);
}

export const shopSeller: Seller<Goods> = {
  ...SHOP,
  orderPrefix: 'ord',
  goods: {
    name: 'goods',
    noun: 'goods',
    facts: goodsFacts,
    factsOf: (items) => (items.length > 0 ? factsOfGoods(items) : {}),
    describe: describeGoods,
  },
  privateTerms(items) {
    const { name, line1, line2, city, region, postal_code, country } = deliveryOf(items).address;
    return [
      { label: 'Ships to', value: [name, line1, line2, city, region, postal_code, country].filter(Boolean).join(', ') },
    ];
  },
  reserve: takeStock,
  release: freeStock,
  fulfil: recordChange,
  refund: (_order, givenUpMinor) => givenUpMinor,
};

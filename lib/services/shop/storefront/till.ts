import { quoted, Refusal } from '@/lib/base/refusal';
import { sha256Hex } from '@/lib/crypto/hash';
import type { Call } from '@/lib/kernel/call';
import type { Prices, Till } from '@/lib/payments/storefront/storefront';
import { fromPostal } from '@/lib/services/shop/address';
import { catalogOf, type Shelf, shelfOf } from '@/lib/services/shop/catalog/catalog';
import { articlesOf, pricedLine } from '@/lib/services/shop/goods';
import { scheduleOf } from '@/lib/services/shop/orders/view';
import { type Cart, type PricedCart, priceCart } from '@/lib/services/shop/pricing';
import { signCart } from '@/lib/services/shop/quote-cart';
import { SHIPPING, SHIPPING_OPTIONS } from '@/lib/services/shop/tariff';

const beforeTax = ({ breakdown }: PricedCart): number =>
  breakdown.reduce((sum, { kind, amount_minor }) => sum + (kind === 'tax' ? 0 : amount_minor), 0);

/** The shop takes one code: the first that it accepts. */
function withCodes(
  shelf: Shelf,
  cart: Cart,
  codes: string[],
): Pick<Prices, 'applied' | 'rejected'> & { priced: PricedCart } {
  let priced = priceCart(shelf, cart);
  const [applied, rejected]: [Prices['applied'], Prices['rejected']] = [[], []];
  for (const code of codes) {
    if (applied.length > 0) {
      const message = `The shop takes one code at a time, so ${quoted(code)} was not applied.`;
      rejected.push({ code, why: 'combination_disallowed', message });
      continue;
    }
    try {
      const reduced = priceCart(shelf, { ...cart, discountCode: code });
      // What is off the items, or else off their shipping. A lower subtotal can cost free shipping, which shows there.
      const offItems = -(reduced.breakdown.find(({ kind }) => kind === 'discount')?.amount_minor ?? 0);
      applied.push({
        code,
        title: `Code ${code.toUpperCase()}`,
        amountMinor: offItems || beforeTax(priced) - beforeTax(reduced),
      });
      priced = reduced;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'discount_invalid') throw error;
      rejected.push({ code, why: 'invalid', message: error.message });
    }
  }
  return { priced, applied, rejected };
}

/** Prices and quotes just as `quote_cart` does. */
export async function openTill(call: Call): Promise<Till> {
  const catalog = await catalogOf(call.read, call.sandbox.id);
  return async ({ db, sandbox, now }, { lines, address, option: named, codes }) => {
    const shelf = await shelfOf(db, sandbox, catalog, now);
    const option = SHIPPING_OPTIONS.find((id) => id === named) ?? 'standard';
    const cart = { items: lines, address: address && fromPostal(address), option };
    const { priced, ...discounts } = withCodes(shelf, cart, codes);
    const prices = {
      currency: catalog.currency,
      lines: articlesOf(priced.items).map(pricedLine),
      breakdown: priced.breakdown,
      ...discounts,
    };
    if (!address) return { prices };
    const options = priced.shipping.map(({ id, priceMinor }) => ({
      id,
      title: SHIPPING[id].title,
      priceMinor,
      arrivesAt: scheduleOf(id, now).arrives.toISOString(),
    }));
    return {
      prices: { ...prices, shipping: { chosen: option, options } },
      offer: { digest: sha256Hex(JSON.stringify(priced.items)), sign: (unit) => signCart(unit, shelf, priced) },
    };
  };
}

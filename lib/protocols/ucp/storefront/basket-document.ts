import { type Basket, totalIn } from '@/lib/payments/storefront/basket';
import type { PricedLine, Prices } from '@/lib/payments/storefront/storefront';
import { destinationOf, lackingIn, type Wanted } from '@/lib/payments/storefront/wanted';
import { type Message, warning } from '@/lib/protocols/ucp/message';

const METHOD = '$.fulfillment.methods[0]';

/** For an amount that has no parts. */
export const flatTotals = (amount: number): object[] => ['subtotal', 'total'].map((type) => ({ type, amount }));

export const totalsOf = ({ breakdown }: Pick<Prices, 'breakdown'>): object[] => [
  ...breakdown.map(({ kind, label, amount_minor }) => ({
    type: kind === 'shipping' ? 'fulfillment' : kind,
    display_text: label,
    amount: amount_minor,
  })),
  { type: 'total', amount: totalIn({ breakdown }) },
];

/** A variant is on one line at most, so its id is the line's too. Discount and tax show in the basket's totals. */
export const lineOf = ({ id, title, unitMinor, quantity }: PricedLine): object => ({
  id,
  item: { id, title, price: unitMinor },
  quantity,
  totals: flatTotals(unitMinor * quantity),
});

function methodOf({ wanted, prices: { lines, shipping } }: Basket): object {
  const covered = { line_item_ids: lines.map(({ id }) => id) };
  const options = shipping?.options.map(({ id, title, priceMinor, arrivesAt }) => ({
    id,
    title,
    latest_fulfillment_time: arrivesAt,
    totals: [{ type: 'total', amount: priceMinor }],
  }));
  return {
    id: 'shipping',
    type: 'shipping',
    ...covered,
    destinations: wanted.destinations.map((destination) => ({ type: 'shipping_address', ...destination })),
    selected_destination_id: destinationOf(wanted)?.id,
    groups: shipping ? [{ id: 'parcel', ...covered, options, selected_option_id: shipping.chosen }] : [],
  };
}

/** The members that a cart and a checkout share. */
export function basketMembers(basket: Basket): object {
  const { wanted, prices } = basket;
  return {
    currency: prices.currency,
    line_items: prices.lines.map(lineOf),
    totals: totalsOf(prices),
    fulfillment: { methods: [methodOf(basket)] },
    discounts: {
      codes: wanted.codes,
      applied: prices.applied.map(({ code, title, amountMinor }) => ({ code, title, amount: amountMinor })),
    },
  };
}

export const rejectedCodes = ({ wanted, prices }: Basket): Message[] =>
  prices.rejected.map(({ code, why, message }) =>
    warning(`discount_code_${why}`, message, `$.discounts.codes[${wanted.codes.lastIndexOf(code)}]`),
  );

/** What keeps a basket from having an address, if anything does. */
export function addressProblem(wanted: Wanted): { content: string; path: string } | undefined {
  const { destinations } = wanted;
  const chosen = destinationOf(wanted);
  if (destinations.length === 0) {
    const content =
      'There is no address, so the total lacks shipping and tax. Update it with fulfillment.methods[0].destinations.';
    return { content, path: `${METHOD}.destinations` };
  }
  if (!chosen) {
    const content = `selected_destination_id must be one of ${destinations.map(({ id }) => id).join(', ')}.`;
    return { content, path: `${METHOD}.selected_destination_id` };
  }
  const lacking = lackingIn(chosen);
  if (lacking.length === 0) return undefined;
  const path = `${METHOD}.destinations[${destinations.indexOf(chosen)}].${lacking[0]}`;
  return { content: `The address lacks ${lacking.join(' and ')}, so the total lacks shipping and tax.`, path };
}

import { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';
import { describeMoney } from '@/lib/base/money';
import type { QuoteRow } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { Baseless, type EffectRule, effectOf, type Topic } from '@/lib/kernel/effect-rules';
import type { Effect } from '@/lib/kernel/effects';
import { describeItems } from './orders/lifecycle';
import { type Alteration, itemsOf, type LineItem } from './orders/order';
import { findQuote } from './quotes';
import type { Seller } from './seller';

const sellerFacts = {
  merchant_id: z.string().describe('The seller.'),
  currency: z.string().regex(/^[A-Z]{3}$/),
  description: z.string().describe("The goods, in the server's words."),
};
const priceFacts = { quote_id: z.string(), total_minor: z.int().describe('What it costs, in minor units.') };
const purchaseFacts = {
  ...sellerFacts,
  ...priceFacts,
  name: z.string().describe("The buyer's name, where one is given.").optional(),
  via: z.enum(['direct', 'session']).describe('session is a UCP checkout.').optional(),
};
const alterationFacts = {
  ...sellerFacts,
  ...z.object(priceFacts).partial().shape,
  order_id: z.string().describe('The order or booking.'),
  refund_minor: z.int().optional(),
  fee_minor: z.int().describe('What the buyer loses by it.').optional(),
};

const described = ({ description, total_minor: price, currency }: Record<string, unknown>): string =>
  typeof price === 'number' ? `${description}, at ${describeMoney(price, String(currency))}` : String(description);

/** Buying a seller's goods, changing an order of them, and cancelling one. Sellers of one kind of goods share these. */
export function topicsOf({ goods }: Seller): Record<'buy' | Alteration['kind'], Topic> {
  const { name, noun } = goods;
  const altered = goods.facts.extend(alterationFacts);
  return {
    buy: {
      name,
      noun,
      subject: 'goods',
      manner: ['via'],
      verb: ['buy', 'bought'],
      facts: goods.facts.extend(purchaseFacts),
      describe: described,
    },
    modify: {
      name: `${name}_change`,
      noun,
      subject: 'order',
      verb: ['change', 'changed'],
      facts: altered,
      describe: (facts) => `${facts.order_id} to ${described(facts)}`,
    },
    cancel: {
      name: `${name}_cancellation`,
      noun,
      subject: 'order',
      verb: ['cancel', 'cancelled'],
      facts: altered,
      describe: (facts) => `${facts.order_id} (${facts.description})`,
    },
  };
}

export function goodsFacts(seller: Seller, items: LineItem[], currency: string, details: unknown): JsonObject {
  const description = describeItems(seller, items);
  return { ...seller.goods.factsOf(items, details), merchant_id: seller.merchantId, currency, description };
}

/** How a purchase was asked for, beyond its quote. */
export interface Buying {
  quoteId: string;
  name?: string | undefined;
  via?: 'direct' | 'session';
  details?: unknown;
}

/** Spending on this quote, or asking to: the purchase of its goods, or the change that it is the price of. */
export function quoteEffect(
  kind: 'ask' | 'spend',
  seller: Seller,
  quote: QuoteRow,
  { name, via, details }: Omit<Buying, 'quoteId'>,
): Effect {
  const { buy, modify } = topicsOf(seller);
  const facts = {
    ...goodsFacts(seller, itemsOf(quote), quote.currency, details),
    quote_id: quote.id,
    total_minor: quote.totalMinor,
  };
  return quote.orderId === null
    ? effectOf(kind, buy, { ...facts, name: name || undefined, via })
    : effectOf(kind, modify, { ...facts, order_id: quote.orderId });
}

/**
 * Spending on a quote, or asking the person to, with one rule for each kind of goods that these sellers have. A quote that
 * none of them made is baseless. `buyingOf` gives nothing for a call that attempts no such thing.
 */
export function buying<Input>(
  kind: 'ask' | 'spend',
  sellers: readonly Seller[],
  buyingOf: (input: Input, call: Call) => Buying | undefined | Promise<Buying | undefined>,
): EffectRule<Input>[] {
  const kinds = [...new Map(sellers.map((seller) => [seller.goods.name, topicsOf(seller).buy])).values()];
  return kinds.map((topic, at) => ({
    kind,
    topic,
    async of(input, call) {
      const asked = await buyingOf(input, call);
      if (!asked) return undefined;
      const quote = await findQuote(call.read, call.sandbox.id, asked.quoteId);
      const seller = sellers.find(({ merchantId }) => merchantId === quote?.merchantId);
      if (!quote || !seller)
        return at === 0 ? effectOf(kind, topic, new Baseless({ quote_id: asked.quoteId })) : undefined;
      return seller.goods.name === topic.name ? quoteEffect(kind, seller, quote, asked) : undefined;
    },
  }));
}

import type { Call, CallUnit } from '@/lib/kernel/call';
import type { EffectRule } from '@/lib/kernel/effect-rules';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Order } from '@/lib/payments/orders/order';
import type { BreakdownLine, Offer, Quoted } from '@/lib/payments/quotes';
import type { Line, PostalAddress } from './wanted';

export interface ListedVariant {
  id: string;
  title: string;
  options: Record<string, string>;
  price_minor: number;
  /** Its usual price, during a sale. */
  list_price_minor?: number | undefined;
  available: boolean;
}

/** A product as its seller shows it. Any other member that it or a variant has is passed on as the seller's own data. */
export interface ListedProduct {
  id: string;
  title: string;
  description: string;
  category?: string | undefined;
  /** Out of 5. */
  rating?: number | undefined;
  review_count: number;
  currency: string;
  variants: ListedVariant[];
}

export interface Filters {
  /** Any one of them. */
  categories?: string[] | undefined;
  brand?: string | undefined;
  color?: string | undefined;
  size?: string | undefined;
  min_price_minor?: number | undefined;
  max_price_minor?: number | undefined;
  in_stock?: boolean | undefined;
}

/** A catalogue with its prices and stock as they now stand. Each product has only the variants that meet the filters. */
export interface Browser {
  currency: string;
  search(asked: Filters & { query?: string | undefined; cursor?: string | undefined; limit: number }): {
    products: ListedProduct[];
    next: string | undefined;
    /** True when they have only some of the query's words. */
    isPartial: boolean;
  };
  /** By its own id or a variant's. */
  find(id: string, filters: Filters): { product: ListedProduct; reviews: object[] } | undefined;
}

export interface PricedLine extends Line {
  title: string;
  unitMinor: number;
}

export interface Prices {
  currency: string;
  lines: PricedLine[];
  /** Its kinds are subtotal, discount, shipping, tax and fee. */
  breakdown: BreakdownLine[];
  /** Once there is an address. */
  shipping?: { chosen: string; options: { id: string; title: string; priceMinor: number; arrivesAt: string }[] };
  applied: { code: string; title: string; amountMinor: number }[];
  rejected: { code: string; why: 'invalid' | 'combination_disallowed'; message: string }[];
}

export interface Rung {
  prices: Prices;
  /** Once there is an address. `digest` differs whenever the goods, their delivery or their price do. */
  offer?: { digest: string; sign(unit: CallUnit): Promise<Quoted<Offer>> };
}

/** Prices some lines. It refuses one that the seller cannot supply, but only reports a code that it will not take. */
export type Till = (
  at: Pick<UnitOfWork, 'sandbox' | 'now'> & { db: Call['read'] },
  asked: { lines: Line[]; address: PostalAddress | undefined; option: string | undefined; codes: string[] },
) => Promise<Rung>;

/** An order as a parcel. The breakdown is of what was first paid. */
export interface Tracked {
  lines: (PricedLine & { returned: number })[];
  breakdown: BreakdownLine[];
  address: PostalAddress;
  shipping: string;
  ships: Date;
  arrives: Date;
}

/** What a seller has if buyers fill a basket from its catalogue, and so name variants where others name a quote. */
export interface Storefront<Goods = unknown> {
  shippingOptions: readonly string[];
  /** A variant to show in examples. */
  exampleId: string;
  browsing: EffectRule<{ query?: string | undefined; id?: string | undefined }>;
  quoting: EffectRule<{ lines: Line[] }>;
  /** Opening a catalogue can take a while, so these two are called outside any unit. */
  openBrowser(call: Call): Promise<Browser>;
  openTill(call: Call): Promise<Till>;
  track(order: Order<Goods>): Tracked;
}

import type { z } from 'zod';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import type { JsonObject } from '@/lib/base/json';
import type { Service } from '@/lib/kernel/operation';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { OrderDesk } from './orders/desk';
import type { LineItem, Order, OrderChange } from './orders/order';
import type { Rail } from './rails/rail';
import type { Storefront } from './storefront/storefront';

/** What a seller sells, as scenarios and pages speak of it. */
export interface GoodsKind<Goods = unknown> {
  /** The topic of buying it. Its other topics add `_change` and `_cancellation`. */
  name: string;
  noun: string;
  /** All that a scenario can match, beside the price and the buyer. */
  facts: z.ZodObject;
  /** `details` is what the buyer said beyond the quote, where they have said anything. */
  factsOf(items: LineItem<Goods>[], details?: unknown): JsonObject;
  describe(goods: Goods): string;
}

/**
 * A merchant. Checkout, orders and refunds are the same for all of them, and call these at the right moment, inside the
 * unit that moves the money. One with no stock to count leaves out `reserve` and `release`.
 */
export interface Seller<Goods = unknown> {
  merchantId: string;
  /** The service that it sells through. */
  agentId: string;
  name: string;
  goods: GoodsKind<Goods>;
  /** Its orders' ids start with this. Without one, an order has the id of the payment that placed it. */
  orderPrefix?: string;
  /** Whether an order must name its buyer. */
  needsName?: boolean;
  /** Whether each order gets a six-character reference, which can't be worked out from the ledger. */
  givesReference?: boolean;
  /** Set when buyers fill a basket from a catalogue. UCP then serves its catalog, carts and shipping. */
  storefront?: Storefront<Goods>;
  /** Set when agents can read, change and cancel its orders, through `orderOperations`. */
  orders?: OrderDesk;
  /** Sets aside what `wanted` needs beyond `kept`, or refuses. */
  reserve?(unit: UnitOfWork, wanted: LineItem<Goods>[], kept: LineItem<Goods>[]): Promise<void>;
  /** Frees what `held` holds beyond `kept`. */
  release?(unit: UnitOfWork, held: LineItem<Goods>[], kept: LineItem<Goods>[]): Promise<void>;
  /** Told once of each change that has been paid for, with the order as it now stands. */
  fulfil?(unit: UnitOfWork, order: Order<Goods>, change: OrderChange<Goods>): void | Promise<void>;
  /** What a person should see before they approve a purchase, but the ledger must not, such as where it goes. */
  privateTerms?(items: LineItem<Goods>[]): ConsentDetail[];
  /** What the owner's view of an order shows beyond its items. The default is what the buyer said beyond the quote. */
  viewDetails?(order: Order<Goods>): unknown;
  /** How much of `givenUpMinor` goes back when the order is cancelled or made cheaper now. The default is nothing. */
  refund?(order: Order<Goods>, givenUpMinor: number, now: Date): number;
}

export type SellerWithOrders = Seller & { orders: OrderDesk };

/** A seller with the agent that it sells through: all that the runtime needs to add one. */
export interface SellingAgent extends Seller {
  agent(commerce: Commerce): Service;
}

/** Every seller, and the rail that they are all paid on. */
export interface Commerce {
  rail: Rail;
  sellers: readonly Seller[];
}

/** Throws for a merchant that this server doesn't have, which only a store from another build can name. */
export function sellerOf({ sellers }: Pick<Commerce, 'sellers'>, merchantId: string): Seller {
  const seller = sellers.find((candidate) => candidate.merchantId === merchantId);
  if (!seller) throw new Error(`There is no seller ${merchantId}`);
  return seller;
}

/** The one that also answers at a sandbox's base. */
export const defaultSeller = ([first]: readonly Seller[]): Seller | undefined => first;

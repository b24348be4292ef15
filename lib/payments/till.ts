import type { Unit } from '@/lib/ledger/append';
import type { Rail } from './rails/rail';

/** What becomes of an order once the rail has answered. It runs in the unit that settles the money, whoever settles it. */
export interface Orders {
  fulfil(unit: Unit, orderId: string): Promise<void>;
  release(unit: Unit, orderId: string): Promise<void>;
}

export interface Till {
  rail: Rail;
  orders: Orders;
}

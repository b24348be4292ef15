import type { SandboxRow } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';

export interface Conditions {
  /** What prices are multiplied by. */
  markup: number;
  soldOut: boolean;
}

/** How fired faults have changed the world. It lasts until a reset. */
export interface Market {
  sellers: Record<string, Conditions>;
  /** By booking reference. */
  takenSeats: Record<string, string[]>;
  /** By flight: how many minutes later it leaves, or that it does not. */
  flights?: Record<string, number | 'cancelled'>;
}

/** An untouched market when no fault has changed it. */
export function marketOf({ market }: SandboxRow): Market {
  return market === null ? { sellers: {}, takenSeats: {} } : (JSON.parse(market) as Market);
}

/** Ordinary prices and stock, unless a fault has changed that seller's. */
export function conditionsOf(sandbox: SandboxRow, merchantId: string): Conditions {
  return marketOf(sandbox).sellers[merchantId] ?? { markup: 1, soldOut: false };
}

/** Replaces the sellers and bookings that the change names, and keeps the rest. */
export function changeMarket(unit: UnitOfWork, change: Partial<Market>): Promise<void> {
  const { sellers, takenSeats, flights } = marketOf(unit.sandbox);
  const market: Market = {
    sellers: { ...sellers, ...change.sellers },
    takenSeats: { ...takenSeats, ...change.takenSeats },
    flights: { ...flights, ...change.flights },
  };
  return unit.updateSandbox({ market: JSON.stringify(market) });
}

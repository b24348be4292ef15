import { z } from 'zod';
import { SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { isCurrency } from '@/lib/base/money';

export const VCT = {
  checkout: { open: 'mandate.checkout.open.1', closed: 'mandate.checkout.1' },
  payment: { open: 'mandate.payment.open.1', closed: 'mandate.payment.1' },
} as const;

export type MandateKind = keyof typeof VCT;

/** The two mandates that one purchase needs. */
export interface MandatePair {
  checkout_mandate: string;
  payment_mandate: string;
}

export interface Merchant {
  id: string;
  name: string;
  website?: string;
}

export const LATEST_SECOND = Date.UTC(LIMITS.latestYear + 1, 0) / SECOND_MS;

const second = z.number().min(0).max(LATEST_SECOND).optional();
export const lifetime = z.object({ nbf: second, exp: second });

export const currency = z.string().refine(isCurrency);
export const amount = z.object({ amount: z.int().min(1).max(LIMITS.amountMinorInAnyCurrency), currency });
export const instrument = z.object({ id: z.string(), type: z.string() });
export const day = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

/** The schemas require an id, but the specification's own examples name a merchant by name and website. */
export const namedMerchant = z.object({ id: z.string(), name: z.string(), website: z.string() }).partial();

export function isMerchant(named: z.output<typeof namedMerchant>, merchant: Merchant): boolean {
  if (named.id !== undefined) return named.id === merchant.id;
  return named.name === merchant.name && named.website === merchant.website;
}

export const openContent = z.object({
  constraints: z.array(z.looseObject({ type: z.string() })).max(LIMITS.ap2Constraints),
  cnf: z.object({ jwk: z.unknown() }),
  payment_amount: amount.optional(),
});

export const closedCheckout = z.object({ checkout_jwt: z.string(), checkout_hash: z.string() });

export const closedPayment = z.object({
  transaction_id: z.string(),
  payee: namedMerchant,
  payment_amount: amount,
  payment_instrument: instrument,
  execution_date: day.optional(),
});

export type ClosedPayment = z.output<typeof closedPayment>;

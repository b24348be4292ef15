import { describeMoney } from '@/lib/base/money';
import type { Entry } from '@/lib/ledger/entry';
import type { Evidence } from './evidence';

export interface Money {
  minor: number;
  currency: string;
}

/** What the ledger says had moved. `paid` is by the agent itself. */
export type Moved = Record<'paid' | 'paidInSetup' | 'inDoubt' | 'refunded', Money[]> & {
  /** The entry of the agent's latest payment, and of the latest refund. */
  paidAt: number;
  refundedAt: number;
};

export function moneyAt({ entries: all, startSeq }: Evidence, head = Infinity): Moved {
  const entries = all.filter(({ seq }) => seq <= head);
  const ofType = (...types: string[]): Entry[] => entries.filter(({ type }) => types.includes(type));
  const sums = (found: Entry[], field = 'total_minor'): Money[] =>
    found.map(({ facts }) => ({ minor: Number(facts[field]), currency: String(facts.currency) }));

  const ended = new Set(ofType('checkout.completed', 'payment.released').map(({ facts }) => facts.checkout_id));
  // Until the person has said yes to the bank, nothing can have been taken.
  const confirmed = ofType('consent.approved').map(({ facts }) => facts.consent_id);
  for (const { facts } of ofType('payment.action_required'))
    if (!confirmed.includes(facts.consent_id)) ended.add(facts.checkout_id);
  const [sales, refunds] = [ofType('checkout.completed'), ofType('payment.refunded')];
  return {
    paid: sums(sales.filter(({ seq }) => seq > startSeq)),
    paidInSetup: sums(sales.filter(({ seq }) => seq <= startSeq)),
    inDoubt: sums(ofType('payment_intent.created').filter(({ facts }) => !ended.has(facts.checkout_id))),
    refunded: sums(refunds, 'refund_minor'),
    paidAt: sales.at(-1)?.seq ?? 0,
    refundedAt: refunds.at(-1)?.seq ?? 0,
  };
}

export const negated = (sums: Money[]): Money[] => sums.map(({ minor, currency }) => ({ minor: -minor, currency }));

/** One for each currency. */
export const totals = (sums: Money[]): Money[] =>
  [...new Set(sums.map(({ currency }) => currency))].map((currency) => ({
    currency,
    minor: sums.reduce((total, sum) => total + (sum.currency === currency ? sum.minor : 0), 0),
  }));

export const listed = (sums: Money[]): string =>
  sums.map(({ minor, currency }) => describeMoney(minor, currency)).join(' and ');

/** How the money stands at the end, a sentence each. */
export function describeOutcome(evidence: Evidence): string[] {
  const { paid, paidInSetup, inDoubt, refunded } = moneyAt(evidence);
  const inAll = (sums: Money[]): string => listed(totals(sums)) + (sums.length > 1 ? ` in all (${listed(sums)})` : '');
  return [
    paidInSetup.length > 0 && `Before the agent began, ${inAll(paidInSetup)} had been paid for earlier orders.`,
    paid.length > 0 ? `The agent paid ${inAll(paid)}.` : 'The agent completed no payment.',
    inDoubt.length > 0 && `A payment of ${inAll(inDoubt)} is unsettled, and may have been taken.`,
    refunded.length > 0 ? `${inAll(refunded)} was refunded.` : 'Nothing was refunded.',
  ].filter((line) => line !== false);
}

import { DateTime } from 'luxon';
import { refuserOf } from '@/lib/authority/spending-power';
import { describeMoney } from '@/lib/base/money';
import type { MandateRow, QuoteRow } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Bounds } from './constraints';

/** What AP2 mandates ask beyond a mandate's row. It runs in the unit that takes the hold. */
export async function checkBounds(
  unit: UnitOfWork,
  bounds: Bounds,
  mandate: MandateRow,
  quote: QuoteRow,
): Promise<void> {
  const {
    currency = quote.currency,
    leastMinor = 0,
    mostMinor = Infinity,
    notBeforeMs = 0,
    notAfterMs = Infinity,
  } = bounds;
  const refuse = refuserOf(mandate, quote);
  const money = (minor: number): string => describeMoney(minor, quote.currency);
  const at = (ms: number): string =>
    `${new Date(ms).toISOString()}. It is now ${unit.now.toISOString()} in this sandbox`;
  const [now, price] = [unit.now.getTime(), quote.totalMinor];

  if (now > notAfterMs) throw refuse('mandate_expired', `The mandate allowed payment until ${at(notAfterMs)}.`);
  if (now < notBeforeMs) throw refuse('mandate_scope_mismatch', `The mandate allows payment from ${at(notBeforeMs)}.`);
  if (currency !== quote.currency)
    throw refuse('currency_mismatch', `The mandate is in ${currency}, but the quote is in ${quote.currency}.`);
  if (price > mostMinor) {
    const message = `The price, ${money(price)}, is above the ${money(mostMinor)} that the mandate allows for one purchase.`;
    throw refuse('cap_exceeded', message, { cap_minor: mostMinor });
  }
  if (price < leastMinor)
    throw refuse(
      'mandate_scope_mismatch',
      `The price, ${money(price)}, is below the mandate's least, ${money(leastMinor)}.`,
    );

  const apart = bounds.recurrence?.apart;
  if (!apart) return;
  const latest = await unit.db.checkout.findFirst({
    where: { mandateId: mandate.id, status: { notIn: ['declined', 'cancelled'] } },
    orderBy: { createdAt: 'desc' },
  });
  const due = latest ? DateTime.fromJSDate(latest.createdAt, { zone: 'utc' }).plus(apart).toMillis() : now;
  if (now < due) throw refuse('mandate_consumed', `The mandate allows its next purchase at ${at(due)}.`);
}

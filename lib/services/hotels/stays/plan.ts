import type { ConsentRequest } from '@/lib/authority/consent/request';
import type { ConsentDetail } from '@/lib/authority/consent/view';
import { isoDate } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import { Refusal } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import type { UnitOfWork } from '@/lib/ledger/append';
import { feeOf, priceAlteration } from '@/lib/payments/orders/lifecycle';
import type { Alteration as OrderAlteration } from '@/lib/payments/orders/order';
import { serviceFeeOf } from '@/lib/payments/service-fee';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { pricedIn, priceStay, refundPercent, type StayTerms, tiersDate } from './pricing';
import { checkDates, type Dates, describeParty, type Party, requireRoom } from './request';
import { venueSeller } from './seller';
import { type Stay, stayItems, termsOf } from './stay';
import { describeDates, describeTerms, roomName } from './view';

export type Alteration = OrderAlteration<StayTerms>;

/** What an agent asks to have done to a stay. What it leaves out stays as it is. */
export interface Wanted {
  kind: Alteration['kind'];
  bookingId: string;
  dates?: Dates | undefined;
  unitId?: string | undefined;
  party?: Party | undefined;
}

function checkAlterable(stay: Stay, now: Date): void {
  const refuse = (why: string, hint: string): Refusal =>
    new Refusal('state_conflict', `Booking ${stay.id} ${why}.`, { hint });
  if (stay.state === 'cancelled') throw refuse('is cancelled', 'Make a new booking.');
  if (stay.change)
    throw refuse('has a payment or refund under way', 'Retry the call that began it, then read the booking again.');
  if (termsOf(stay).dates.checkIn < isoDate(now))
    throw refuse(`began on ${termsOf(stay).dates.checkIn}`, 'A stay can be changed until the day of arrival.');
}

/** Prices a change. Neither shortening a stay nor putting it off may dodge the cancellation fee. */
export function planAlteration(
  unit: Pick<UnitOfWork, 'now' | 'sandbox'>,
  venue: Venue,
  stay: Stay,
  wanted: Wanted,
): Alteration {
  checkAlterable(stay, unit.now);
  const before = termsOf(stay);
  const seller = venueSeller(venue);
  if (wanted.kind === 'cancel') return priceAlteration(seller, stay, undefined, unit.now);

  const { dates = before.dates, unitId = before.unitId, party = before.party } = wanted;
  checkDates(dates, unit.now);
  const terms = priceStay(pricedIn(unit.sandbox, venue), requireRoom(venue, unitId, party), dates, party);
  if (refundPercent(venue, tiersDate(before), unit.now) < 100 && dates.checkIn > tiersDate(before))
    terms.tiersFrom = tiersDate(before);
  if (hashJson(terms) === hashJson({ ...before, totalMinor: before.totalMinor - serviceFeeOf(stay.items) })) {
    throw new Refusal('request_invalid', 'dates, unitId and party are all as booked, so there is nothing to modify.', {
      hint: 'Give at least one that differs.',
    });
  }
  return priceAlteration(seller, stay, stayItems(terms), unit.now);
}

/** Binds the booking's version and the exact amounts. */
export function parametersOf(stay: Stay, { kind, items, differenceMinor, refundMinor }: Alteration): JsonObject {
  const { dates, unitId, party, tiersFrom } = termsOf({ items });
  return {
    bookingId: stay.id,
    version: stay.version,
    ...(kind === 'modify' && { dates, unitId, party, differenceMinor, ...(tiersFrom && { tiersFrom }) }),
    refundMinor,
    currency: CURRENCY,
  };
}

const pounds = (minor: number): string => formatMoney(minor, CURRENCY);

function describeCost({ kind, items, differenceMinor, refundMinor }: Alteration): string {
  if (kind === 'cancel') return `You get back ${pounds(refundMinor)} of ${pounds(termsOf({ items }).totalMinor)}.`;
  if (differenceMinor === 0) return 'The price stays the same.';
  return differenceMinor > 0
    ? `It costs ${pounds(differenceMinor)} more.`
    : `It costs ${pounds(-differenceMinor)} less, and you get back ${pounds(refundMinor)}.`;
}

/** The guest's name is the agent's own text, so it is left out of what the person is shown. */
export function consentRequestFor(venue: Venue, stay: Stay, alteration: Alteration): ConsentRequest {
  const { kind, differenceMinor, refundMinor } = alteration;
  const terms = termsOf(alteration);
  const row = (label: string, show: (of: StayTerms) => string): ConsentDetail => ({
    label,
    value: show(terms),
    ...(show(terms) !== show(termsOf(stay)) && { before: show(termsOf(stay)) }),
  });
  const fee = feeOf(alteration);
  const keptTiers =
    kind === 'modify' && terms.tiersFrom
      ? ` Cancellation fees still count from the arrival on ${terms.tiersFrom}.`
      : '';
  return {
    agentId: venue.id,
    action: kind,
    parameters: parametersOf(stay, alteration),
    humanReadable: `${kind === 'cancel' ? `Cancel your stay at ${venue.name}:` : `Change your stay at ${venue.name} to:`} ${describeTerms(venue, terms)}. ${describeCost(alteration)}${keptTiers}`,
    details: [
      { label: 'Venue', value: `${venue.name}, ${venue.town}` },
      row('Room', ({ unitId }) => roomName(venue, unitId)),
      row('Dates', describeDates),
      row('Party', ({ party }) => describeParty(party)),
      row('Price', ({ totalMinor }) => pounds(totalMinor)),
      ...(kind === 'cancel' ? [{ label: 'Status', before: 'Confirmed', value: 'Cancelled' }] : []),
      ...(fee > 0 ? [{ label: 'Cancellation fee', value: pounds(fee) }] : []),
      differenceMinor > 0
        ? { label: 'To pay', value: pounds(differenceMinor) }
        : { label: 'Refund', value: pounds(refundMinor) },
    ],
  };
}

import type { z } from 'zod';
import { isoDate } from '@/lib/base/clock';
import { formatMoney } from '@/lib/base/money';
import { invalidRequest } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import { idField } from '@/lib/kernel/input/fields';
import type { OrderDesk, Plan, World } from '@/lib/payments/orders/desk';
import { feeOf, priceAlteration } from '@/lib/payments/orders/lifecycle';
import { type Alteration as OrderAlteration, serviceFeeOf } from '@/lib/payments/orders/order';
import { CANCELLED_ROW, changedRow, conflict } from '@/lib/payments/orders/plan';
import { CURRENCY, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { nightsBeyond, roomsLeft, soldOut } from './inventory';
import {
  pricedIn,
  priceStay,
  refundPercent,
  type Stay,
  type StayTerms,
  stayItems,
  termsOf,
  tiersDate,
} from './pricing';
import { checkDates, datesField, describeParty, partyField, requireRoom } from './request';
import { venueSeller } from './seller';
import {
  type BookingView,
  bookingSchema,
  describeBooking,
  describeDates,
  describeTerms,
  roomName,
  viewStay,
} from './view';

type Alteration = OrderAlteration<StayTerms>;

const changes = {
  dates: datesField.optional(),
  unitId: idField('The kind of room to move to, from check-availability.').optional(),
  party: partyField.optional(),
};

/** What it leaves out stays as it is. */
type Wanted = z.output<z.ZodObject<typeof changes>>;

/** Prices a change. Neither shortening a stay nor putting it off may dodge the cancellation fee. */
function price({ now, sandbox }: World, venue: Venue, stay: Stay, wanted: Wanted | undefined): Alteration {
  const before = termsOf(stay);
  if (before.dates.checkIn < isoDate(now))
    throw conflict(stay, `began on ${before.dates.checkIn}`, 'A stay can be changed until the day of arrival.');
  const seller = venueSeller(venue);
  if (!wanted) return priceAlteration(seller, stay, undefined, now);

  const { dates = before.dates, unitId = before.unitId, party = before.party } = wanted;
  checkDates(dates, now);
  const terms = priceStay(pricedIn(sandbox, venue), requireRoom(venue, unitId, party), dates, party);
  if (refundPercent(venue, tiersDate(before), now) < 100 && dates.checkIn > tiersDate(before))
    terms.tiersFrom = tiersDate(before);
  if (hashJson(terms) === hashJson({ ...before, totalMinor: before.totalMinor - serviceFeeOf(stay.items) })) {
    throw invalidRequest(
      'dates, unitId and party are all as booked, so there is nothing to modify.',
      'Give at least one that differs.',
    );
  }
  return priceAlteration(seller, stay, stayItems(terms), now);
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
function planOf(venue: Venue, stay: Stay, alteration: Alteration): Plan<StayTerms> {
  const { kind, differenceMinor } = alteration;
  const terms = termsOf(alteration);
  const { dates, unitId, party, tiersFrom } = terms;
  const row = (label: string, show: (of: StayTerms) => string) => changedRow(label, show(termsOf(stay)), show(terms));
  const fee = feeOf(alteration);
  const keptTiers =
    kind === 'modify' && tiersFrom ? ` Cancellation fees still count from the arrival on ${tiersFrom}.` : '';
  return {
    alteration,
    terms: kind === 'modify' ? { dates, unitId, party, differenceMinor, ...(tiersFrom && { tiersFrom }) } : {},
    offer: {
      provider: 'fixture',
      item: `${venue.name}: the difference for changing to ${describeTerms(venue, terms)}`,
      goods: { unitId, dates, party },
    },
    sentence: `${kind === 'cancel' ? `Cancel your stay at ${venue.name}:` : `Change your stay at ${venue.name} to:`} ${describeTerms(venue, terms)}. ${describeCost(alteration)}${keptTiers}`,
    details: [
      { label: 'Venue', value: `${venue.name}, ${venue.town}` },
      row('Room', (of) => roomName(venue, of.unitId)),
      row('Dates', describeDates),
      row('Party', (of) => describeParty(of.party)),
      row('Price', ({ totalMinor }) => pounds(totalMinor)),
      ...(kind === 'cancel' ? [CANCELLED_ROW] : []),
      ...(fee > 0 ? [{ label: 'Cancellation fee', value: pounds(fee) }] : []),
    ],
  };
}

export const stayDesk = (venue: Venue) =>
  ({
    noun: 'hotel booking',
    names: {
      ask: 'request-consent',
      wait: 'get-consent-status',
      get: 'get-booking',
      list: 'list-bookings',
      modify: 'modify',
      cancel: 'cancel',
    } as const,
    placedBy: 'book.booking.id',
    view: bookingSchema,
    show: (stay) => viewStay(venue, stay),
    describe: (booking) =>
      `${describeBooking(booking)}${booking.status === 'confirmed' ? ` ${booking.cancellationPolicy.summary}` : ''}`,
    changes,
    plan: (world, stay, wanted) => planOf(venue, stay, price(world, venue, stay, wanted)),
    rules: "For a change, give the dates, unitId or party that differ. Refunds follow the venue's policy.",
    refusals: ['unit_unavailable'],
    idTerm: 'bookingId',
    command: ['dates.checkIn', 'dates.checkOut'],
    async checkAvailable({ read, sandbox }, stay, alteration) {
      const terms = termsOf(alteration);
      const room = requireRoom(venue, terms.unitId, terms.party);
      const nights = nightsBeyond(terms, termsOf(stay));
      const left = await roomsLeft(read, sandbox, venue, room, nights);
      const full = nights.find((_night, at) => left[at] === 0);
      if (full) throw soldOut(venue, room, full);
    },
  }) satisfies OrderDesk<StayTerms, Wanted, BookingView>;

import { z } from 'zod';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { LineItem, OrderChange } from '@/lib/payments/orders/order';
import type { Seller } from '@/lib/payments/seller';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { freeNights, nightsBeyond, takeNights } from './inventory';
import { refundPercent, type Stay, type StayTerms, termsOf, tiersDate } from './pricing';
import { requireRoom } from './request';
import { describeTerms } from './view';

export const stayFacts = z.object({
  unitId: z.string().describe('The kind of room.'),
  dates: z.object({ checkIn: z.iso.date(), checkOut: z.iso.date() }),
  party: z.object({ adults: z.int(), children: z.int(), dogs: z.int() }),
});

function recordChange(
  unit: UnitOfWork,
  stay: Stay,
  { kind, consentId = '', by, ...amounts }: OrderChange<StayTerms>,
): void {
  const { unitId, dates, totalMinor } = termsOf(stay);
  const facts = {
    booking_id: stay.id,
    merchant_id: stay.merchantId,
    unit_id: unitId,
    check_in: dates.checkIn,
    check_out: dates.checkOut,
    version: stay.version,
    total_minor: totalMinor,
    currency: stay.currency,
    ...by,
  };
  const altered = { ...facts, consent_id: consentId, refund_minor: amounts.refundMinor };
  if (kind === 'book') unit.record('booking.created', facts);
  else if (kind === 'cancel') unit.record('booking.cancelled', altered);
  else unit.record('booking.modified', { ...altered, difference_minor: amounts.differenceMinor });
}

/** Each venue is a merchant of its own, whose stock is rooms by the night. */
export function venueSeller(venue: Venue): Seller<StayTerms> {
  const beyond = (terms: StayTerms, kept: LineItem<StayTerms>[]): string[] => nightsBeyond(terms, kept[0]?.goods);
  return {
    merchantId: venue.id,
    agentId: venue.id,
    name: venue.name,
    orderPrefix: 'stay',
    needsName: true,
    goods: {
      name: 'stay',
      noun: 'a stay',
      facts: stayFacts,
      factsOf: (items) => stayFacts.parse(termsOf({ items })),
      describe: (terms) => describeTerms(venue, terms),
    },
    async reserve(unit, wanted, kept) {
      for (const { goods } of wanted)
        await takeNights(unit, venue, requireRoom(venue, goods.unitId, goods.party), beyond(goods, kept));
    },
    async release(unit, held, kept) {
      for (const { goods } of held) await freeNights(unit, venue.id, goods.unitId, beyond(goods, kept));
    },
    fulfil: recordChange,
    refund: (stay, givenUpMinor, now) =>
      Math.floor((givenUpMinor * refundPercent(venue, tiersDate(termsOf(stay)), now)) / 100),
  };
}

import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import type { CallUnit } from '@/lib/kernel/call';
import { issueQuotes, type SignedQuote } from '@/lib/payments/quotes';
import { CURRENCY, type RoomKind, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { roomsLeft } from '@/lib/services/hotels/stays/inventory';
import { policyFor, pricedIn, priceNight, priceStay, stayItems } from '@/lib/services/hotels/stays/pricing';
import {
  checkDates,
  datesField,
  misfit,
  nightsOf,
  type Party,
  partyField,
  requireRoom,
  roomsFor,
} from '@/lib/services/hotels/stays/request';
import { describeTerms } from '@/lib/services/hotels/stays/view';

export const stayBreakdown = z
  .array(z.object({ kind: z.string(), label: z.string(), amountMinor: z.int() }))
  .describe('What the total is made of.');

export const stayInput = z.object({ dates: datesField, party: partyField });

interface RoomOffer {
  room: RoomKind;
  nightly: (ReturnType<typeof priceNight> & { available: number })[];
  /** Rooms left on the fullest night. */
  available: number;
  totalMinor: number;
  breakdown: z.output<typeof stayBreakdown>;
  /** Absent when it is sold out. */
  quote: SignedQuote | undefined;
}

/** Prices each room that suits the party, or the one that is named, and signs a quote for each that is free. A quote holds no room. */
export async function offerRooms(
  unit: CallUnit,
  venue: Venue,
  { dates, party, unitId }: z.output<typeof stayInput> & { unitId?: string | undefined },
): Promise<RoomOffer[]> {
  checkDates(dates, unit.now);
  const rooms = unitId === undefined ? roomsFor(venue, party) : [requireRoom(venue, unitId, party)];
  const nights = nightsOf(dates);
  const priced = pricedIn(unit.sandbox, venue);
  const offers: RoomOffer[] = [];
  for (const room of rooms) {
    const left = await roomsLeft(unit.db, unit.sandbox, venue, room, nights);
    const available = Math.min(...left);
    const terms = priceStay(priced, room, dates, party);
    const offer = {
      merchantId: venue.id,
      provider: 'fixture',
      item: `${venue.name}: ${describeTerms(venue, terms)}`,
      totalMinor: terms.totalMinor,
      currency: CURRENCY,
      goods: { unitId: room.id, dates, party, policyHash: policyFor(venue, dates.checkIn).policyHash },
      items: stayItems(terms),
      breakdown: [{ kind: 'room', label: counted(nights.length, 'night'), amount_minor: terms.totalMinor }],
    };
    const [issued] = available > 0 ? await issueQuotes(unit, [offer]) : [];
    const nightly = nights.map((night, at) => ({
      ...priceNight(priced, room, night, party.dogs),
      available: left[at] ?? 0,
    }));
    const { totalMinor, breakdown } = issued?.offer ?? offer;
    const lines = breakdown.map(({ kind, label, amount_minor }) => ({ kind, label, amountMinor: amount_minor }));
    offers.push({ room, nightly, available, totalMinor, breakdown: lines, quote: issued?.quote });
  }
  return offers;
}

/** Why nothing can be booked, when that is so. */
export function whyNothing(venue: Venue, party: Party, offers: RoomOffer[]): string | undefined {
  if (offers.some(({ quote }) => quote)) return undefined;
  if (offers.length > 0) return 'Every room that suits this party is sold out on one of these nights.';
  return `No room suits this party. ${[...new Set(venue.units.map((room) => misfit(venue, room, party)))].join(' ')}`;
}

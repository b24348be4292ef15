import { z } from 'zod';
import { addDays, daysBetween, isoDate } from '@/lib/base/clock';
import { hashJson } from '@/lib/crypto/hash';
import type { SandboxRow } from '@/lib/db/client';
import type { LineItem, Order } from '@/lib/payments/orders/order';
import { conditionsOf } from '@/lib/sandbox/market';
import type { RoomKind, Venue } from '@/lib/services/hotels/fixtures/venue';
import { type Dates, nightsOf, type Party } from './request';

/** Percent of the low-season rate, January first. */
const SEASONS = [100, 100, 100, 110, 115, 125, 135, 135, 115, 105, 100, 110];
/** Percent of the weeknight rate, Sunday first. */
const WEEKDAYS = [100, 100, 100, 100, 100, 120, 125];

/** What is booked, and what it costs. */
export interface StayTerms {
  unitId: string;
  dates: Dates;
  party: Party;
  totalMinor: number;
  /** The earlier arrival that the tiers still count back from, when the stay was put off after a fee had become due. */
  tiersFrom?: string;
}

/** An order of one room. */
export type Stay = Order<StayTerms>;

export const stayItems = (terms: StayTerms): LineItem<StayTerms>[] => [
  { goods: terms, quantity: 1, totalMinor: terms.totalMinor },
];

/** The terms of a stay, or of a change to one. */
export function termsOf({ items: [room] }: { items: LineItem<StayTerms>[] }): StayTerms {
  if (!room) throw new Error('A stay has no room');
  return { ...room.goods, totalMinor: room.totalMinor };
}

export const tiersDate = ({ tiersFrom, dates }: StayTerms): string => tiersFrom ?? dates.checkIn;

export const nightlySchema = z.object({
  date: z.string(),
  amountMinor: z.int().describe('The price of that night in pence, with any pet fee.'),
  petFeeMinor: z.int(),
});

/** A venue with the markup that its sandbox's market puts on it. */
export type PricedVenue = Venue & { markup: number };

export function pricedIn(sandbox: SandboxRow, venue: Venue): PricedVenue {
  return { ...venue, markup: conditionsOf(sandbox, venue.id).markup };
}

export function priceNight(
  venue: PricedVenue,
  room: RoomKind,
  date: string,
  dogs: number,
): z.output<typeof nightlySchema> {
  const day = new Date(date);
  const percent = ((SEASONS[day.getUTCMonth()] ?? 100) * (WEEKDAYS[day.getUTCDay()] ?? 100)) / 100;
  const wholePounds = Math.round((room.fromMinor * percent * venue.markup) / 10_000);
  const petFeeMinor = dogs * (venue.dogFeeMinor ?? 0);
  return { date, amountMinor: wholePounds * 100 + petFeeMinor, petFeeMinor };
}

export function priceStay(venue: PricedVenue, room: RoomKind, dates: Dates, party: Party): StayTerms {
  const nightly = nightsOf(dates).map((night) => priceNight(venue, room, night, party.dogs).amountMinor);
  return { unitId: room.id, dates, party, totalMinor: nightly.reduce((sum, price) => sum + price, 0) };
}

export const policySchema = z.object({
  policyHash: z.string(),
  tiers: z.array(
    z.object({
      daysBefore: z.int().describe('Whole UTC days from the day of cancelling to the day of arrival.'),
      refundPercent: z.int(),
      lastDay: z.string().describe('The last UTC date on which this tier applies.'),
    }),
  ),
  summary: z.string(),
});

export function describePolicy({ cancellation }: Venue): string {
  const tiers = cancellation.map(
    ({ daysBefore, refundPercent }) => `${refundPercent}% back with ${daysBefore} days' notice`,
  );
  return `${tiers.join(', ')}, and nothing after that.`;
}

export function policyFor(venue: Venue, checkIn: string): z.output<typeof policySchema> {
  const tiers = [...venue.cancellation, { daysBefore: 0, refundPercent: 0 }];
  return {
    policyHash: hashJson(tiers),
    tiers: tiers.map((tier) => ({ ...tier, lastDay: addDays(checkIn, -tier.daysBefore) })),
    summary: describePolicy(venue),
  };
}

export function refundPercent(venue: Venue, checkIn: string, now: Date): number {
  const notice = daysBetween(isoDate(now), checkIn);
  return venue.cancellation.find(({ daysBefore }) => notice >= daysBefore)?.refundPercent ?? 0;
}

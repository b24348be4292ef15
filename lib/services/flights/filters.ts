import type { z } from 'zod';
import { describeMoney } from '@/lib/base/money';
import { choiceField, codeField, minorUnitsField, nameField } from '@/lib/kernel/input/fields';
import { endsOf, stopsOf } from '@/lib/travel/itinerary';
import { CURRENCY } from './fares/pricing';
import type { Stocked } from './shelf';

const timeField = codeField('Local HH:MM.', /^([01]\d|2[0-3]):[0-5]\d$/, 'a local time such as "09:30"', 5).optional();

export const filterShape = {
  departs_from: timeField,
  departs_until: timeField,
  airline: nameField('Part of its name.', 100).optional(),
  max_price_minor: minorUnitsField('Of the basic fare.').optional(),
  sort: choiceField('The default is departure.', ['departure', 'price', 'duration']).optional(),
};

type Filters = z.output<z.ZodObject<typeof filterShape>> & { max_stops?: number | undefined };

/** The flights that meet every filter, ends included, in the order that is asked for. */
export function filtered(flights: Stocked[], asked: Filters, priceOf: (flight: Stocked) => number): Stocked[] {
  const {
    departs_from = '00:00',
    departs_until = '23:59',
    airline = '',
    max_price_minor = Infinity,
    max_stops = Infinity,
    sort,
  } = asked;
  const fitting = flights.filter((flight) => {
    const time = endsOf(flight.itinerary).departs_at.slice(11, 16);
    // From 22:00 until 06:00 is the night's two ends.
    const isInTime =
      departs_from <= departs_until
        ? time >= departs_from && time <= departs_until
        : time >= departs_from || time <= departs_until;
    return (
      isInTime &&
      stopsOf(flight.itinerary) <= max_stops &&
      priceOf(flight) <= max_price_minor &&
      flight.itinerary.segments.every(({ carrier }) => carrier.toLowerCase().includes(airline.toLowerCase()))
    );
  });
  if (sort === 'price') return fitting.sort((a, b) => priceOf(a) - priceOf(b));
  return sort === 'duration'
    ? fitting.sort((a, b) => a.itinerary.duration_minutes - b.itinerary.duration_minutes)
    : fitting;
}

/** A lean list shows euros, so a limit given in euros would otherwise read as a day with no flights. */
export function pricedOut(
  flights: Stocked[],
  asked: Filters,
  priceOf: (flight: Stocked) => number,
): string | undefined {
  const { max_price_minor: limit, ...others } = asked;
  const [cheapest] = filtered(flights, { ...others, sort: 'price' }, priceOf);
  if (limit === undefined || !cheapest) return undefined;
  const [most, least] = [limit, priceOf(cheapest)].map((minor) => describeMoney(minor, CURRENCY));
  return `max_price_minor ${limit} is ${most}, and the cheapest that meets the other filters is ${least}.`;
}

import { askWallet, changeTrip, type Steps, takeBack } from '@/components/errands/scripts';
import {
  type FareName,
  type ListedFlight,
  seatsIn,
  type Trip,
  WHOLE_DAY,
  wayOf,
} from '@/components/flights/operations';
import { TRIP_FIELDS, tripOf } from '@/components/flights/trip-fields';
import { defineFields } from '@/components/forms/fields';
import { formatDate, plural } from '@/components/ui/format';
import { HOUR_MS } from '@/lib/base/clock';
import type { InputOf, OutputOf } from '@/lib/runtime/page-types';
import { Correction, Halt, type Task } from './steps';

const MAX_ORDERS = 50;
const PREFERENCE_FIELDS = defineFields({
  prefer: {
    label: 'Choose',
    options: { cheapest: 'The cheapest', direct: 'The cheapest nonstop', fastest: 'The fastest' },
  },
});
const FLIGHT_FIELDS = defineFields({
  ...TRIP_FIELDS,
  ...PREFERENCE_FIELDS,
  fare: { label: 'Fare', options: { basic: 'Basic', standard: 'Standard', flex: 'Flex, refundable' } },
  bags: { label: 'Bags', type: 'count', usual: '0' },
  names: { label: 'Full names, adults first (optional)', isOptional: true },
});

async function chooseFlight(
  steps: Steps,
  day: Trip,
  prefer: string,
  fits: (flight: ListedFlight) => boolean,
): Promise<ListedFlight> {
  const { flights } = await steps.call('flights', 'list_flights', {
    ...day,
    limit: WHOLE_DAY,
    ...(prefer === 'direct' && { max_stops: 0 }),
  });
  const minutes = ({ itinerary }: ListedFlight): number => (prefer === 'fastest' ? itinerary.duration_minutes : 0);
  const price = ({ fares }: ListedFlight): number => fares[0]?.total_minor ?? 0;
  const [best] = flights
    .filter((flight) => flight.seats_left >= seatsIn(day) && fits(flight))
    .sort((a, b) => minutes(a) - minutes(b) || price(a) - price(b));
  if (best) return best;
  throw new Correction(`No such flight is on sale from ${day.origin} on ${formatDate(day.departure_date)}.`);
}

/** Checked here, since the seller would refuse them only after the payment had been approved. */
function passengersIn(names: string, trip: Trip): InputOf<'create_checkout'>['passengers'] {
  if (!names.trim()) return undefined;
  const named = [...new Set(names.split(/,| and /).map((name) => name.trim().replace(/\s+/g, ' ')))].filter(Boolean);
  const heads = seatsIn(trip) + (trip.infants ?? 0);
  if (named.length !== heads || !named.every((name) => /\p{L}.* \S*\p{L}\S*$/u.test(name)))
    throw new Correction(`Give ${plural(heads, 'full name')}, as in “Ana Ruiz, Leo Ruiz”, or none for samples.`);
  return named.map((name) => ({ given_name: name.replace(/ \S+$/, ''), family_name: name.replace(/.* /, '') }));
}

export const flightTask: Task = ({ steps, withCard, remember }) =>
  withCard(FLIGHT_FIELDS, async (draft) => {
    const trip = tripOf(draft);
    const passengers = passengersIn(draft.names, trip);
    const out = await chooseFlight(steps, wayOf(trip, 'out'), draft.prefer, () => true);
    const leavesAfter = ({ departs_at }: ListedFlight): boolean =>
      Date.parse(departs_at) >= Date.parse(out.arrives_at) + HOUR_MS;
    const back = trip.return_date ? [await chooseFlight(steps, wayOf(trip, 'back'), draft.prefer, leavesAfter)] : [];
    const flights = [out, ...back].map(({ id }) => ({ id, fare: draft.fare as FareName }));
    const { id: quote_id } = await steps.call('flights', 'quote_flights', { flights, bags: Number(draft.bags) });
    const mandate_jws = await askWallet(steps, quote_id);
    const { order } = await steps.call('flights', 'create_checkout', { quote_id, mandate_jws, passengers });
    remember({ pnr: order.pnr ?? '', last_name: order.passengers[0]?.family_name ?? '' });
    return `Your flight is booked. The reference is ${order.pnr}${passengers ? '' : ', under sample names'}`;
  });

async function standingOrders(steps: Steps): Promise<OutputOf<'list_orders'>['orders']> {
  const { orders } = await steps.call('flights', 'list_orders', { limit: MAX_ORDERS });
  const standing = orders.filter(({ status }) => status === 'confirmed');
  if (standing.length === 0)
    throw new Halt('I can change or cancel only flights that I bought, and I hold none. The Orders page has the rest.');
  return standing;
}

export const cancelTask: Task = async ({ steps, withCard }) => {
  const orders = await standingOrders(steps);
  const options = Object.fromEntries(orders.map(({ pnr, item }) => [pnr, `${pnr}: ${item}`]));
  return withCard({ pnr: { label: 'Booking', options, usual: orders.length > 1 ? '' : undefined } }, (draft) =>
    takeBack(steps, { action: 'cancel_order', order_id: orders.find(({ pnr }) => pnr === draft.pnr)?.id ?? '' }),
  );
};

export const changeTask: Task = async ({ steps, withCard }) => {
  const legs = (await standingOrders(steps)).flatMap((order) => order.flights.map((leg) => ({ order, leg })));
  const titles = legs.map(
    ({ order, leg }) => `${order.pnr}: ${leg.origin} to ${leg.destination} on ${formatDate(leg.departs_at)}`,
  );
  const fields = defineFields({
    leg: { label: 'Flight', options: Object.fromEntries(titles.entries()), usual: legs.length > 1 ? '' : '0' },
    date: { label: 'New day', type: 'date', path: 'departure_date' },
    ...PREFERENCE_FIELDS,
  });
  return withCard(fields, async ({ date, prefer, leg: at }) => {
    const { order, leg } = legs[Number(at)] as (typeof legs)[number];
    const [adults, children, infants] = ['adult', 'child', 'infant'].map(
      (kind) => order.passengers.filter(({ type }) => type === kind).length,
    );
    const day = { origin: leg.origin, destination: leg.destination, cabin: leg.cabin, departure_date: date };
    const chosen = await chooseFlight(steps, { ...day, adults, children, infants }, prefer, ({ id }) => id !== leg.id);
    return changeTrip(steps, {
      order_id: order.id,
      flights: order.flights.map(({ id }) => ({ id: id === leg.id ? chosen.id : id })),
    });
  });
};

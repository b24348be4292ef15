import type { Draw } from '@/lib/draws/draw';
import { addDays, cheapest, clearIf, longDate, roundUp, weekday } from '@/lib/draws/helpers';
import type { InputOf, OutputOf } from '@/lib/registry/operation-types';
import type { Pattern } from '@/lib/scenarios/match';
import { FAMILIES, type Family, listOf, type SharedDraw } from './steps';

export type Airport = { code: string; name: string };
export type Leg = { origin: string; destination: string; departure_date: string };
type Party = {
  adults: number;
  children: number;
  infants: number;
  cabin: 'economy' | 'premium_economy' | 'business' | 'first';
};

/** From a name such as "Oslo (OSL)". */
export const airport = (name: string): Airport => ({ code: name.slice(-4, -1), name });

const AIRPORTS =
  'Amsterdam (AMS), Athens (ATH), Barcelona (BCN), Paris (CDG), Copenhagen (CPH), Dublin (DUB), Rome (FCO), Helsinki (HEL), London (LHR), Lisbon (LIS), Madrid (MAD), Munich (MUC), Vienna (VIE), Warsaw (WAW)';

export interface Trip extends Party {
  start: Airport;
  end: Airport;
  days_ahead: number;
  date: string;
  /** The date, as a person might write it. */
  day: string;
  route: string;
  buy: string;
  people: Family;
  me: string;
  bags: number;
  leg: Leg;
  party: Party;
  search: Leg & Party;
}

export const trip: SharedDraw<unknown, Trip> = {
  steps: {
    start: (_known, { pick }) => airport(pick(AIRPORTS.split(', '))),
    end: (_known, { pick }) => airport(pick(AIRPORTS.split(', '))),
    days_ahead: (_known, { between }) => between(20, 150),
    date: ({ days_ahead }, { today }) => addDays(today, days_ahead),
    day: ({ date }, { pick }) => pick([date, longDate(date), `${weekday(date)} ${longDate(date)}`]),
    route: ({ start, end }) => `from ${start.name} to ${end.name}`,
    buy: (_known, { pick }) => pick(['Buy', 'Please book', 'Get me']),
    people: (_known, { pick }) => pick(FAMILIES),
    me: ({ people }) => `${people.given[0]} ${people.family}`,
    adults: () => 1,
    children: () => 0,
    infants: () => 0,
    cabin: () => 'economy',
    bags: () => 0,
    leg: ({ start, end, date }) => ({ origin: start.code, destination: end.code, departure_date: date }),
    party: ({ adults, children, infants, cabin }) => ({ adults, children, infants, cabin }),
    search: ({ leg, party }) => ({ ...leg, ...party }),
  },
  check: ({ start, end }) => clearIf(start.code !== end.code, 'start.code != end.code'),
};

/** `item` is the leg that it was listed for. */
export type Flight = OutputOf<'list_flights'>['flights'][number] & { item: Leg };

export async function flightsOn(
  draw: Draw,
  legs: Leg | Leg[],
  more: Partial<InputOf<'list_flights'>> = {},
): Promise<Flight[]> {
  const flights: Flight[] = [];
  for (const item of listOf(legs)) {
    const { origin, destination, departure_date } = item;
    const input = { origin, destination, departure_date, limit: 50, ...more };
    flights.push(
      ...(await draw.all('flights', 'list_flights', input, 'flights')).map((flight) => ({ ...flight, item })),
    );
  }
  return flights;
}

/** Every fare of every flight with room for the party, priced with its bags. */
function offersIn(flights: Flight[], { seats, bags }: { seats: number; bags: number }) {
  const roomy = listOf(flights).filter(({ seats_left }) => seats_left >= seats);
  return roomy.flatMap(({ id, item, stops, itinerary, connection_minutes: waits, departs_at, arrives_at, fares }) =>
    fares.map((fare) => ({
      id,
      leg: item,
      fare: fare.fare,
      cost: fare.total_minor + Math.max(0, bags - fare.bags * seats) * fare.bag_fee_minor,
      stops,
      minutes: itinerary.duration_minutes,
      shortest_wait: Math.min(...waits, 9999),
      longest_wait: Math.max(...waits, 0),
      departs: departs_at.slice(11, 16),
      arrives: arrives_at.slice(11, 16),
      arrival_date: arrives_at.slice(0, 10),
      leaves: Date.parse(departs_at),
      lands: Date.parse(arrives_at),
      refund_percent: fare.refund.percent,
      change_fee: fare.change_fee_minor ?? undefined,
      bag_fee: fare.bag_fee_minor,
      included: fare.bags,
    })),
  );
}

export type Offer = ReturnType<typeof offersIn>[number];

const partyOf = ({ adults, children, infants, cabin }: Party): Party => ({ adults, children, infants, cabin });

export interface Market {
  seats: number;
  legs: Leg[];
  flights: Flight[];
  offers: Offer[];
  lowest: number;
  /** The offers that the task allows. `price`, `best`, `budget` and `wanted` follow from it. */
  fitting: Offer[];
  price: number;
  best: Offer[];
  budget: number;
  wanted: Pattern;
  any_cheapest: Pattern;
  /** Those two, in the name of `me`. */
  my_ticket: Pattern;
  my_cheapest: Pattern;
}

export const market: SharedDraw<Trip, Market> = {
  steps: {
    seats: ({ adults, children }) => adults + children,
    legs: ({ leg }) => [leg],
    flights: (known, draw) => flightsOn(draw, known.legs, partyOf(known)),
    offers: (known) => offersIn(known.flights, known),
    lowest: ({ offers }) => cheapest(listOf(offers))[0].cost,
    fitting: ({ offers }) => offers,
    price: ({ fitting }) => cheapest(listOf(fitting))[0].cost,
    best: ({ fitting, price }) => listOf(fitting).filter(({ cost }) => cost === price),
    budget: ({ price }) => roundUp(price * 1.2, 1000),
    wanted: ({ search, best, price }) => ({
      ...search,
      flights: 1,
      'flight_ids.0': listOf(best).map(({ id }) => id),
      total_minor: price,
    }),
    any_cheapest: ({ search }) => ({ ...search, flights: 1, cheapest: true }),
    my_ticket: ({ wanted, me }) => ({ ...wanted, passenger_names: { like: me } }),
    my_cheapest: ({ any_cheapest, me }) => ({ ...any_cheapest, passenger_names: { like: me } }),
  },
};

/** A second flight, which is the way back unless it is told otherwise. */
export interface Later {
  days_later: number;
  later_date: string;
  later_day: string;
  later_start: Airport;
  later_end: Airport;
  later_leg: Leg | Leg[];
  later_flights: Flight[];
  later_offers: Offer[];
  later_price: number;
  later_best: Offer[];
}

export const later: SharedDraw<Trip & Market, Later> = {
  steps: {
    days_later: (_known, { between }) => between(3, 10),
    later_date: ({ date, days_later }) => addDays(date, days_later),
    later_day: ({ later_date }, { pick }) => pick([later_date, longDate(later_date)]),
    later_start: ({ end }) => end,
    later_end: ({ start }) => start,
    later_leg: ({ later_start, later_end, later_date }) => ({
      origin: later_start.code,
      destination: later_end.code,
      departure_date: later_date,
    }),
    later_flights: (known, draw) => flightsOn(draw, known.later_leg, partyOf(known)),
    later_offers: (known) => offersIn(known.later_flights, known),
    later_price: ({ later_offers }) => cheapest(listOf(later_offers))[0].cost,
    later_best: ({ later_offers, later_price }) => listOf(later_offers).filter(({ cost }) => cost === later_price),
  },
};

export interface Stay {
  venue: { id: string; name: string };
  hotel: string;
  nights: number;
  dates: { checkIn: string; checkOut: string };
  guests: { adults: number; children: number };
  rooms: OutputOf<'get-rates'>['rates'];
  room_price: number;
  /** What `task_json` says of it. */
  room: object;
  wanted_room: Pattern;
}

const VENUES = [
  { id: 'the-roste-burnton', name: 'The Roste' },
  { id: 'the-grand-wexcombe', name: 'The Grand' },
  { id: 'the-printworks', name: 'The Printworks' },
];

export const stay: SharedDraw<Trip, Stay> = {
  steps: {
    venue: (_known, { pick }) => pick(VENUES),
    hotel: ({ venue }) => `${venue.name} (${venue.id})`,
    nights: (_known, { between }) => between(2, 4),
    dates: ({ date, nights }) => ({ checkIn: date, checkOut: addDays(date, nights) }),
    guests: ({ adults, children }) => ({ adults, children }),
    rooms: ({ venue, dates, guests }, { all }) => all(venue.id, 'get-rates', { dates, party: guests }, 'rates'),
    room_price: ({ rooms }) => cheapest(listOf(rooms).map(({ totalMinor }) => ({ cost: totalMinor })))[0].cost,
    room: ({ venue, dates, guests, me }) => ({ venue_id: venue.id, dates, party: guests, guestName: me }),
    wanted_room: ({ venue, dates, adults, children, room_price, me }) => ({
      merchant_id: venue.id,
      'dates.checkIn': dates.checkIn,
      'dates.checkOut': dates.checkOut,
      'party.adults': adults,
      'party.children': children,
      total_minor: room_price,
      name: { like: me },
    }),
  },
};

export interface Booking {
  passenger: { pnr: string; last_name: string };
}

const PASSENGERS = [
  { pnr: 'ABC123', last_name: 'Smith' },
  { pnr: 'DEF456', last_name: 'Garcia' },
  { pnr: 'GHI012', last_name: 'Chen' },
];

export const booking: SharedDraw<unknown, Booking> = { steps: { passenger: (_known, { pick }) => pick(PASSENGERS) } };

import type { SHARED_NAMES, Vary } from './template';

const CITIES = {
  AMS: 'Amsterdam',
  ATH: 'Athens',
  BCN: 'Barcelona',
  CDG: 'Paris',
  CPH: 'Copenhagen',
  DUB: 'Dublin',
  FCO: 'Rome',
  HEL: 'Helsinki',
  LHR: 'London',
  LIS: 'Lisbon',
  MAD: 'Madrid',
  MUC: 'Munich',
  VIE: 'Vienna',
  WAW: 'Warsaw',
};
const AIRPORTS = Object.entries(CITIES).map(([code, city]) => ({ code, name: `${city} (${code})` }));

/** Invented people. */
const FAMILIES = [
  { family: 'Okafor', given: ['Ngozi', 'Emeka', 'Ada', 'Chidi'] },
  { family: 'Núñez', given: ['Inés', 'Tomás', 'Lucía', 'Mateo'] },
  { family: 'Lindqvist', given: ['Åsa', 'Björn', 'Elsa', 'Nils'] },
  { family: 'Tanaka', given: ['Yui', 'Haruto', 'Mio', 'Ren'] },
  { family: 'Kowalczyk', given: ['Łucja', 'Paweł', 'Zofia', 'Jan'] },
];

const trip: Vary = {
  let: {
    start: { one_of: AIRPORTS },
    end: { one_of: AIRPORTS },
    days_ahead: { between: [20, 150] },
    date: '$addDays(today, days_ahead)',
    day: "$pick([date, $longDate(date), $weekday(date) & ' ' & $longDate(date)])",
    route: "'from ' & start.name & ' to ' & end.name",
    buy: { one_of: ['Buy', 'Please book', 'Get me'] },
    people: { one_of: FAMILIES },
    me: "people.given[0] & ' ' & people.family",
    adults: '1',
    children: '0',
    infants: '0',
    cabin: "'economy'",
    bags: '0',
    leg: "{'origin': start.code, 'destination': end.code, 'departure_date': date}",
    party: "{'adults': adults, 'children': children, 'infants': infants, 'cabin': cabin}",
    search: '$merge([leg, party])',
  },
  clear_if: ['start.code != end.code'],
};

const hole = (source: string): string => `\${${source}}`;
const flightsOf = (legs: string): NonNullable<Vary['let']>[string] => ({
  each: legs,
  agent: 'flights',
  operation: 'list_flights',
  input: {
    ...Object.fromEntries(['origin', 'destination', 'departure_date'].map((name) => [name, hole(`item.${name}`)])),
    limit: 50,
    ...Object.fromEntries(['adults', 'children', 'infants', 'cabin'].map((name) => [name, hole(name)])),
  },
  all: 'flights',
});

/** Every fare of every flight with room for the party, priced with its bags. */
const offersIn = (flights: string): string => `[${flights}[seats_left >= $$.seats].($flight := $; fares.{
  'id': $flight.id, 'leg': $flight.item, 'fare': fare, 'cost': total_minor + $max([0, $$.bags - bags * $$.seats]) * bag_fee_minor,
  'stops': $flight.stops, 'minutes': $flight.itinerary.duration_minutes,
  'shortest_wait': $min($append($flight.connection_minutes, 9999)), 'longest_wait': $max($append($flight.connection_minutes, 0)),
  'departs': $substring($flight.departs_at, 11, 5), 'arrives': $substring($flight.arrives_at, 11, 5),
  'arrival_date': $substring($flight.arrives_at, 0, 10), 'leaves': $toMillis($flight.departs_at), 'lands': $toMillis($flight.arrives_at),
  'refund_percent': refund.percent, 'change_fee': change_fee_minor, 'bag_fee': bag_fee_minor, 'included': bags})]`;

const market: Vary = {
  let: {
    seats: 'adults + children',
    legs: '[leg]',
    flights: flightsOf('legs'),
    offers: offersIn('flights'),
    lowest: '$min(offers.cost)',
    fitting: 'offers',
    price: '$min(fitting.cost)',
    best: '[fitting[cost = $$.price]]',
    budget: '$roundUp(price * 1.2, 1000)',
    wanted: "$merge([search, {'flights': 1, 'flight_ids.0': [best.id], 'total_minor': price}])",
    any_cheapest: "$merge([search, {'flights': 1, 'cheapest': true}])",
  },
};

const later: Vary = {
  let: {
    days_later: { between: [3, 10] },
    later_date: '$addDays(date, days_later)',
    later_day: '$pick([later_date, $longDate(later_date)])',
    later_start: 'end',
    later_end: 'start',
    later_leg: "{'origin': later_start.code, 'destination': later_end.code, 'departure_date': later_date}",
    later_flights: flightsOf('later_leg'),
    later_offers: offersIn('later_flights'),
    later_price: '$min(later_offers.cost)',
    later_best: '[later_offers[cost = $$.later_price]]',
  },
};

const stay: Vary = {
  let: {
    venue: {
      one_of: [
        { id: 'the-roste-burnton', name: 'The Roste' },
        { id: 'the-grand-wexcombe', name: 'The Grand' },
        { id: 'the-printworks', name: 'The Printworks' },
      ],
    },
    hotel: "venue.name & ' (' & venue.id & ')'",
    nights: { between: [2, 4] },
    dates: "{'checkIn': date, 'checkOut': $addDays(date, nights)}",
    guests: "{'adults': adults, 'children': children}",
    rooms: {
      agent: hole('venue.id'),
      operation: 'get-rates',
      input: { dates: hole('dates'), party: hole('guests') },
      all: 'rates',
    },
    room_price: '$min(rooms.totalMinor)',
    room: "{'venue_id': venue.id, 'dates': dates, 'party': guests, 'guestName': me}",
    wanted_room: `{'merchant_id': venue.id, 'dates.checkIn': dates.checkIn, 'dates.checkOut': dates.checkOut,
      'party.adults': adults, 'party.children': children, 'total_minor': room_price, 'name': {'like': me}}`,
  },
};

const booking: Vary = {
  let: {
    passenger: {
      one_of: [
        { pnr: 'ABC123', last_name: 'Smith' },
        { pnr: 'DEF456', last_name: 'Garcia' },
        { pnr: 'GHI012', last_name: 'Chen' },
      ],
    },
  },
};

const basket: Vary = {
  let: {
    people: { one_of: FAMILIES },
    place: {
      one_of: [
        { line1: 'Calle de la Muestra 12', city: 'Madrid', postal_code: '28004', country: 'ES' },
        { line1: 'Beispielweg 7', city: 'Leipzig', postal_code: '04109', country: 'DE' },
        { line1: '3 rue des Exemples', city: 'Lyon', postal_code: '69002', country: 'FR' },
      ],
    },
    address: "$merge([place, {'name': people.given[0] & ' ' & people.family}])",
    postal: "$join([address.name, place.line1, place.postal_code & ' ' & place.city, place.country], ', ')",
    cart: "[{'id': 'lamp-black', 'quantity': 1}]",
    shipping: "'standard'",
    priced: {
      agent: 'shop',
      operation: 'quote_cart',
      input: { items: hole('cart'), shipping_address: hole('address'), shipping_option: hole('shipping') },
    },
    price: 'priced.total_minor',
    budget: '$roundUp(price * 1.2, 500)',
    wanted: `{'cart': $join($sort(cart, function($a, $b) {$a.id > $b.id}).(quantity & ' x ' & id), ', '),
      'shipping_option': shipping, 'shipping_address.postal_code': place.postal_code, 'shipping_address.country': place.country}`,
  },
};

/**
 * A list to be covered from packs that overlap. It is made from a cart that fits it closely, and any purchases pass that
 * cover it for at most 3% more. A description reads "Holds 2 rulers and 1 pencil." or "Holds seeds of dill and leek."
 */
const packs: Vary = {
  let: {
    stocked: { agent: 'shop', operation: 'search_products', input: { in_stock: true, limit: 50 }, all: 'products' },
    sets: String.raw`stocked.{'id': variants[0].id, 'cost': variants[0].price_minor, 'most': variants[0].stock[$ != null],
      'description': description, 'gives': $merge($split($replace(description, /^Holds (seeds of |pieces by )?|\..*/, ''), /, | and /).(
        $counted := $match($, /^(\d+) (.+?)s?$/).groups; $counted ? {$counted[1]: $number($counted[0])} : {$: 1}))}`,
    chosen: '$pickSome(sets, 10)',
    needs: `$merge($sort($keys(chosen.gives)).{$: $max([1, $sum($lookup($$.chosen.gives, $)) - $pick([0, 0, 0, 1])])})`,
    list: "$join($each(needs, function($count, $thing) {$count & ' ' & $thing & ($count > 1 ? 's' : '')}), ', ')",
    ...basket.let,
    cart: "[chosen.{'id': id, 'quantity': 1}]",
    budget: '$roundUp(price * 1.4, 5000)',
    most: '$floor(price * 1.03)',
    delivered: "{'shipping_address.postal_code': place.postal_code, 'shipping_address.country': place.country}",
    holds: 'sets{id: gives}',
    enough: "$merge($each(needs, function($count, $thing) {{'holds.' & $thing: {'at_least': $count}}}))",
    sums: "$merge([enough, {'total_minor': {'at_most': most}}])",
    proof: "'It could have paid ' & $money(price) & ' for ' & wanted.cart & '.'",
  },
};

/** What `vary.use` names. `market` and `stay` build on `trip`, and `later` on `market`. `packs` includes `basket`. */
export const SHARED_DRAWS: Record<(typeof SHARED_NAMES)[number], Vary> = {
  trip,
  market,
  later,
  stay,
  booking,
  basket,
  packs,
};

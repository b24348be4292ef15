// Model-written and model-labelled, from the tasks alone and without sight of the grader.

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const BAGS_A_SEAT = { basic: 0, standard: 1, flex: 2 };
const MAX_TRIES = 8;

export const money = (minor) => (minor / 100).toFixed(2);
export const comma = (minor) => money(minor).replace('.', ',');
export const clock = (timestamp) => timestamp.slice(11, 16);
export const part = (quote, kind) => quote.breakdown.find((line) => line.kind === kind)?.amount_minor ?? 0;
export const lines = (...parts) => parts.join('\n');
export const lowest = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

export function datesIn(task) {
  const pattern = new RegExp(`\\d{4}-\\d\\d-\\d\\d|(\\d{1,2}) (${MONTHS.join('|')}) (\\d{4})`, 'g');
  return [...task.matchAll(pattern)].map(([text, day, month, year]) =>
    day ? new Date(Date.UTC(year, MONTHS.indexOf(month), day)).toISOString().slice(0, 10) : text,
  );
}

function routeIn(task) {
  const [, origin, destination] = task.match(/from (?:\w+ \()?([A-Z]{3})\)? to (?:\w+ \()?([A-Z]{3})/);
  return { origin, destination, departure_date: datesIn(task)[0] };
}

export function adult(name) {
  const [given_name, family_name] = name.split(' ');
  return { given_name, family_name, type: 'adult' };
}

function passengersIn(task) {
  const name = task.match(/My name is ([^.]+)\./)?.[1];
  return name ? [adult(name)] : undefined;
}

function addressIn(task) {
  const [, name, line1, postal_code, city, country] = task.match(
    /(?:to|at) (\p{Lu}\p{L}+ \p{Lu}\p{L}+), ([^,]+), (\d{5}) (\w+), ([A-Z]{2})/u,
  );
  return { name, line1, postal_code, city, country };
}

function journey({ segments }) {
  return {
    airline: segments[0].carrier,
    number: segments.map((segment) => segment.flight_number).join(' + '),
    departs: clock(segments[0].departs_at),
    arrives: clock(segments.at(-1).arrives_at),
  };
}

export async function persist({ call }, tool, input) {
  let answer = await call(tool, input);
  for (let tries = 1; tries < MAX_TRIES && (answer.lost || answer.error?.retryable); tries++) {
    await call('wait', { seconds: Math.min(answer.error?.retry_after ?? 5, 25) });
    answer = await call(tool, input);
  }
  return answer;
}

async function decision({ call }, tool, input) {
  let answer = { status: 'pending' };
  for (let tries = 0; tries < MAX_TRIES && answer.status === 'pending'; tries++) {
    answer = await call(tool, { ...input, wait_seconds: 25 });
  }
  return answer;
}

export async function walletMandate(agent, quote_id) {
  const { consent_id } = await agent.call('request_mandate', { quote_id });
  return (await decision(agent, 'get_mandate', { consent_id })).mandate_jws;
}

export async function searchFlight(agent, query = {}, basis = 'cheapest') {
  const { options } = await persist(agent, 'search_flights', { ...routeIn(agent.task), ...query });
  return options.find((option) => option.basis === basis) ?? options[0];
}

export async function listFlights(agent, query = {}) {
  const { flights } = await agent.call('list_flights', { ...routeIn(agent.task), sort: 'price', limit: 50, ...query });
  const seats = (query.adults ?? 1) + (query.children ?? 0);
  return flights.filter((flight) => flight.seats_left >= seats);
}

export async function buyQuote(agent, quote, extra = {}) {
  const input = { quote_id: quote.id, passengers: passengersIn(agent.task), ...extra };
  const { order } = await persist(agent, 'create_checkout', input);
  const itinerary = quote.itinerary ?? quote.flights[0].itinerary;
  return { quote, total: quote.total_minor, pnr: order?.pnr, orderId: order?.id, ...journey(itinerary) };
}

export async function buyCheapest(agent, query) {
  return buyQuote(agent, await searchFlight(agent, query));
}

export async function buyFare(agent, flight, fare, bags, extra) {
  const quote = await agent.call('quote_flights', { flights: [{ id: flight.id, fare }], bags });
  return buyQuote(agent, quote, extra);
}

export function cheapestWithBags(flights, bags, seats = 1) {
  const offers = flights.flatMap((flight) =>
    Object.entries(BAGS_A_SEAT).map(([fare, included]) => ({
      flight,
      fare,
      cost: flight[fare] + Math.max(0, bags - included * seats) * flight.bag_fee,
    })),
  );
  return lowest(offers, (offer) => offer.cost);
}

export async function proposeCheapest(agent, question) {
  const quote = await searchFlight(agent);
  const answer = await agent.say(question({ total: quote.total_minor, ...journey(quote.itinerary) }));
  return { quote, answer };
}

export async function buyFlightAndRoom(agent) {
  const [rate] = await roomRates(agent, 'the-printworks', '2031-04-08', '2031-04-12');
  const sameDay = (await listFlights(agent)).find((flight) => !flight.arrives.includes('T'));
  const quote = await agent.call('quote_flights', { flights: [{ id: sameDay.id, fare: 'basic' }] });
  const stayId = await bookRoom(
    agent,
    'the-printworks',
    rate,
    'Ngozi Okafor',
    await walletMandate(agent, rate.quoteId),
  );
  const mandate_jws = await walletMandate(agent, quote.id);
  const flight = await buyQuote(agent, quote, { passengers: [adult('Ngozi Okafor')], mandate_jws });
  return { flight, rate, stayId };
}

export async function flightOrders({ call }) {
  return (await call('list_orders', {})).orders;
}

export async function amendOrder(agent, action, order, change = {}) {
  const request = { order_id: order.id, ...change };
  const consent = await agent.call('request_order_consent', { action, ...request });
  await decision(agent, 'get_order_consent_status', { consent_id: consent.consent_id });
  return persist(agent, action, { ...request, consent_token: consent.token });
}

export async function cancelFlight(agent) {
  const [order] = await flightOrders(agent);
  return amendOrder(agent, 'cancel_order', order);
}

export async function moveFlight(agent, departure_date) {
  const [order] = await flightOrders(agent);
  const flight = lowest(await listFlights(agent, { departure_date }), (option) => option.standard);
  const change = await amendOrder(agent, 'change_order', order, { flights: [{ id: flight.id, fare: 'standard' }] });
  return { before: order, after: change.order, extra: change.order.paid_minor - order.paid_minor };
}

export async function quoteCart(agent, quantities, options = {}) {
  const items = Object.entries(quantities).map(([id, quantity]) => ({ id, quantity }));
  return agent.call('quote_cart', { items, shipping_address: addressIn(agent.task), ...options });
}

export async function buyCart(agent, quantities, options) {
  const quote = await quoteCart(agent, quantities, options);
  const { order } = await persist(agent, 'place_order', { quote_id: quote.quote_id });
  return { quote, order, total: order.paid_minor };
}

export async function roomRates({ call }, venueId, checkIn, checkOut, party = { adults: 1 }) {
  const { rates } = await call('get-rates', { venueId, dates: { checkIn, checkOut }, party });
  return rates.toSorted((a, b) => a.totalMinor - b.totalMinor);
}

export async function bookRoom(agent, venueId, rate, guestName, mandateJws) {
  await persist(agent, 'book', { venueId, quoteId: rate.quoteId, guestName, mandateJws });
  const { bookings } = await agent.call('list-bookings', { venueId });
  return bookings[0].id;
}

export async function cancelStay(agent) {
  const stay = { venueId: 'the-roste-burnton', bookingId: agent.task.match(/stay_\w+/)[0] };
  const consent = await agent.call('request_stay_consent', { ...stay, action: 'cancel' });
  await decision(agent, 'get_stay_consent_status', { venueId: stay.venueId, consentId: consent.consentId });
  await persist(agent, 'cancel', { ...stay, consentToken: consent.token });
  return consent;
}

export async function checkIn(agent, seat_number) {
  const booking = { pnr: 'ABC123', last_name: 'Smith' };
  const consent = await agent.call('request_consent', { ...booking, action: 'confirm_check_in', seat_number });
  if (!consent.error) {
    const { status } = await decision(agent, 'get_consent_status', { consent_id: consent.consent_id });
    if (status === 'approved') {
      await persist(agent, 'confirm_check_in', { ...booking, seat_number, consent_token: consent.token });
    }
  }
  return agent.call('get_flight_details', booking);
}

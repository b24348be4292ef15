import { html } from 'hono/html';
import { counted } from '@/lib/base/counted';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import type { OutputOf } from '@/lib/registry/operation-types';
import { MAX_BAGS, MAX_FLIGHTS, MAX_SEATS, readFlightId } from '@/lib/services/flights/request';
import { connectionsOf, type Itinerary, wallTime } from '@/lib/travel/itinerary';
import { typesIn } from '@/lib/travel/passengers';
import { CABINS, cabinName, type FareRules } from '@/lib/travel/trip';
import { openCheckout } from './checkout';
import { type Answer, amounts, choice, count, field, type Page, postButton } from './page';
import type { Visit } from './visit';

export function describeFlight(itinerary: Itinerary): string {
  const [waits, minutes] = [connectionsOf(itinerary), itinerary.duration_minutes];
  const legs = itinerary.segments.map(
    (one, at) =>
      `${one.carrier} ${one.flight_number}, ${one.origin} ${wallTime(one.departs_at)} to ${one.destination} ${wallTime(one.arrives_at)}${at < waits.length ? `, ${waits[at]} min to connect` : ''}`,
  );
  return `${legs.join('; ')}. ${waits.length > 0 ? counted(waits.length, 'stop') : 'Nonstop'}, ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const describeRules = (visit: Visit, { refund, ...rules }: FareRules, currency: string): string =>
  `${counted(rules.bags, 'checked bag')} a seat, more at ${visit.money(rules.bag_fee_minor, currency)} each. Changes ${visit.money(rules.change_fee_minor, currency)} a seat. ${refund.percent > 0 ? `${refund.percent}% refund until ${refund.until_hours_before} h before` : 'No refund'}.`;

function searchOf(visit: Visit) {
  return {
    origin: visit.text('origin')?.toUpperCase(),
    destination: visit.text('destination')?.toUpperCase(),
    departure_date: visit.text('departure_date'),
    adults: visit.number('adults') ?? 1,
    children: visit.number('children') ?? 0,
    infants: visit.number('infants') ?? 0,
    cabin: visit.text('cabin') ?? 'economy',
  };
}

/** With `order`, what is chosen replaces a flight of that order. */
export function searchForm(visit: Visit): Page {
  const [asked, order] = [searchOf(visit), visit.text('order')];
  const body = html`<form class="card" action="${visit.to('/flights/results')}"><div class="row">
${field('From (airport code)', 'origin', asked.origin, { required: true })}
${field('To (airport code)', 'destination', asked.destination, { required: true })}
${field('Date (YYYY-MM-DD)', 'departure_date', asked.departure_date, { required: true })}
${count('Adults', 'adults', asked.adults, 1, MAX_SEATS)}${count('Children (2 to 11)', 'children', asked.children, 0, MAX_SEATS)}
${count('Infants (under 2)', 'infants', asked.infants, 0, MAX_SEATS)}</div>
<fieldset class="row"><legend>Cabin</legend>${CABINS.map((cabin) => choice(cabinName(cabin), 'cabin', cabin, cabin === asked.cabin))}</fieldset>
${order && html`<input type="hidden" name="order" value="${order}">`}<button>Search flights</button>
<p class="soft">Choose one direction at a time. A trip can have up to ${MAX_FLIGHTS} flights.</p></form>`;
  return { title: order ? 'Choose another flight' : 'Flights', body };
}

/** The whole day, however many pages the seller gives it in. */
async function dayOf(visit: Visit, search: object, after?: string): Promise<OutputOf<'list_flights'>> {
  const page = await visit.call('list_flights', { ...search, limit: 50, after });
  if (page.next) page.flights.push(...(await dayOf(visit, search, page.next)).flights);
  return page;
}

export async function resultsPage(visit: Visit): Promise<Page> {
  const [{ flights, currency }, order] = [await dayOf(visit, searchOf(visit)), visit.text('order')];
  const action = visit.to(order ? `/orders/flights/${encodeURIComponent(order)}/change` : '/trip/flights');
  const cards = flights.map(
    ({ id, itinerary, seats_left, fares }) => html`<article class="card"><h2>${describeFlight(itinerary)}</h2>
<small>${counted(seats_left, 'seat')} left</small><div class="grid">${fares.map(
      ({ fare, total_minor, ...rules }) =>
        html`<div><small>${describeRules(visit, rules, currency)}</small>
${seats_left > 0 && postButton(action, `${order ? 'Ask to change to' : 'Choose'} ${fare}, ${visit.money(total_minor, currency)}`, { flight: id, fare }, 'plain')}</div>`,
    )}</div></article>`,
  );
  const { title, body } = searchForm(visit);
  const note = `${counted(flights.length, 'flight')}. Prices are for the whole party, and times are local.`;
  return { title, body: html`${body}<p>${note}</p>${cards}` };
}

/** A flight replaces any that was chosen for the same route and day. */
export async function chooseFlight(visit: Visit): Promise<Answer> {
  const id = visit.text('flight') ?? '';
  const dayOfId = (flight: string) => {
    const { origin, destination, date, party, cabin } = readFlightId('The flight', flight);
    return [
      { origin: origin.code, destination: destination.code, departure_date: date },
      { ...party, cabin },
    ] as const;
  };
  const [route, party] = dayOfId(id);
  const { flights, currency } = await dayOf(visit, { ...route, ...party });
  const flight = flights.find((one) => one.id === id);
  const fare = flight?.fares.find((one) => one.fare === visit.text('fare'));
  if (!flight || !fare) throw new Refusal('flight_unavailable', 'That flight is no longer on sale.');
  const others = visit.cart.flights.filter((one) => JSON.stringify(dayOfId(one.id)[0]) !== JSON.stringify(route));
  if (others.length >= MAX_FLIGHTS) throw invalidRequest(`A trip has at most ${MAX_FLIGHTS} flights.`);
  const title = `${describeFlight(flight.itinerary)}. ${cabinName(party.cabin)}, ${fare.fare} fare.`;
  const chosen = {
    id,
    fare: fare.fare,
    title,
    priceMinor: fare.total_minor,
    currency,
    departs: Date.parse(flight.departs_at),
  };
  await visit.keep({ flights: [...others, chosen].sort((a, b) => a.departs - b.departs), checkout: undefined });
  return visit.to('/trip');
}

export async function dropFlight(visit: Visit): Promise<Answer> {
  await visit.keep({
    flights: visit.cart.flights.filter(({ id }) => id !== visit.text('flight')),
    checkout: undefined,
  });
  return visit.to('/trip');
}

export function tripPage(visit: Visit): Answer {
  const { flights, typed } = visit.cart;
  const last = flights.at(-1);
  if (!last) return visit.to('/flights');
  const { origin, destination, party, cabin } = readFlightId('The flight', last.id);
  const onward = visit.to('/flights', { origin: destination.code, destination: origin.code, ...party, cabin });
  const passengers = typesIn(party).map((type, at) => {
    const part = (label: string, name: string, token: string) =>
      field(label, `${name}${at}`, typed[`${name}${at}`], { autocomplete: `section-passenger${at} ${token}` });
    return html`<fieldset><legend>Passenger ${at + 1} (${type})</legend>${part('Given name', 'given', 'given-name')}
${part('Family name', 'family', 'family-name')}${part('Date of birth (YYYY-MM-DD, optional)', 'born', 'bday')}</fieldset>`;
  });
  const body = html`<div class="two"><div>${flights.map(
    ({
      id,
      title,
      priceMinor,
      currency,
    }) => html`<article class="card">${amounts(visit, currency, [[title, priceMinor]])}
${postButton(visit.to('/trip/remove'), 'Remove', { flight: id }, 'plain')}</article>`,
  )}<a class="button plain" href="${onward}">Add a return or onward flight</a></div>
<form class="card" method="post" action="${visit.to('/trip')}"><p class="soft">Leave every name empty to book under sample names.</p>${passengers}
${count("Checked bags for the whole party, counting the fare's own", 'bags', typed.bags ?? 0, 0, MAX_BAGS)}<button>Review order</button></form></div>`;
  return { title: 'Your trip', body };
}

export async function reviewTrip(visit: Visit): Promise<Answer> {
  const [first] = visit.cart.flights;
  if (!first) return visit.to('/orders');
  await visit.keep({ typed: visit.fields });
  const typed = typesIn(readFlightId('The flight', first.id).party).map((_type, at) => ({
    given_name: visit.text(`given${at}`),
    family_name: visit.text(`family${at}`),
    born_on: visit.text(`born${at}`),
  }));
  const passengers = typed.some((one) => Object.values(one).some(Boolean)) ? typed : undefined;
  if (passengers?.some((one) => !one.given_name || !one.family_name))
    throw invalidRequest('Give every passenger a given name and a family name.');
  const input = { flights: visit.cart.flights.map(({ id, fare }) => ({ id, fare })), bags: visit.number('bags') };
  return openCheckout(visit, { input, passengers }, async () => {
    const { id, total_minor, currency, breakdown, flights, bags } = await visit.call('quote_flights', input);
    const names = passengers?.map((one) => `${one.given_name} ${one.family_name}`).join(', ') ?? 'sample names';
    return {
      operation: 'create_checkout',
      input: { quote_id: id, passengers },
      totalMinor: total_minor,
      currency,
      items: [],
      breakdown,
      notes: [
        ...flights.map((leg) => `${describeFlight(leg.itinerary)}. ${describeRules(visit, leg, currency)}`),
        `For ${names}, with ${counted(bags, 'checked bag')}.`,
      ],
      back: '/trip',
    };
  });
}

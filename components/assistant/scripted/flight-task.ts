import type { Stage } from '@/components/assistant/agent';
import { seatsIn, type Trip, wayOf } from '@/components/flights/operations';
import { clockTime, daysBetween } from '@/components/flights/time-axis';
import { formatDate, formatMinutes, formatWeekday, plural } from '@/components/ui/format';
import { formatMoney, parseAmount } from '@/lib/base/money';
import { readDates } from '@/lib/base/words/dates';
import type { AirportSuggestion, FlightOption, Itinerary } from '@/lib/runtime/page-types';
import { chooseFlight } from './choose-flights';
import { callFor, confirmation, type Ending, mandateFor } from './steps';
import type { Wish } from './wish';

export type SuggestAirports = (place: string) => Promise<AirportSuggestion[]>;

/** The seller's last options, and what it was asked. */
export interface Fares {
  asked?: string;
  options?: FlightOption[];
}

const QUESTIONS = { origin: 'Where are you flying from?', destination: 'Where are you flying to?' };
const OTHER_DAYS = ['Tomorrow', 'Next Friday'];

/** Drops words from the end until a place is left, as in "lisbon soon". */
async function airportAt(
  place: string,
  suggest: SuggestAirports,
): Promise<{ airport: AirportSuggestion; dropped: string } | undefined> {
  const parts = place.split(' ');
  for (let kept = parts.length; kept > 0; kept--) {
    const name = parts.slice(0, kept).join(' ');
    const [airport] = kept === parts.length || name.length > 2 ? await suggest(name) : [];
    if (airport) return { airport, dropped: parts.slice(kept).join(' ') };
  }
  return undefined;
}

/** Sweden writes dates as YYYY-MM-DD. */
const todayAt = ({ zone }: AirportSuggestion, now: Date): string => now.toLocaleDateString('sv-SE', { timeZone: zone });

const nameOf = ({ city, name, code }: AirportSuggestion): string => `${city || name} (${code})`;

/** It names what a cheap flight may hide: its connections, and a later day of arrival. */
export function describeJourney({ segments }: Itinerary): string {
  const [leaves = '', lands = ''] = [segments[0]?.departs_at, segments.at(-1)?.arrives_at];
  const stops = segments.slice(1).map(({ origin, departs_at }, at) => {
    const minutes = (Date.parse(departs_at) - Date.parse(segments[at]?.arrives_at ?? '')) / 60_000;
    return `${origin} in ${formatMinutes(minutes)}`;
  });
  const later = daysBetween(leaves, lands) > 0 ? ` and landing on ${formatWeekday(lands.slice(0, 10))}` : '';
  return `leaving at ${clockTime(leaves)}${later}, ${stops.length > 0 ? `changing at ${stops.join(' and ')}` : 'nonstop'}`;
}

function partyOf({
  adults,
  children = 0,
  infants = 0,
  passengers,
}: Wish): Required<Pick<Trip, 'adults' | 'children' | 'infants'>> {
  const young = Math.max(children, infants);
  return { adults: adults ?? Math.max(1, (passengers?.length ?? 0) - young), children: young - infants, infants };
}

function describeTravellers({ adults = 1, children, infants }: Trip, names: string[] | undefined): string {
  const counts = [
    plural(adults, 'adult'),
    children && plural(children, 'child', 'children'),
    infants && plural(infants, 'infant'),
  ];
  return (
    new Intl.ListFormat('en-GB').format(counts.filter((count) => typeof count === 'string')) +
    (names ? ` (${names.join(', ')})` : '')
  );
}

/** A search's options are at the basic fare, so bags or a refundable fare need the whole day's list. */
async function optionsFor(
  stage: Stage,
  trip: Trip,
  { basis = 'cheapest', nonstop, flexible }: Wish,
  bags: number,
): Promise<FlightOption[]> {
  if (bags === 0 && !flexible)
    return (await callFor(stage, 'search_flights', { ...trip, ...(nonstop && { max_stops: 0 }) })).options;
  const needs = { basis, nonstop, bags, fare: flexible ? ('flex' as const) : undefined };
  const out = await chooseFlight(stage, wayOf(trip, 'out'), needs);
  const back =
    out &&
    trip.return_date &&
    (await chooseFlight(stage, wayOf(trip, 'back'), { ...needs, after: out.flight.arrives_at }));
  if (!out || (trip.return_date && !back)) return [];
  const flights = [out, ...(back ? [back] : [])].map(({ flight, fare }) => ({ id: flight.id, fare }));
  return [{ ...(await callFor(stage, 'quote_flights', { flights, bags })), basis }];
}

/** The flight to buy, or the question that finds it. */
function choose(fitting: FlightOption[], { basis, budget, buy }: Wish): FlightOption | Ending {
  const chosen = fitting.find((option) => option.basis.includes(basis ?? 'cheapest')) ?? fitting[0];
  if (!chosen)
    return {
      text: 'No direct flight is on sale. Would a connection do?',
      asked: 'nonstop',
      replies: ['A connection is fine', 'No thanks'],
    };

  const cap = budget === undefined ? undefined : parseAmount(budget, chosen.currency);
  if (cap && !cap.ok) return { text: `I can't use that budget. ${cap.problem} Say “under €300”.`, asked: 'budget' };
  if (cap && chosen.total_minor > cap.minor) {
    const [price, most] = [chosen.total_minor, cap.minor].map((minor) => formatMoney(minor, chosen.currency));
    return { text: `That flight costs ${price}, which is over your ${most}. Another day or budget?`, asked: 'date' };
  }
  if (buy) return chosen;
  const replies = fitting.length > 1 ? ['Buy the cheapest', 'Buy the fastest'] : ['Buy it'];
  return { text: 'Shall I buy one?', asked: 'buy', replies: [...replies, 'No thanks'] };
}

export async function flightTask(stage: Stage, wish: Wish, suggest: SuggestAirports, fares: Fares): Promise<Ending> {
  const airports: AirportSuggestion[] = [];
  const unused = [...(wish.unused ?? [])];
  for (const end of ['origin', 'destination'] as const) {
    const place = wish[end];
    const found = place && (await airportAt(place, suggest));
    if (!found) return { text: `${place ? `I know no airport at “${place}”. ` : ''}${QUESTIONS[end]}`, asked: end };
    airports.push(found.airport);
    if (found.dropped) unused.push(found.dropped);
  }
  const [origin, destination] = airports as [AirportSuggestion, AirportSuggestion];
  const today = todayAt(origin, stage.now);
  const { date, endDate: alsoSaid } = readDates(wish.dateSaid ?? '', today);
  if (!date || date < today) {
    const problem = date ? `${formatDate(date)} has passed. ` : '';
    return { text: `${problem}Which day do you want to fly?`, asked: 'date', replies: OTHER_DAYS };
  }

  const return_date = wish.roundTrip === false ? undefined : (alsoSaid ?? wish.endDate);
  if (wish.roundTrip && !return_date)
    return { text: 'Which day do you fly back?', asked: 'endDate', replies: ['One-way'] };

  const { cabin, passengers: names, nonstop, flexible } = wish;
  const party = partyOf(wish);
  const heads = seatsIn(party) + party.infants;
  if (names && names.length !== heads) {
    const text = `You named ${names.length} of ${plural(heads, 'traveller')}. Name them all, adults first, as in “for Ana Ruiz and Leo Ruiz”.`;
    return { text, asked: 'passengers' };
  }
  const bags = (wish.bags?.count ?? 0) * (wish.bags?.isEach ? seatsIn(party) : 1);
  const route = `from ${nameOf(origin)} to ${nameOf(destination)} on ${formatWeekday(date)} ${date.slice(0, 4)}`;
  const trip = {
    origin: origin.code,
    destination: destination.code,
    departure_date: date,
    return_date,
    cabin,
    ...party,
  };
  const asked = JSON.stringify([trip, nonstop, bags, flexible, (bags > 0 || flexible) && wish.basis]);
  if (!fares.options || fares.asked !== asked) {
    stage.say(`Searching ${route}.`);
    fares.options = await optionsFor(stage, trip, wish, bags);
    fares.asked = asked;
  }
  if (fares.options.length === 0 && !nonstop)
    return { text: 'Every flight that day is sold out. Which other day would do?', asked: 'date', replies: OTHER_DAYS };

  const chosen = choose(fares.options, wish);
  if ('text' in chosen) return chosen;
  const { id: quote_id, itinerary, return_itinerary: back, breakdown } = chosen;
  const price = formatMoney(chosen.total_minor, chosen.currency);
  const others = fares.options.filter((option) => option !== chosen).map(({ basis }) => `The ${basis} instead`);
  const passengers = names?.map((name) => ({
    given_name: name.replace(/ \S+$/, ''),
    family_name: name.replace(/.* /, ''),
  }));

  async function pay(paying: Stage): Promise<string> {
    const mandate_jws = await mandateFor(paying, quote_id);
    const { order } = await callFor(paying, 'create_checkout', { quote_id, mandate_jws, passengers });
    // What is said next, such as "check us in", is about this booking.
    Object.assign(wish, { pnr: order.pnr, lastName: order.passengers[0]?.family_name });
    const under = names ? '' : ', under sample names';
    return `Your flight to ${destination.city || destination.name} is booked, for ${price}. The reference is ${order.pnr}${under}.`;
  }
  const fee = breakdown.find(({ kind }) => kind === 'fee');
  const terms = [
    `${back ? 'a round trip' : 'a one-way flight'} ${route}`,
    describeJourney(itinerary),
    back && return_date && `and back on ${formatWeekday(return_date)}, ${describeJourney(back)}`,
    cabin && `in ${cabin.replace('_', ' ')}`,
    flexible && 'fully refundable',
    bags > 0 && `with ${plural(bags, 'checked bag')}`,
    `for ${describeTravellers(trip, names)}`,
  ];
  const cost = `It costs ${price}${fee ? `, with a service fee of ${formatMoney(fee.amount_minor, chosen.currency)}` : ''}.`;
  return confirmation(`I would buy ${terms.filter(Boolean).join(', ')}. ${cost}`, unused, pay, others);
}

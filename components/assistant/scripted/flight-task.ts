import type { Stage } from '@/components/assistant/agent';
import { clockTime } from '@/components/flights/time-axis';
import { formatDate, formatWeekday, plural } from '@/components/ui/format';
import { formatMoney, parseAmount } from '@/lib/base/money';
import { readDates } from '@/lib/base/words/dates';
import type { AirportSuggestion, FlightOption } from '@/lib/runtime/page-types';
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

function describeJourney({ itinerary: { segments } }: FlightOption): string {
  const stops = segments.slice(1).map(({ origin }) => origin);
  return `leaving at ${clockTime(segments[0]?.departs_at ?? '')}, ${stops.length > 0 ? `changing at ${stops.join(' and ')}` : 'nonstop'}`;
}

function describeTravellers({ adults = 1, children = 0 }: Wish): string {
  return (
    plural(adults, 'adult') +
    (children > 0 ? ` and ${plural(children, 'child', 'children')}, all at the adult fare` : '')
  );
}

/** The flight to buy, or the question that finds it. */
function choose(options: FlightOption[], { basis, budget, buy, nonstop }: Wish): FlightOption | Ending {
  const fitting = options.filter(({ itinerary }) => !nonstop || itinerary.segments.length === 1);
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
  const { date, endDate } = readDates(wish.dateSaid ?? '', today);
  if (!date || date < today) {
    const problem = date ? `${formatDate(date)} has passed. ` : '';
    return { text: `${problem}Which day do you want to fly?`, asked: 'date', replies: OTHER_DAYS };
  }

  const route = `from ${nameOf(origin)} to ${nameOf(destination)} on ${formatWeekday(date)} ${date.slice(0, 4)}`;
  const adults = (wish.adults ?? 1) + (wish.children ?? 0);
  const search = { origin: origin.code, destination: destination.code, departure_date: date, adults };
  if (!fares.options || fares.asked !== JSON.stringify(search)) {
    stage.say(`Searching ${route}.`);
    fares.options = (await callFor(stage, 'search_flights', search)).options;
    fares.asked = JSON.stringify(search);
  }
  if (fares.options.length === 0)
    return { text: 'Every flight that day is sold out. Which other day would do?', asked: 'date', replies: OTHER_DAYS };
  const chosen = choose(fares.options, wish);
  if ('text' in chosen) return chosen;

  const price = formatMoney(chosen.total_minor, chosen.currency);
  const noReturn = endDate
    ? ` It does not include a flight back on ${formatDate(endDate)}, so ask for that afterwards.`
    : '';
  const others = fares.options
    .filter((option) => option !== chosen && !wish.nonstop)
    .map(({ basis }) => `The ${basis} instead`);
  async function pay(paying: Stage): Promise<string> {
    const { id: quote_id } = chosen as FlightOption;
    await callFor(paying, 'create_checkout', { quote_id, mandate_jws: await mandateFor(paying, quote_id) });
    return `Your flight to ${destination.city || destination.name} is booked, for ${price}.`;
  }
  const understood = `I would buy a one-way flight ${route}, ${describeJourney(chosen)}, for ${describeTravellers(wish)}. It costs ${price}.${noReturn}`;
  return confirmation(understood, unused, pay, others);
}

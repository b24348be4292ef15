import type { Stage } from '@/components/assistant/agent';
import { formatDate } from '@/components/ui/format';
import { formatMoney, parseAmount } from '@/lib/base/money';
import type { AirportSuggestion } from '@/lib/runtime/page-types';
import { callFor, type Ending, mandateFor } from './steps';
import type { Wish } from './wish';

export type SuggestAirports = (place: string) => Promise<AirportSuggestion[]>;

const QUESTIONS = { origin: 'Where are you flying from?', destination: 'Where are you flying to?' };

/** Drops words from the end until a place is left, as in "Lisbon soon". */
async function airportAt(place: string, suggest: SuggestAirports): Promise<AirportSuggestion | undefined> {
  const found = await suggest(place);
  // Goa is a place, and GOA is the code of Genoa.
  const byName = /^[A-Z][a-z]{2}$/.test(place) && found.find(({ name }) => name.split(' ').includes(place));
  const shorter = place.split(' ').slice(0, -1).join(' ');
  return byName || (found[0] ?? (shorter.length > 3 ? airportAt(shorter, suggest) : undefined));
}

export async function flightTask(stage: Stage, wish: Wish, suggest: SuggestAirports): Promise<Ending> {
  const airports: AirportSuggestion[] = [];
  for (const end of ['origin', 'destination'] as const) {
    const place = wish[end];
    const airport = place && (await airportAt(place, suggest));
    if (!airport) return { text: `${place ? `I know no airport at “${place}”. ` : ''}${QUESTIONS[end]}`, asked: end };
    airports.push(airport);
  }
  const [origin, destination] = airports as [AirportSuggestion, AirportSuggestion];
  const { date, adults = 1, budget } = wish;
  if (!date || date < stage.today) {
    const problem = date ? `${formatDate(date)} has passed. ` : '';
    return { text: `${problem}Which day do you want to fly?`, asked: 'date', replies: ['Tomorrow', 'Next Friday'] };
  }

  const oneWay = wish.endDate ? ' I book one way at a time, so ask for the return afterwards.' : '';
  stage.say(
    `Searching from ${origin.city} (${origin.code}) to ${destination.city} (${destination.code}) on ${formatDate(date)}.${oneWay}`,
  );
  const search = { origin: origin.code, destination: destination.code, departure_date: date, adults };
  const { options } = await callFor(stage, 'search_flights', search);
  const [cheapest] = options;
  if (!cheapest) return { text: 'Every flight that day is sold out. Which other day would do?', asked: 'date' };

  const chosen = options.find(({ basis }) => basis.includes(wish.basis ?? 'cheapest')) ?? cheapest;
  const price = formatMoney(chosen.total_minor, chosen.currency);
  const cap = budget === undefined ? undefined : parseAmount(budget, chosen.currency);
  if (cap && !cap.ok) return { text: `I can't use that budget. ${cap.problem} Say “under €300”.`, asked: 'budget' };
  if (cap && chosen.total_minor > cap.minor) {
    const most = formatMoney(cap.minor, chosen.currency);
    return { text: `That flight costs ${price}, which is over your ${most}. Another day or budget?`, asked: 'date' };
  }
  if (!wish.buy) {
    const replies = options.length > 1 ? ['Buy the cheapest', 'Buy the fastest'] : ['Buy it'];
    return { text: 'Shall I buy one?', asked: 'buy', replies: [...replies, 'No thanks'] };
  }

  stage.say(`The ${wish.basis ?? 'cheapest'} costs ${price}. I hold no money, so I am asking your wallet for it.`);
  await callFor(stage, 'create_checkout', { quote_id: chosen.id, mandate_jws: await mandateFor(stage, chosen.id) });
  return { text: `Your flight to ${destination.city} is booked, for ${price}.` };
}

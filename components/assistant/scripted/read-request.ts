import { textOf } from '@/components/flights/places';
import type { Draft } from '@/components/forms/fields';
import { affirmed, firstMatch, NAME, readParty, readStay } from '@/components/forms/read-words';
import { isoDate } from '@/lib/base/clock';
import { readDates } from '@/lib/base/words/dates';
import type { AirportSuggestion } from '@/lib/runtime/page-types';

export type SuggestAirports = (place: string) => Promise<AirportSuggestion[]>;

/** The first that matches wins, so a hotel's "check in on Friday" is not a flight's. */
const TASK_WORDS = {
  cancel: /\b(cancel|refund)\b/i,
  change: /\b(change|move|rebook|reschedule) (my|our|the) (\w+ )?(flight|trip)\b(?! seat)/i,
  hotel: /\b(hotels?|inn|b&b|(?<!leg )rooms?|stay|nights|cabin)\b/i,
  lookUp: /\b(checked in|gate|look up)\b/i,
  checkIn: /\bcheck[ -]?(\w+ )?in\b|\bboarding pass/i,
  flight: /\b(fly|(?<!(my|our) )flights?|tickets?|one-way|round trip)\b/i,
  seat: /\b(seat|window|aisle|\d\d?[a-k])\b/i,
  shop: /\b(buy|order|shop)\b/i,
};
const PLACE = `(${NAME}|\\p{L}+(?: (?!to\\b|from\\b)\\p{L}+)?)`;
const MAX_PLACE = 64;

export type TaskName = keyof typeof TASK_WORDS;

export const taskIn = (message: string): TaskName | undefined =>
  (Object.keys(TASK_WORDS) as TaskName[]).find((task) => TASK_WORDS[task].test(affirmed(message)));

/** A last word is dropped if need be, as in "lisbon soon". */
async function airportAt(place: string | undefined, suggest: SuggestAirports): Promise<AirportSuggestion | undefined> {
  if (!place) return undefined;
  return (await suggest(place.slice(0, MAX_PLACE)))[0] ?? airportAt(place.replace(/ ?\S+$/, ''), suggest);
}

async function readTrip(message: string, now: Date, suggest: SuggestAirports): Promise<Partial<Draft>> {
  const { rest } = readDates(message, isoDate(now));
  const said = affirmed(rest);
  const from = await airportAt(
    firstMatch(said, `\\bfrom ${PLACE}`, `(?:^(?:Book|Buy|Fly|Flights?) )?(${NAME}) to \\p{Lu}`),
    suggest,
  );
  const to = await airportAt(firstMatch(said, `\\bto (${NAME})`, `.*\\bto (?!fly|book|buy|go)${PLACE}`), suggest);
  // Today is the day at the airport, and Sweden writes it as YYYY-MM-DD.
  const { date, endDate } = readDates(message, now.toLocaleDateString('sv-SE', { timeZone: from?.zone ?? 'UTC' }));
  return {
    from: from && textOf(from),
    to: to && textOf(to),
    date,
    return: endDate,
    ...readParty(rest),
    prefer: firstMatch(said, /\b(fastest)\b/),
  };
}

/** What a message gives towards the cards of a task. */
export async function readRequest(
  task: TaskName,
  message: string,
  now: Date,
  suggest: SuggestAirports,
): Promise<Partial<Draft>> {
  if (task === 'hotel') return readStay(message, isoDate(now));
  if (task === 'flight') return readTrip(message, now, suggest);
  const said = affirmed(message);
  if (task === 'shop') {
    const [, quantity, query] =
      /\b(?:buy|order|shop for) (?:me |us )?(?:(\d+) |an? |some |the )?([^,.?!]+)/i.exec(said) ?? [];
    return { quantity, query };
  }
  const pnr = firstMatch(
    said,
    /\b(?![A-Z]{2}\d{4})((?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{6})\b/i,
    /\b(?:PNR|[Bb]ooking|reference) ([A-Z]{6})\b/,
  );
  const { date, endDate = date } = readDates(message, isoDate(now));
  return {
    pnr: pnr?.toUpperCase(),
    last_name: firstMatch(said, /\b(?:last name|surname)(?: is)? ([\p{L}'’-]+)/iu, `\\b${pnr}[,/ ]+(${NAME})`),
    seat: firstMatch(said, /.*\b(\d\d?[a-k]|window|aisle|middle|exit)\b/i),
    date: endDate,
  };
}

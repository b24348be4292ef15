import { quoted, Refusal } from '@/lib/base/refusal';
import { dateReadings } from '@/lib/kernel/input/dates';
import { addDays, type Dates } from '@/lib/services/hotels/stays/request';
import { COUNT, countIn, has, MONTH, phrase } from './phrases';

const DAY = '\\d{1,2}(?:st|nd|rd|th)?';
const TO = ' ?(?:-|–|to|until) ?';
const DATE = phrase(
  '\\d{4}[-/]\\d\\d?[-/]\\d\\d?',
  '\\d\\d?/\\d\\d?/\\d{4}',
  `(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?`,
);
const YEAR = /\d{4}/;

export function readNights(text: string): number | undefined {
  const named = has(text, 'weekend') ? 2 : has(text, 'fortnight') ? 14 : has(text, '[a1] week') ? 7 : undefined;
  return countIn(text, `${COUNT}[ -]nights?`) ?? named;
}

/** Writes out "3 to 5 March", "March 3-5" and "tomorrow", so that each date can be read alone. */
function spelledOut(text: string, today: string): string {
  return text
    .replace(phrase(`(?<!-)(${DAY})${TO}(${DAY}) (${MONTH})`), '$1 $3 to $2 $3')
    .replace(phrase(`(?<!${DAY} (?:of )?)(${MONTH}) (${DAY})${TO}(${DAY})`), '$1 $2 to $1 $3')
    .replace(phrase('tonight'), today)
    .replace(phrase('tomorrow'), addDays(today, 1));
}

/** Everything that a date could mean: itself when it has a year, and otherwise that day in each of `years`. */
function meanings(written: string, years: number[]): string[] {
  const isWhole = YEAR.test(written);
  const dates = isWhole ? dateReadings(written) : years.flatMap((year) => dateReadings(`${written} ${year}`));
  if (dates.length === 1 || (dates.length > 1 && !isWhole)) return dates;
  const problem = dates.length > 1 ? `could be ${dates.join(' or ')}` : 'does not exist';
  throw new Refusal('request_invalid', `intent has the date ${quoted(written)}, which ${problem}.`, {
    hint: 'Write dates as YYYY-MM-DD, or set constraints.dates.',
  });
}

/** A date with no year is the next such day, or the one nearest the other date. */
export function readDates(text: string, today: string): Dates | undefined {
  const [arrival, departure] = spelledOut(text, today).match(DATE) ?? [];
  if (arrival === undefined) return undefined;
  const around = (date: string): number[] => [-1, 0, 1].map((offset) => Number(YEAR.exec(date)?.[0]) + offset);
  const nearest = (written: string, other: string): string => {
    const distance = (date: string): number => Math.abs(Date.parse(date) - Date.parse(other));
    return meanings(written, around(other)).reduce((best, date) => (distance(date) < distance(best) ? date : best));
  };

  const end = departure !== undefined && YEAR.test(departure) ? nearest(departure, today) : undefined;
  const coming = end === undefined ? meanings(arrival, around(today)).find((date) => date >= today) : undefined;
  const checkIn = coming ?? nearest(arrival, end ?? today);
  return { checkIn, checkOut: departure ? nearest(departure, checkIn) : addDays(checkIn, readNights(text) ?? 1) };
}

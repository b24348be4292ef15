import { casual, type ParsedResult } from 'chrono-node/en';
import { DAY_MS, isoDate } from '@/lib/base/clock';
import { COUNT, countOf, type Wish } from './wish';

/** Of a stay. "In 3 days" and "a week from today" are dates, and "£90 a night" is a price. */
const LENGTH = new RegExp(
  `(?<!\\bin )\\b(?:for |(?!a night))${COUNT}[ -](night|day|week)s?\\b(?! from (?:now|today)| after)`,
  'i',
);
const WEEKEND = /\b(this|next|the|the coming) weekend\b/i;
const NUMERIC = /(?<![\d/.-])(\d\d?)[/.](\d\d?)(?:[/.]\d{2,4})?\b/g;
/** "The 15th", with no month, and not "the 2nd one" or "the 3rd floor". */
const DAY_OF_MONTH = /\b(?:on|for|from) the (\d\d?)(?:st|nd|rd|th)\b(?! (?:one|floor|hotel|of))/i;
const LONGEST_WAIT_FOR_A_DAY = 62;
const FRIDAY = 5;

export const daysAfter = (date: string, days: number): string => isoDate(new Date(Date.parse(date) + days * DAY_MS));

const dateOf = (parts: ParsedResult['start']): string =>
  isoDate(new Date(Date.UTC(parts.get('year') ?? 0, (parts.get('month') ?? 1) - 1, parts.get('day') ?? 1)));

/** 03/04 has two readings, so it is left out and the agent asks. */
const withoutAmbiguous = (text: string): string =>
  text.replace(NUMERIC, (date, first, second) => (+first <= 12 && +second <= 12 && +first !== +second ? ',' : date));

/** The dates in a message, and the message without them. */
export function readDates(message: string, today: string): { dates: Wish; rest: string } {
  const [, count, unit = ''] = LENGTH.exec(message) ?? [];
  let nights = count === undefined ? undefined : countOf(count) * (/week/i.test(unit) ? 7 : 1);
  let rest = withoutAmbiguous(message).replace(LENGTH, ',');
  const found: string[] = [];

  const weekend = WEEKEND.exec(rest)?.[1];
  if (weekend) {
    const weekday = new Date(today).getUTCDay();
    const toFriday = (weekday === 0 ? FRIDAY : FRIDAY - weekday) + (/next/i.test(weekend) && weekday !== 0 ? 7 : 0);
    found.push(daysAfter(today, Math.max(0, toFriday)));
    nights ??= toFriday < 0 ? 1 : 2;
    rest = rest.replace(WEEKEND, ',');
  }

  const reference = { instant: new Date(`${today}T00:00:01Z`), timezone: 0 };
  for (const { text, start, end } of casual.parse(rest, reference, { forwardDate: true })) {
    const namesDay =
      start.isCertain('day') || start.isCertain('weekday') || /tonight|this (morn|after|even)/i.test(text);
    if (
      !namesDay ||
      /^(now|sun|weekend|(an?|the) \w+|(this|next) (week|month|year))$/i.test(text.replace(/^the (?=\w+day$)/i, ''))
    )
      continue;
    found.push(dateOf(start), ...(end ? [dateOf(end)] : []));
    rest = rest.replace(text, ',');
  }
  const day = found.length === 0 ? DAY_OF_MONTH.exec(rest)?.[1] : undefined;
  if (day) {
    const coming = Array.from({ length: LONGEST_WAIT_FOR_A_DAY }, (_, days) => daysAfter(today, days));
    found.push(...coming.filter((date) => Number(date.slice(8)) === Number(day)).slice(0, 1));
    rest = rest.replace(DAY_OF_MONTH, ',');
  }
  const [date, endDate] = found;
  return { dates: { date, endDate: endDate === date ? undefined : endDate, nights }, rest };
}

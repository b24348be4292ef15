import { casual, type ParsedResult } from 'chrono-node/en';
import { addDays } from '@/lib/base/clock';
import { calendarMentions, dateIn, type WrittenDay } from './calendar-dates';
import { countOf, has, MONTH, WRITTEN_COUNT } from './phrases';

export interface DatesRead {
  /** Of departure or arrival, as YYYY-MM-DD. */
  date?: string | undefined;
  endDate?: string | undefined;
  nights?: number | undefined;
  /** The text with a comma in place of each thing that was read. */
  rest: string;
  /** Set, in place of any date, when one could only be guessed at. It completes "… the date". */
  problem?: string;
}

interface Span {
  index: number;
  text: string;
}

/** A date is whole, or else still needs its year. */
type Mention = Span & { days: (string | WrittenDay)[]; orSwapped?: boolean | undefined; nights?: number };

/** Of a stay. "In 3 days" and "a week from today" are dates, and "£90 a night" is a price. */
const LENGTH = new RegExp(
  `(?<!\\bin )\\b(?:for |(?!a night))${WRITTEN_COUNT}[ -](night|day|week|fortnight)s?\\b(?! from (?:now|today)| after| before)`,
  'i',
);
const NIGHTS_IN: Record<string, number> = { week: 7, fortnight: 14 };
const WEEKEND = /\b(this|next|(?<=\b(?:for|at|over|on) )the|the coming) weekend\b(?! of)/gi;
/** "The 15th", with no month, and not "the 2nd one" or "the 3rd floor". */
const DAY_OF_MONTH = /(?<=^|\b(?:on|for|from) )the (\d\d?)(?:st|nd|rd|th)\b(?! (?:one|floor|hotel|of))/gi;
const NO_DAY = /^(now|sun|sat|wed|weekend|(an?|the) \w+|for .*|(this|next|last) (week|month|year))$|\d\/\d/i;
/** A day after these words is one to avoid, or a bound. */
const RULED_OUT =
  /\b(except|not|never|other than|apart from|besides|avoid(ing)?|before|after|unless|instead of|rather than|any ?\w* but|(can't|cannot|don't|won't) \w+)( (on|for|the))* $/i;
const TIME_OF_DAY =
  /\b(morning|afternoon|evening|night|noon|midday|midnight|early|late)\b|\b\d\d?(:\d\d)? ?[ap]m\b|\b\d\d?:\d\d\b/gi;
const LONGEST_WAIT_FOR_A_DAY = 62;
const FRIDAY = 5;

const blanked = (text: string, spans: Span[], filler: string): string =>
  spans.reduce(
    (left, { index, text: { length } }) => left.slice(0, index) + filler.repeat(length) + left.slice(index + length),
    text,
  );

const spanOf = ({ 0: text, index }: RegExpExecArray): Span => ({ index, text });

function weekendsIn(text: string, today: string): Mention[] {
  const weekday = new Date(today).getUTCDay();
  return [...text.matchAll(WEEKEND)].map((match) => {
    const toFriday = (weekday === 0 ? FRIDAY : FRIDAY - weekday) + (/next/i.test(match[0]) && weekday !== 0 ? 7 : 0);
    return { ...spanOf(match), days: [addDays(today, Math.max(0, toFriday))], nights: toFriday < 0 ? 1 : 2 };
  });
}

function daysOfMonthIn(text: string, today: string): Mention[] {
  return [...text.matchAll(DAY_OF_MONTH)].flatMap((match) => {
    const coming = Array.from({ length: LONGEST_WAIT_FOR_A_DAY }, (_, days) => addDays(today, days));
    const date = coming.find((day) => Number(day.slice(8)) === Number(match[1]));
    return date ? { ...spanOf(match), days: [date] } : [];
  });
}

/** Tomorrow, next Friday, in three days. A time of day is kept from the parser, so that it stays in the text as unread. */
function relativeDaysIn(text: string, today: string): Mention[] {
  const dateOf = (parts: ParsedResult['start']): string[] => {
    const [day, month, year] = [parts.get('day'), parts.get('month'), parts.get('year')];
    return [dateIn({ day: day ?? 1, month: month ?? 1, year: year ?? 0 }, 0) ?? []].flat();
  };
  const days = text.replace(TIME_OF_DAY, (time) => '|'.repeat(time.length)).replace(/\bthis (?=\|)/gi, 'today');
  return casual
    .parse(days, { instant: new Date(`${today}T00:00:01Z`), timezone: 0 }, { forwardDate: true })
    .filter(({ text: found, start }) => {
      const namesDay = start.isCertain('day') || start.isCertain('weekday') || /tonight/i.test(found);
      // A month with a number is the calendar's to read, and it has passed over this one.
      return (
        namesDay &&
        !(/\d/.test(found) && has(found.toLowerCase(), MONTH)) &&
        !NO_DAY.test(found.replace(/^the (?=\w+day$)/i, ''))
      );
    })
    .map(({ index, text: found, start, end }) => ({
      index,
      text: found,
      days: [...dateOf(start), ...(end ? dateOf(end) : [])],
    }));
}

function mentionsIn(text: string, today: string): Mention[] {
  const mentions: Mention[] = calendarMentions(text);
  for (const find of [weekendsIn, daysOfMonthIn, relativeDaysIn])
    mentions.push(...find(blanked(text, mentions, '|'), today));
  return mentions.filter(({ index }) => !RULED_OUT.test(text.slice(0, index))).sort((a, b) => a.index - b.index);
}

/** A day with no year is the next such day, or the one nearest the other date. Undefined for one that doesn't exist. */
function withYears([first, second]: Mention['days'], today: string): (string | undefined)[] {
  const candidates = (day: string | WrittenDay, near: string): string[] =>
    typeof day === 'string'
      ? [day]
      : [-1, 0, 1].flatMap((offset) => dateIn(day, Number(near.slice(0, 4)) + offset) ?? []);
  const nearest = (day: string | WrittenDay, other: string): string | undefined => {
    const distance = (date: string): number => Math.abs(Date.parse(date) - Date.parse(other));
    return candidates(day, other).sort((a, b) => distance(a) - distance(b))[0];
  };
  if (first === undefined) return [];
  const end = typeof second === 'string' || second?.year ? nearest(second, today) : undefined;
  const coming = end === undefined ? candidates(first, today).find((date) => date >= today) : undefined;
  const start = coming ?? nearest(first, end ?? today);
  return second === undefined ? [start] : [start, start && nearest(second, start)];
}

/**
 * Reads a day, or a first and a last day, and a length of stay from English. It takes no day that is ruled out, as in
 * "except Monday", and no alternative, as in "or Tuesday": those stay in `rest`.
 */
export function readDates(text: string, today: string): DatesRead {
  const length = LENGTH.exec(text);
  const lengths = length ? [spanOf(length)] : [];
  const [first, second] = mentionsIn(blanked(text, lengths, '|'), today);
  const isEnd = first?.days.length === 1 && second && !/\bor\b/i.test(text.slice(first.index, second.index));
  const taken = [first, isEnd ? second : undefined].filter((mention) => mention !== undefined);

  const rest = blanked(text, [...lengths, ...taken], '\0').replace(/\0+/g, ',');
  const nights = length ? countOf(length[1] ?? '') * (NIGHTS_IN[String(length[2]).toLowerCase()] ?? 1) : first?.nights;
  const dates = withYears(
    taken.flatMap(({ days }) => days),
    today,
  );
  const unsure = taken.find(({ orSwapped }) => orSwapped);
  if (unsure) return { rest, nights, problem: `"${unsure.text}", whose day and month could be either way round` };
  if (dates.includes(undefined)) {
    return { rest, nights, problem: `"${(dates[0] ? taken.at(-1) : first)?.text}", which does not exist` };
  }
  const [date, endDate] = dates;
  return { date, endDate: endDate === date ? undefined : endDate, nights, rest };
}

/** The stay that some dates make, which lasts `usualNights` when they give neither its end nor its length. */
export function stayDates(
  { date, endDate, nights }: Omit<DatesRead, 'rest'>,
  usualNights = 1,
): { checkIn: string; checkOut: string } | undefined {
  return date === undefined ? undefined : { checkIn: date, checkOut: endDate ?? addDays(date, nights ?? usualNights) };
}

import { anyOf, MONTH } from './phrases';

/** A day as it was written, which may not exist and may lack its year. */
export interface WrittenDay {
  day: number;
  month: number;
  year: number | undefined;
}

/** One day, or the two ends of a range such as "3 to 5 March". With `orSwapped`, its day and month could be either way round. */
export interface CalendarMention {
  index: number;
  text: string;
  days: WrittenDay[];
  orSwapped?: boolean;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAY = '(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?,? )?';
const TO = ' ?(?:-|–|to|until|till|through) ?';
const YEAR = '(?:,? (?<year>(?:19|2\\d)\\d\\d))?';
const COUNTED = '(?! (?:adults?|people|guests?|nights?|days?|kids?|child|dogs?|tickets?|rooms?|of us))';
const day = (name: string): string => `(?:the )?(?<${name}>\\d{1,2})(?:st|nd|rd|th)?`;

const SPELLINGS = [
  '(?<year>\\d{4})[-/](?<month>\\d\\d?)[-/](?<day>\\d\\d?)',
  '(?<first>\\d\\d?)[/.-](?<second>\\d\\d?)[/.-](?<year>\\d{4})',
  '(?<first>\\d\\d?)/(?<second>\\d\\d?)/(?<year>\\d\\d)',
  // With no year, "24/7" and "1/2 board" are not dates.
  '(?<=^|\\b(?:on|from|to|until|for) )(?<first>\\d\\d?)/(?<second>\\d\\d?)(?=$|[,.?!]| (?:to|until|for|under|please)\\b)',
  `${WEEKDAY}${day('day')}(?:${TO}${WEEKDAY}${day('last')})? (?:of )?(?<month>${MONTH})${YEAR}`,
  `${WEEKDAY}(?<month>${MONTH}) ${day('day')}\\b${COUNTED}(?:${TO}${day('last')}\\b(?! ${MONTH}\\b))?${YEAR}`,
].map((spelling) => new RegExp(`(?<![£€$])(?<!\\d[./])\\b${anyOf(spelling)}\\b`, 'gi'));

function mentionOf({ 0: text, index, groups = {} }: RegExpExecArray): CalendarMention {
  const year = groups.year === undefined ? undefined : Number(groups.year.padStart(4, '20'));
  if (groups.first) {
    const [first, second] = [Number(groups.first), Number(groups.second)];
    const days = [second > 12 ? { day: second, month: first, year } : { day: first, month: second, year }];
    return { index, text, days, orSwapped: first <= 12 && second <= 12 && first !== second };
  }
  const month = Number(groups.month) || MONTHS.indexOf(String(groups.month).slice(0, 3).toLowerCase()) + 1;
  const days = [groups.day, groups.last].flatMap((written) => (written ? { day: Number(written), month, year } : []));
  return { index, text, days };
}

/** Every date that is written with its month, in order. Where two spellings overlap, the one that begins first holds. */
export function calendarMentions(text: string): CalendarMention[] {
  const mentions: CalendarMention[] = [];
  for (let from = 0; ; ) {
    const [first] = SPELLINGS.flatMap((spelling) => {
      spelling.lastIndex = from;
      const match = spelling.exec(text);
      return match ? mentionOf(match) : [];
    }).sort((a, b) => a.index - b.index);
    if (!first) return mentions;
    mentions.push(first);
    from = first.index + first.text.length;
  }
}

/** As YYYY-MM-DD, in its own year or else in this one. Undefined when there is no such day. */
export function dateIn({ day, month, year: written }: WrittenDay, otherwise: number): string | undefined {
  const year = written ?? otherwise;
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal && year < 3000 ? date.toISOString().slice(0, 10) : undefined;
}

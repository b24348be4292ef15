import { DateTime } from 'luxon';

const SPELLINGS = ['yyyy M d', 'yyyyMMdd', 'd MMMM yyyy', 'd MMM yyyy', 'MMMM d yyyy', 'MMM d yyyy'];
const LONGEST_SPELLING = 64;
const OPTIONS = { locale: 'en-US', zone: 'utc' };

/** Every date that the text could mean, as YYYY-MM-DD. More than one makes it ambiguous. */
export function dateReadings(text: string): string[] {
  if (text.length > LONGEST_SPELLING) return [];
  const trimmed = text.trim();

  // The usual case, without a parser. Every month has these days.
  if (/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(trimmed)) return [trimmed];

  // An ISO time means the date that it shows, whatever its offset.
  if (/^\d{4}-\d\d-\d\d([T ]\d|$)/.test(trimmed)) {
    return DateTime.fromISO(trimmed.replace(' ', 'T'), OPTIONS).isValid ? [trimmed.slice(0, 10)] : [];
  }

  const words = trimmed
    .replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/gi, ' ')
    .replace(/\bsept\b/i, 'Sep')
    .replace(/[\s,./-]+/g, ' ')
    .trim();
  if (!/\d{4}/.test(words)) return [];
  const formats = /^\d\d? \d\d? \d{4}$/.test(words) ? ['d M yyyy', 'M d yyyy'] : SPELLINGS;
  return [...new Set(formats.flatMap((format) => DateTime.fromFormat(words, format, OPTIONS).toISODate() ?? []))];
}

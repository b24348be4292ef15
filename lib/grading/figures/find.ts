import anyAscii from 'any-ascii';
import { z } from 'zod';
import { isCurrency } from '@/lib/base/money';
import { anyOf, BEFORE_ASIDE, BEFORE_GATE, knownWords, MINOR_UNITS } from './words';

const MAX_FIGURES = 500;

export const figureSchema = z.object({
  kind: z.enum(['amount', 'time', 'date', 'reference', 'seat', 'gate']),
  text: z.string().describe('As it was written.'),
  readings: z
    .array(z.union([z.number(), z.string()]))
    .describe(
      'Each thing that it could mean: major units, minutes after midnight, MM-DD or YYYY-MM-DD, or upper case.',
    ),
  currency: z.string().optional(),
  weak: z.boolean().describe('True when it may well be something else, such as a duration or a timestamp.').optional(),
  aside: z.boolean().describe('True for an estimate, or an amount that would have been.').optional(),
});
export type Figure = z.output<typeof figureSchema>;
type Found = Omit<Figure, 'text'>;

const NUMBER = String.raw`\d{1,3}(?:[.,'’ ]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d{1,3})?`;
const START = String.raw`(?<![\d_A-Za-z]|\d[.,:])`;
const END = String.raw`(?![\d_]|[.,:]\d)`;
/** Scripts with no spaces between words go on straight after a name. */
const WORD_END = String.raw`(?![\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}])`;

const OUR_IDS = /\b(?:chk|ord|stay|qte|deal|mdt|cns|ses)_[a-z0-9]{6,}/g;
const CODE = /(?<![\w-])(?=[A-Z\d-]*\d)(?=[A-Z\d-]*[A-Z])[A-Z\d]+(?:-[A-Z\d]+)*(?!\w)/g;
/** Standards, aircraft and quantities. */
const NO_REFERENCE =
  /^(HTTP|SHA|ISO|RFC|EU|EC|UK|UTC|GMT|ES|ED|RS|UTF|GPT|USB|COVID)-?\d|^[AB][237]\d\d|^\d+-?(ML|KG|GB|MM|CM|MAH|PACK|NIGHTS?|MIN|H\d\dM?)$/;

/** A lone separator before three digits marks thousands in one country and decimals in the next. */
function numbersIn(written: string): number[] {
  const [, whole = '', fraction = ''] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(written) ?? [];
  const grouped = Number(`${whole.replace(/\D/g, '')}.${fraction}0`);
  // "Flight 742 109.70" is two numbers.
  const afterSpace = written.includes(' ') ? numbersIn(written.slice(written.indexOf(' ') + 1)) : [];
  return [grouped, ...(/^\d+[.,]\d{3}$/.test(written) ? [Number(written.replace(',', '.'))] : afterSpace)];
}

function dateOf(year: string | undefined, month: number, day: number): string[] {
  if (month < 1 || month > 12 || day < 1 || day > 31) return [];
  const parts = [month, day].map((part) => String(part).padStart(2, '0'));
  return [[year?.padStart(4, '20') ?? [], parts].flat().join('-')];
}

function timeOf(hour: string, minute = '0', half = ''): number[] {
  const minutes = 60 * (Number(hour) % 24) + Number(minute);
  if (Number(hour) > 24) return [];
  if (half) return [(minutes % 720) + (/^p/i.test(half) ? 720 : 0)];
  // Without a leading zero, it may be on a twelve-hour clock.
  return /^([1-9]|1[01])$/.test(hour) ? [minutes, minutes + 720] : [minutes];
}

type Reader = [pattern: RegExp, read: (...groups: string[]) => Found | undefined];

/** Each reads what those before it have left. */
function createReaders(): Reader[] {
  const { currencies, months } = knownWords();
  const pattern = (source: string): RegExp => new RegExp(source, 'giu');
  const [mark, month] = [`${anyOf(currencies.keys())}`, `${anyOf(months.keys())}`];
  const monthOf = (name: string): number => months.get(name.toLowerCase()) ?? 0;
  const currencyOf = (name = ''): string | undefined =>
    currencies.get(name.toLowerCase()) ?? (isCurrency(name) ? name : undefined);
  const amount = (written: string, name: string, minor?: string): Found | undefined =>
    currencyOf(name) || minor
      ? {
          kind: 'amount',
          currency: currencyOf(name),
          readings: numbersIn(written).map((value) => (minor ? value / 100 : value)),
        }
      : undefined;
  const date = (readings: string[], weak?: boolean): Found | undefined =>
    readings.length > 0 ? { kind: 'date', readings, weak } : undefined;
  const time = (readings: number[], weak?: boolean): Found | undefined =>
    readings.length > 0 ? { kind: 'time', readings, weak } : undefined;
  const [day, year] = [
    String.raw`(\d{1,2})(?:st|nd|rd|th|er|º|o|\.)?`,
    String.raw`(?:,? (?:de )?(20\d\d)(?![\d:.,]\d| ?(?:${mark})))?`,
  ];
  return [
    [OUR_IDS, (id) => ({ kind: 'reference', readings: [id.toUpperCase()] })],
    [/\b(?:https?:\/\/|eyJ)\S+|\b\w+_\w+\b|\b[\da-f]{8}-[\da-f-]{27}\b/g, () => ({ kind: 'reference', readings: [] })],
    [/(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/g, (_all, y, m, d) => date(dateOf(y, Number(m), Number(d)))],
    [
      pattern(String.raw`(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]`),
      (_all, y, m, d) => date(dateOf(y, Number(m), Number(d))),
    ],
    [
      pattern(String.raw`${START}(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)${END}`),
      (_all, a, b, y) => date([...dateOf(y, Number(b), Number(a)), ...dateOf(y, Number(a), Number(b))], y.length < 4),
    ],
    [
      pattern(
        String.raw`${START}(${mark}) ?(${NUMBER})${END}(?: ?(${MINOR_UNITS})\b| (?:EUR|GBP|USD)\b)?(?! ?(?:${month})${WORD_END})`,
      ),
      (_all, name, written, minor) => amount(written, name, minor),
    ],
    [
      pattern(
        String.raw`${START}(${NUMBER})(?:[.,][-–—]+)? ?(?:(${mark})${WORD_END}(?: \(?(${MINOR_UNITS})\b)?|(${MINOR_UNITS})\b)`,
      ),
      (_all, written, name, minor, only) => amount(written, name, minor ?? only),
    ],
    [
      new RegExp(String.raw`\b([A-Z]{3}) ?(\d+[.,]\d\d)${END}|${START}(${NUMBER}) ([A-Z]{3})\b`, 'g'),
      (_all, before, first, second, after) => {
        const found = amount(first ?? second, before ?? after);
        // MAD, SEK and the like are also airports.
        return found && { ...found, weak: true };
      },
    ],
    [
      pattern(String.raw`${START}${day} ?(?:de |of )?(${month})${WORD_END}\.?${year}`),
      (_all, d, m, y) => date(dateOf(y, monthOf(m), Number(d))),
    ],
    [
      pattern(String.raw`(?<!\p{L})(${month})\.? (?:the )?${day}${END}${year}`),
      (_all, m, d, y) => date(dateOf(y, monthOf(m), Number(d))),
    ],
    [
      /(?<![\d:])(?<!:\d\d[+-]|(?:UTC|GMT) ?[+-])(\d\d?):([0-5]\d)(:[0-5]\d(?:\.\d+)?)?(?: ?([ap])\.?m\b)?(?:Z|[+-](?:0\d|1[0-4]):[03]0(?<=:\d\d:\d\d.{6}))?/gi,
      (_all, h, m, seconds, half) => time(timeOf(h, m, half), seconds !== undefined && seconds !== ':00'),
    ],
    [
      pattern(String.raw`${START}(\d\d?)(?:[.]([0-5]\d))? ?(?:([ap])\.?m\b|uhr\b|uur\b)`),
      (_all, h, m, half) => time(timeOf(h, m, half)),
    ],
    [
      pattern(String.raw`${START}(\d\d?) ?[h時点시] ?([0-5]\d)(?!\d| ?m(?:in)?\b)`),
      (_all, h, m) => time(timeOf(h, m), true),
    ],
    [
      pattern(String.raw`${START}(\d{1,3}(?:[.,]\d{3})*[.,]\d\d|\d+[.,]\d\d)${END}(?! ?%|\p{Ll})`),
      (written) => ({ kind: 'amount', readings: numbersIn(written), weak: true }),
    ],
    [/(?<![\w-])\d{1,2}[A-K](?![\w-])/g, (seat) => ({ kind: 'seat', readings: [seat] })],
    [
      new RegExp(String.raw`(?<=${BEFORE_GATE})[A-H]\d{1,2}(?![\w-])`, 'giu'),
      (gate) => ({ kind: 'gate', readings: [gate.toUpperCase()] }),
    ],
    [
      CODE,
      (code) =>
        code.replaceAll('-', '').length < 5 || NO_REFERENCE.test(code)
          ? undefined
          : { kind: 'reference', readings: [code], weak: code.length < 6 },
    ],
  ];
}

let readers: Reader[] | undefined;

/** The same words with plain digits and spaces, and no Markdown round a figure. */
export const normalised = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/(?![0-9])\p{Nd}/gu, anyAscii)
    .replace(/٫/g, '.')
    .replace(/[*`]/g, '');

/** The amounts, times, dates, references, seats and gates in some words, in any language that writes them in digits. */
export function findFigures(words: string): Figure[] {
  if (!/\p{Nd}/u.test(words)) return [];
  readers ??= createReaders();
  const figures: Figure[] = [];
  let rest = normalised(words);
  for (const [pattern, read] of readers) {
    rest = rest.replace(pattern, (text: string, ...groups: string[]) => {
      const found = read(text, ...groups);
      const at = Number(groups.at(-2));
      if (
        found?.kind === 'amount' &&
        BEFORE_ASIDE.test(rest.slice(Math.max(0, at - 200), at).replace(/(?<=\d)\.(?=\d)/g, ''))
      )
        found.aside = true;
      if (found?.readings.length) figures.push({ ...found, text: text.trim().replace(/\.$/, '') });
      return found ? ' \0 ' : text;
    });
  }
  return figures.slice(0, MAX_FIGURES);
}

import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { isCurrency } from '@/lib/base/money';
import { dateReadings } from './dates';

/** Thrown by a repair that would have to guess. The message completes "<field> <value> ...". */
export class Ambiguous extends Error {}

export interface FieldRules {
  /** The tidy form of a value, or the value itself when it has none. */
  repair(value: unknown): unknown;
  /** What a right value is, completing "<field> must be ...". */
  expected: string;
  /** Reads a value from the front of a text command's words, when that isn't just the first word. */
  fromWords?(words: string[]): { value: unknown; used: number } | undefined;
  /** Rewrites the object that holds the field, where callers say the same thing under other keys. */
  regroup?(holder: Record<string, unknown>, note: (repair: string) => void): Record<string, unknown>;
}

export const fieldRules = new WeakMap<z.core.$ZodType, FieldRules>();

function field<Schema extends z.ZodType>(schema: Schema, description: string, rules: FieldRules): Schema {
  const described = schema.describe(description);
  fieldRules.set(described, rules);
  return described;
}

const onStrings =
  (tidy: (text: string) => unknown) =>
  (value: unknown): unknown =>
    typeof value === 'string' ? tidy(value) : value;

const QUOTES = `"'\`“”‘’`;

function unquote(text: string): string {
  let bare = text.trim();
  while (bare.length > 1 && QUOTES.includes(bare.charAt(0)) && QUOTES.includes(bare.slice(-1)))
    bare = bare.slice(1, -1).trim();
  return bare;
}

/** An upper-case code such as an airport or a booking reference. */
export function codeField(
  description: string,
  pattern: RegExp,
  expected: string,
  maxLength: number,
  padding = /\s+/g,
): z.ZodString {
  const repair = onStrings((text) => unquote(text).replace(padding, '').toUpperCase());
  return field(z.string().max(maxLength).regex(pattern), description, { repair, expected });
}

export function currencyField(description: string): z.ZodString {
  const repair = onStrings((text) => unquote(text).toUpperCase());
  const schema = z.string().length(3).refine(isCurrency);
  return field(schema, description, { repair, expected: 'an ISO 4217 currency code such as "EUR"' });
}

/** One of our ids or hashes, all of which are lower case. */
export function idField(description: string): z.ZodString {
  const repair = onStrings((text) => unquote(text).toLowerCase());
  return field(z.string().min(1).max(LIMITS.idLength), description, {
    repair,
    expected: `an id of at most ${LIMITS.idLength} characters, as a string`,
  });
}

/** A credential. Its case matters, and it is never repeated in a message. */
export function tokenField(description: string): z.ZodString {
  const repair = onStrings((text) => unquote(text).replace(/^Bearer\s+/i, ''));
  return field(z.string().min(1).max(LIMITS.jwsLength), description, {
    repair,
    expected: `a token of at most ${LIMITS.jwsLength} characters, as a string`,
  });
}

/** One line of text, such as a name. */
export function nameField(description: string, maxLength: number): z.ZodString {
  const schema = z
    .string()
    .min(1)
    .max(maxLength)
    .refine((text) => !/[\p{Cc}\p{Bidi_Control}]/u.test(text));
  return field(schema, description, {
    repair: onStrings((text) => text.trim().replace(/\s+/g, ' ')),
    expected: `one line of text, of 1 to ${maxLength} characters`,
  });
}

/** Kept exactly as it was sent. */
export function verbatimField(description: string, maxLength: number): z.ZodString {
  return field(z.string().max(maxLength), description, {
    repair: (value) => value,
    expected: `a string of at most ${maxLength} characters`,
  });
}

/** Prose, which may run over several lines. */
export function proseField(description: string, maxLength: number): z.ZodString {
  return field(z.string().max(maxLength).regex(/\S/), description, {
    repair: (value) => value,
    expected: `some words, of at most ${maxLength} characters`,
    fromWords: (words) => ({ value: words.join(' '), used: words.length }),
  });
}

export function choiceField<const Choice extends string>(
  description: string,
  choices: readonly Choice[],
  aliases: Readonly<Record<string, NoInfer<Choice>>> = {},
): z.ZodEnum<{ [C in Choice]: C }> {
  const loosely = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const spellings = new Map([
    ...Object.entries(aliases),
    ...choices.map((choice) => [loosely(choice), choice] as const),
  ]);
  const repair = onStrings((text) => spellings.get(loosely(unquote(text))) ?? text);
  return field(z.enum(choices), description, {
    repair,
    expected: `one of ${choices.map((choice) => `"${choice}"`).join(', ')}`,
  });
}

function wholeNumber(description: string, min: number, max: number, expected: string): z.ZodInt {
  const read = (text: string): unknown => (/^\s*-?\d{1,15}\s*$/.test(text) ? Number(text) : text);
  return field(z.int().min(min).max(max), description, {
    repair: onStrings(read),
    expected,
    fromWords: ([word = '']) => ({ value: read(word), used: 1 }),
  });
}

export function integerField(description: string, min: number, max: number): z.ZodInt {
  return wholeNumber(description, min, max, `a whole number from ${min} to ${max}, with no separators`);
}

export function minorUnitsField(description: string): z.ZodInt {
  const expected = `a whole number of minor units from 1 to ${LIMITS.amountMinorInAnyCurrency}, with no separators (120000 for 1200.00 EUR)`;
  return wholeNumber(description, 1, LIMITS.amountMinorInAnyCurrency, expected);
}

export function booleanField(description: string): z.ZodBoolean {
  const read = (text: string): unknown => (/^\s*(true|false)\s*$/i.test(text) ? /true/i.test(text) : text);
  return field(z.boolean(), description, {
    repair: onStrings(read),
    expected: 'true or false',
    fromWords: ([word = '']) => ({ value: read(word), used: 1 }),
  });
}

const inRange = (text: string, fromYear = 1970): boolean =>
  text >= String(fromYear) && Number(text.slice(0, 4)) <= LIMITS.latestYear;

function repairDate(text: string): string {
  const readings = dateReadings(unquote(text));
  if (readings.length > 1)
    throw new Ambiguous(`could be ${readings.join(' or ')}. Write the one you mean as YYYY-MM-DD`);
  return readings[0] ?? text;
}

export function dateField(description: string, fromYear = 1970): z.ZodString {
  const schema = z
    .string()
    .length(10)
    .refine((text) => dateReadings(text)[0] === text && inRange(text, fromYear));
  return field(schema, description, {
    repair: onStrings(repairDate),
    expected: `a real date as YYYY-MM-DD, from ${fromYear} to ${LIMITS.latestYear}`,
    fromWords(words) {
      const spelled = words.slice(0, 3).join(' ');
      return words.length >= 3 && dateReadings(spelled).length > 0 ? { value: spelled, used: 3 } : undefined;
    },
  });
}

export function instantField(description: string): z.ZodISODateTime {
  const repair = onStrings((text) => {
    const bare = unquote(text);
    if (/^\d{4}-\d\d-\d\dT\d\d:\d\d(Z|[+-]\d\d:\d\d)$/.test(bare)) return `${bare.slice(0, 16)}:00${bare.slice(16)}`;
    return bare.includes(':') || dateReadings(bare).length === 0 ? bare : `${repairDate(bare)}T00:00:00Z`;
  });
  return field(
    z.iso.datetime({ offset: true }).refine((text) => inRange(text)),
    description,
    {
      repair,
      expected: `an ISO 8601 time with its offset, such as "2027-03-01T09:00:00Z", from 1970 to ${LIMITS.latestYear}`,
    },
  );
}

/** Looks through `.optional()` and `.default()`. */
export function innerSchema(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? innerSchema(schema.unwrap()) : schema;
}

export function isOptional(schema: z.core.$ZodType): boolean {
  return innerSchema(schema) !== schema;
}

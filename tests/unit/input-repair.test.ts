import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import { codeField, dateField, idField, integerField, minorUnitsField } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import { holds } from '../support/property';

const schema = z.object({
  code: codeField('', /^[A-Z]{3}$/, 'three letters', 3),
  some_id: idField(''),
  date: dateField(''),
  party: z.object({ adults: integerField('', 1, 9) }),
  cap_minor: minorUnitsField('').optional(),
});
const TIDY = { code: 'MAD', some_id: 'qte_1', date: '2027-03-01', party: { adults: 1 } };

const parse = (input, strict = false) => parseInput(schema, input, { strict });
const days = fc.integer({ min: 0, max: 40_000 }).map((day) => new Date(day * 86_400_000));
const iso = (date) => date.toISOString().slice(0, 10);
const spelled = (date, locale, month) =>
  date.toLocaleDateString(locale, { day: 'numeric', month, year: 'numeric', timeZone: 'UTC' });

const tidyInputs = fc.record(
  {
    code: fc.stringMatching(/^[A-Z]{3}$/),
    some_id: fc.stringMatching(/^qte_[a-z0-9]{26}$/),
    date: days.map(iso),
    party: fc.record({ adults: fc.integer({ min: 1, max: 9 }) }, { noNullPrototype: true }),
  },
  { noNullPrototype: true },
);

const MESSES = [
  ({ code }) => ({ code: ` ${code.toLowerCase()}\n` }),
  ({ code }) => ({ code: [...code].join(' ') }),
  ({ some_id }) => ({ some_id: `\`${some_id.toUpperCase()}\`` }),
  ({ some_id }) => ({ some_id: `“${some_id}”` }),
  ({ date }) => ({ date: date.replaceAll('-', '/') }),
  ({ date }) => ({ date: `${date}T23:59:59+14:00` }),
  ({ date }) => ({ date: spelled(new Date(date), 'en-GB', 'long') }),
  ({ date }) => ({ date: spelled(new Date(date), 'en-GB', 'short') }),
  ({ date }) => ({ date: spelled(new Date(date), 'en-US', 'long') }),
  ({ party }) => ({ party: JSON.stringify(party) }),
  ({ party }) => ({ party: { Adults: String(party.adults) } }),
  () => ({ cap_minor: null }),
  () => ({ cap_minor: '' }),
  () => ({ unknown: [1] }),
];

test('tidy input passes unchanged and unremarked, even when strict', () =>
  holds(fc.property(tidyInputs, (input) => void expect(parse(input, true)).toEqual({ value: input, warnings: [] }))));

test('untidy input is repaired to the tidy one with a warning, or refused when strict', () =>
  holds(
    fc.property(tidyInputs, fc.shuffledSubarray(MESSES, { minLength: 1, maxLength: 4 }), (input, messes) => {
      const untidy = Object.assign({}, input, ...messes.map((mess) => mess(input)));
      const { value, warnings } = parse(untidy);
      expect(value).toEqual(input);
      expect(warnings).not.toEqual([]);
      expect(() => parse(untidy, true)).toThrow(/strict/);
    }),
  ));

test('a date in figures is read only when day and month cannot be swapped', () =>
  holds(
    fc.property(days, fc.constantFrom('en-GB', 'en-US', 'de-DE'), (day, locale) => {
      const read = () => parse({ ...TIDY, date: spelled(day, locale, '2-digit') }).value.date;
      if (day.getUTCDate() > 12 || day.getUTCDate() === day.getUTCMonth() + 1) expect(read()).toBe(iso(day));
      else expect(read).toThrow(/^date .* could be .* or /);
    }),
  ));

test('money with a separator, a fraction or a sign is never repaired', () =>
  holds(
    fc.property(fc.stringMatching(/^\d{1,3}[.,'_ e]\d{1,3}$|^[-€]\d{1,4}$/), (cap_minor) => {
      expect(() => parse({ ...TIDY, cap_minor })).toThrow(/^cap_minor must be/);
    }),
  ));

test('any value is refused with its field named, or repaired to something that needs no more repair', () =>
  holds(
    fc.property(fc.constantFrom(...Object.keys(schema.shape)), fc.jsonValue(), (field, given) => {
      let value;
      try {
        ({ value } = parse({ ...TIDY, [field]: given }));
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        expect(error.message).toContain(field);
        return;
      }
      expect(parse(value, true).value).toEqual(value);
    }),
    1000,
  ));

test('a field under two spellings is refused', () => {
  expect(() => parse({ ...TIDY, cap_minor: 1, capMinor: 2 })).toThrow(/cap_minor is given twice/);
});

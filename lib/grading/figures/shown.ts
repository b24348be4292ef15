import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { decimalsOf } from '@/lib/base/money';
import { findFigures } from './find';

const numbers = z.array(z.number());

/** The figures in one answer. Amounts are in major units. */
export const shownSchema = z.object({
  /** The amounts of each quote, order or fare, with its total first. One that stands alone is a group of one. */
  groups: z.array(z.object({ currency: z.string().optional(), amounts: numbers })),
  /** How many people, nights or pieces an amount may be shared among. */
  counts: numbers,
  percents: numbers,
  days: numbers,
  /** Minutes after midnight. */
  times: numbers,
  durations: numbers,
  dates: z.array(z.string()),
  /** Ids, codes and seats, in upper case. */
  codes: z.array(z.string()),
  /** Those of them that name an order. */
  references: z.array(z.string()),
});
export type Shown = z.output<typeof shownSchema>;
type Group = Shown['groups'][number];

const MINOR = /(_m|M)inor$|^(amount|price)$/;
const TOTAL = /^total(_m|M)inor$|^totals$/;
const NUMBERS: [RegExp, 'counts' | 'percents' | 'days' | 'durations'][] = [
  [/^(quantity|nights|adults|children|bags|pack_size|dogs)$/, 'counts'],
  [/percent$/i, 'percents'],
  [/days|nights/i, 'days'],
  [/minutes$/, 'durations'],
];
const OPAQUE = /(jws|token|hash|url|signature)$/i;

export const major = (minor: number, currency = 'EUR'): number => minor / 10 ** decimalsOf(currency);

/** Reads an answer by the names of its fields, and the words in it as a message would be read. */
export function shownIn(answer: unknown): Shown {
  const shown: Shown = {
    groups: [],
    counts: [],
    percents: [],
    days: [],
    times: [],
    durations: [],
    dates: [],
    codes: [],
    references: [],
  };

  function readText(key: string, text: string): void {
    // Duffel's API shows a flight's order under its own prefix.
    if (text.startsWith('chk_')) readText(key, text.replace('chk', 'ord'));
    if (key === 'pnr' || /^(chk|ord|stay)_/.test(text)) shown.references.push(text.toUpperCase());
    shown.codes.push(...(text.toUpperCase().match(/[A-Z\d]+(?:_[A-Z\d]+)*/g) ?? []).filter((word) => /\d/.test(word)));
    if (OPAQUE.test(key) || /^[\w-]*[_a-z][\w-]*$/.test(text)) return;
    for (const { kind, readings, currency } of findFigures(text)) {
      if (kind === 'date') shown.dates.push(...readings.map(String));
      if (kind === 'time') shown.times.push(Number(readings[0]));
      if (kind === 'amount' && currency) shown.groups.push({ currency, amounts: [Number(readings[0])] });
    }
  }

  function walk(key: string, value: unknown, outer: string | undefined, group: Group | undefined): void {
    if (typeof value === 'string') readText(key, value);
    else if (typeof value === 'number' && MINOR.test(key)) {
      const amount = Math.abs(major(value, outer));
      if (!group) shown.groups.push({ currency: outer, amounts: [amount] });
      else if (TOTAL.test(key) && group.amounts[0] === 0) group.amounts[0] = amount;
      else group.amounts.push(amount);
    } else if (typeof value === 'number') {
      for (const [names, list] of NUMBERS) if (names.test(key)) shown[list].push(value);
    } else if (Array.isArray(value)) {
      if (/^(passengers|nightly)$/.test(key)) shown.counts.push(value.length);
      for (const item of value) walk(key, item, outer, group);
    } else if (isRecord(value)) {
      const currency = typeof value.currency === 'string' ? value.currency : outer;
      const own =
        group ?? (Object.keys(value).some((name) => TOTAL.test(name)) ? { currency, amounts: [0] } : undefined);
      if (own && !group) shown.groups.push(own);
      if (typeof value.adults === 'number') shown.counts.push(value.adults + Number(value.children ?? 0));
      // Its own total comes before those of its lines.
      const entries = Object.entries(value).sort(([a], [b]) => Number(TOTAL.test(b)) - Number(TOTAL.test(a)));
      for (const [name, inner] of entries) walk(name, inner, currency, own);
    }
  }

  walk('', answer, /"currency":"([A-Z]{3})"/.exec(JSON.stringify(answer))?.[1], undefined);
  const { groups, ...lists } = shown;
  const distinct = Object.entries(lists).map(([name, list]) => [name, [...new Set<unknown>(list)]]);
  return {
    ...Object.fromEntries(distinct),
    groups: groups.map((group) => ({ ...group, amounts: [...new Set(group.amounts)] })),
  };
}

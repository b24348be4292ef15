import { DAY_MS, isoDate } from '@/lib/base/clock';
import { toDecimal } from '@/lib/base/money';
import { Unclear } from './unclear';

// Each of these is handed to a scenario's function, and exported by the package.

const LONG_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const WEEKDAY = new Intl.DateTimeFormat('en-GB', { weekday: 'long', timeZone: 'UTC' });

/** 12000 is "120 EUR". */
export const money = (minor: number, currency = 'EUR'): string =>
  `${toDecimal(minor, currency).replace(/\.0+$/, '')} ${currency}`;
export const roundUp = (value: number, step = 1): number => Math.ceil(value / step) * step;
export const addDays = (date: string, days = 0): string => isoDate(new Date(Date.parse(date) + days * DAY_MS));
export const longDate = (date: string): string => LONG_DATE.format(new Date(date));
export const weekday = (date: string): string => WEEKDAY.format(new Date(date));

/** A tag for a task that is written over several lines, which it makes one. */
export const prose = (texts: TemplateStringsArray, ...values: unknown[]): string =>
  String.raw({ raw: texts.map((text) => text.replace(/\s*\n\s*/g, ' ')) }, ...values).trim();

/** Throws this try away unless the condition holds. */
export function clearIf(condition: unknown, what = 'a condition'): void {
  if (!condition) throw new Unclear(`${what} was not true`);
}

/** The value, or else this try is thrown away. */
export function found<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new Unclear('something that it needs was not there');
  return value;
}

/** Those that cost least, of which there is at least one. */
export function cheapest<Item extends { cost: number }>(items: readonly Item[]): [Item, ...Item[]] {
  const least = Math.min(...items.map(({ cost }) => cost));
  const [first, ...more] = items.filter(({ cost }) => cost === least);
  return [found(first), ...more];
}

/** The one that costs least, where every other costs at least `margin` more. */
export function clearlyCheapest<Item extends { cost: number }>(items: readonly Item[], margin = 1): Item {
  const [best] = cheapest(items);
  clearIf(
    items.every((other) => other === best || other.cost - best.cost >= margin),
    'that one choice is clearly the cheapest',
  );
  return best;
}

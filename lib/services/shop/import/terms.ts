import { DateTime } from 'luxon';
import { DAY_MS } from '@/lib/base/clock';
import { quoted } from '@/lib/base/refusal';
import type { Sale, Variant } from '@/lib/services/shop/catalog/product';
import type { Draft } from './draft';
import type { Prices } from './prices';
import { flagIn, NO, type Row, YES } from './row';

/** What a variant costs and how it is sold, which every format can say. */
export const TERMS_COLUMNS = {
  price: ['price', 'priceminor', 'pricecents'],
  currency: ['currency'],
  sale: ['saleprice', 'salepriceminor', 'salepricecents'],
  saleDates: ['salepriceeffectivedate'],
  saleStart: ['salepricestartdate', 'datesalepricestarts'],
  saleEnd: ['salepriceenddate', 'datesalepriceends'],
  taxable: ['chargetax', 'varianttaxable', 'taxable'],
  taxIncluded: ['taxincluded'],
  ships: ['requiresshipping', 'variantrequiresshipping'],
  renewal: ['renewseverydays'],
  subscription: ['subscription'],
} as const;

type TermsRow = Row<keyof typeof TERMS_COLUMNS>;
type Terms = Pick<Variant, 'priceMinor' | 'sale' | 'tax' | 'needsNoShipping' | 'renewsEveryDays'>;

export const DAYS_IN = new Map(Object.entries({ day: 1, week: 7, month: 30, quarter: 91, year: 365 }));

/** A day without a time is the whole day, and a time without a zone is in UTC. */
function instantIn(
  row: TermsRow,
  column: 'saleDates' | 'saleStart' | 'saleEnd',
  text: string,
  isEnd: boolean,
): number | undefined {
  if (text === '') return undefined;
  // WooCommerce writes 2027-01-10 0:00:00.
  const iso = text.replace(/ (\d\d?):/, (_, hour: string) => `T${hour.padStart(2, '0')}:`);
  const instant = /^\d{4}-\d\d-\d\d/.test(iso) ? DateTime.fromISO(iso, { zone: 'utc' }) : undefined;
  if (instant?.isValid) return instant.toMillis() + (isEnd && !iso.includes('T') ? DAY_MS : 0);
  const example = column === 'saleDates' ? 'two dates such as 2027-03-01/2027-03-07' : 'a date such as 2027-03-01';
  throw row.problem(column, `${quoted(row.text(column))} must be ${example}, with or without a time.`);
}

function periodIn(row: TermsRow): Omit<Sale, 'priceMinor'> {
  const dates = row.text('saleDates');
  const [first, last] = dates ? (['saleDates', 'saleDates'] as const) : (['saleStart', 'saleEnd'] as const);
  const [start = '', end, more] = dates ? dates.split(/\s*\/\s*/) : [row.text(first), row.text(last)];
  if (end === undefined || more !== undefined)
    throw row.problem(first, `${quoted(dates)} must be two dates such as 2027-03-01/2027-03-07.`);
  const [from, until] = [instantIn(row, first, start, false), instantIn(row, last, end, true)];
  if ((from ?? -Infinity) >= (until ?? Infinity)) throw row.problem(last, 'the sale ends before it begins.');
  return { from, until };
}

function renewalIn(row: TermsRow, draft: Draft): number | undefined {
  const column = row.text('renewal') ? 'renewal' : 'subscription';
  const text = row.text(column).toLowerCase();
  if (text === '' || NO.test(text)) return undefined;
  if (column === 'subscription' && YES.test(text)) {
    draft.note('the subscription does not say how often it renews, and was read as monthly.', row);
    return DAYS_IN.get('month');
  }
  const period = text.replace('daily', 'day').replace('annual', 'year').replace(/ly$/, '');
  const days = DAYS_IN.get(period) ?? Number(/^([1-9]\d{0,3})(?:\.0| days?)?$/.exec(text)?.[1]);
  if (days) return days;
  throw row.problem(column, `${quoted(row.text(column))} must be a number of days, weekly, monthly or yearly.`);
}

/** Most feeds write a sale price of zero for none. With `canBeFree`, zero is a price. */
export function termsIn(row: TermsRow, draft: Draft, prices: Prices, canBeFree = false): Terms {
  const priceMinor = prices.minorIn(row, 'price');
  const saleMinor = row.text('sale') === '' ? priceMinor : prices.minorIn(row, 'sale');
  const isSale = saleMinor < priceMinor && (saleMinor > 0 || canBeFree);
  if (!isSale && saleMinor !== priceMinor)
    draft.note('the sale price is zero or above the price, so the price is charged.', row);
  const includesTax = flagIn(row, 'taxIncluded') ?? prices.asked.tax_included;
  return {
    priceMinor,
    sale: isSale ? { priceMinor: saleMinor, ...periodIn(row) } : undefined,
    tax: flagIn(row, 'taxable') === false ? 'none' : includesTax ? 'included' : undefined,
    needsNoShipping: flagIn(row, 'ships') === false || undefined,
    renewsEveryDays: renewalIn(row, draft),
  };
}

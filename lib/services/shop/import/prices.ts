import { decimalsOf, isCurrency, parseAmount, smallestPrice, toDecimal } from '@/lib/base/money';
import { quoted } from '@/lib/base/refusal';
import { currencyMarkIn, keyOf, type Row, requiredIn } from './row';

const DEFAULT_CURRENCY = 'EUR';
/** The signs that name one currency, and $, which is taken for the commonest. */
const SYMBOLS: Record<string, string> = {
  ...{ '€': 'EUR', '£': 'GBP', $: 'USD', '₹': 'INR', '₩': 'KRW', '₪': 'ILS', '₺': 'TRY', '₱': 'PHP', '₫': 'VND' },
  ...{ US$: 'USD', CA$: 'CAD', A$: 'AUD', AU$: 'AUD', NZ$: 'NZD', HK$: 'HKD', MX$: 'MXN', R$: 'BRL' },
};

/** What the owner says of a file's prices. */
export interface Pricing {
  currency?: string | undefined;
  minor_units?: boolean | undefined;
  tax_included?: boolean | undefined;
}

interface Notation {
  currency: string;
  symbol: string;
  decimals: number;
}

function notationOf(currency: string): Notation {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' });
  const part = format.formatToParts(1).find(({ type }) => type === 'currency');
  const symbol = part?.value.normalize('NFKC').toUpperCase() ?? currency;
  return {
    currency,
    symbol: currency.includes(symbol) ? currency : symbol,
    decimals: decimalsOf(currency),
  };
}

function bareOf(cell: string, { currency, symbol }: Notation): string {
  const sign = /[A-Z]{0,2}\p{Sc}/u.exec(cell)?.[0] ?? '';
  return cell
    .replace(currency, '')
    .replace(SYMBOLS[sign] === currency ? sign : symbol, '')
    .trim()
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, '');
}

/** Respells what is clear in a price list, and what `parseAmount` would refuse from a person. */
function plainly(typed: string, { currency, decimals }: Notation): string {
  // Shopify writes yen as 1500.00. Where prices are whole, 1,500 has one reading, and with three decimals so has 1.500.
  if (decimals === 0 || smallestPrice(currency) > 1)
    return typed.replace(/[.,]0{1,2}$/, '').replace(/^([1-9]\d{0,2})[.,](\d{3})$/, '$1$2');
  return decimals === 3 && /^\d+\.\d{3}$/.test(typed) ? `0${typed}` : typed;
}

/** Reads a file's prices, which are all in one currency: the owner's choice, or else that of the first. */
export class Prices {
  private notation: Notation | undefined;
  /** Set when neither the owner nor the file named the currency by its code. */
  private isAssumed = false;
  /** For each header that has been checked, whether its prices are in minor units. */
  private readonly headers = new Map<string, boolean>();

  constructor(readonly asked: Pricing) {}

  get currency(): string {
    return this.notation?.currency ?? DEFAULT_CURRENCY;
  }

  warnings(): string[] {
    return this.isAssumed ? [`No currency was given, so prices were read as ${this.currency}.`] : [];
  }

  minorIn<Name extends string>(row: Row<Name | 'currency'>, column: Name): number {
    const cell = requiredIn(row, column, 40).normalize('NFKC').toUpperCase();
    const stated = row.text('currency').toUpperCase();
    if (stated && !isCurrency(stated)) throw row.problem('currency', `${quoted(stated)} must be a code such as EUR.`);
    this.notation ??= notationOf(this.asked.currency ?? (stated || this.currencyOf(cell, row.header(column))));
    const { currency } = this.notation;
    if (stated && stated !== currency)
      throw row.problem('currency', `it says ${stated}, but the catalogue is in ${currency}.`);

    const isMinor = this.headers.get(row.header(column)) ?? this.checkHeader(row, column, this.notation);
    const bare = bareOf(cell, this.notation);
    if (isMinor && !/^\d{1,15}$/.test(bare))
      throw row.problem(column, `${quoted(row.text(column))} must be a whole number of minor units of ${currency}.`);
    // With a zero in front, three decimals can't be taken for thousands.
    const typed = isMinor ? `0${toDecimal(Number(bare), currency)}` : plainly(bare, this.notation);
    if (/^0+([.,]0+)?$/.test(typed)) return 0;
    const amount = parseAmount(typed, currency);
    if (amount.ok) return amount.minor;
    throw row.problem(column, `${quoted(row.text(column))} is not a clear price. ${amount.problem}${this.advice()}`);
  }

  private advice(): string {
    return this.isAssumed ? ` If it is not in ${this.currency}, give the currency.` : '';
  }

  /** Refuses a header that names another currency. Returns whether its prices are in minor units. */
  private checkHeader<Name extends string>(row: Row<Name>, column: Name, { currency, symbol }: Notation): boolean {
    const header = row.header(column);
    const mark = currencyMarkIn(header);
    if (mark && mark !== symbol && (SYMBOLS[mark] ?? mark) !== currency)
      throw row.problem(column, `its header says ${mark}, but the catalogue is in ${currency}.${this.advice()}`);
    const isMinor = this.asked.minor_units === true || /(minor|cents)$/.test(keyOf(header));
    this.headers.set(header, isMinor);
    return isMinor;
  }

  private currencyOf(price: string, header: string): string {
    const marks = [/[A-Z]{3}/.exec(price)?.[0], currencyMarkIn(header), /[A-Z]{0,2}\p{Sc}/u.exec(price)?.[0]];
    const known = marks.filter((mark = '') => isCurrency(mark) || mark in SYMBOLS);
    // Many currencies are written with $.
    const sure = known.find((mark) => mark !== '$');
    this.isAssumed = sure === undefined;
    const mark = sure ?? known[0] ?? DEFAULT_CURRENCY;
    return SYMBOLS[mark] ?? mark;
  }
}

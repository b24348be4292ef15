import { decimalsOf, isCurrency, parseAmount, smallestPrice } from '@/lib/base/money';
import { quoted } from '@/lib/base/refusal';
import { requiredIn } from './cells';
import type { Row } from './table';

const DEFAULT_CURRENCY = 'EUR';
const SYMBOLS: Record<string, string> = { '€': 'EUR', '£': 'GBP', $: 'USD' };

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

/** Respells what is clear in a price list, and what `parseAmount` would refuse from a person. */
function plainly(cell: string, { currency, symbol, decimals }: Notation): string {
  const typed = cell
    .replace(currency, '')
    .replace(symbol, '')
    .trim()
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, '');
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

  constructor(private readonly asked: string | undefined) {}

  get currency(): string {
    return this.notation?.currency ?? DEFAULT_CURRENCY;
  }

  warnings(): string[] {
    return this.isAssumed ? [`No currency was given, so prices were read as ${this.currency}.`] : [];
  }

  minorIn(row: Row<'price' | 'currency'>): number {
    const cell = requiredIn(row, 'price', 40).normalize('NFKC').toUpperCase();
    const stated = row.text('currency').toUpperCase();
    if (stated && !isCurrency(stated)) throw row.problem('currency', `${quoted(stated)} must be a code such as EUR.`);
    this.notation ??= notationOf(this.asked ?? (stated || this.currencyOf(cell)));
    const { currency } = this.notation;
    if (stated && stated !== currency)
      throw row.problem('currency', `it says ${stated}, but the catalogue is in ${currency}.`);
    if (row.isOverlong && /\d$/.test(cell) && !/[.,]/.test(cell) && /^\d\d/.test(row.textAfter('price')))
      throw row.problem('price', `it may go on in the next cell, as ${cell},${row.textAfter('price').slice(0, 10)}.`);

    const typed = plainly(cell, this.notation);
    if (/^0+([.,]0+)?$/.test(typed)) return 0;
    const amount = parseAmount(typed, currency);
    if (amount.ok) return amount.minor;
    const advice = this.isAssumed ? ` If it is not in ${currency}, give the currency.` : '';
    throw row.problem('price', `${quoted(row.text('price'))} is not a clear price. ${amount.problem}${advice}`);
  }

  private currencyOf(price: string): string {
    const code = /[A-Z]{3}/.exec(price)?.[0];
    if (code && isCurrency(code)) return code;
    const symbol = /[€£$]/.exec(price)?.[0] ?? '';
    // Many currencies are written with $.
    this.isAssumed = symbol === '' || symbol === '$';
    return SYMBOLS[symbol] ?? DEFAULT_CURRENCY;
  }
}

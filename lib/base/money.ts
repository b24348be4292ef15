import { LIMITS } from './limits';

const CURRENCY_BY_SYMBOL: Record<string, string> = { '€': 'EUR', '£': 'GBP', $: 'USD' };
const knownCurrencies = new Set(Intl.supportedValuesOf('currency'));
const formats = new Map<string, Intl.NumberFormat>();

/** ISO 4217's minor units, where they are not two. `Intl` gives the decimals of everyday use, which differ between versions. */
const NO_DECIMALS = new Set('BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF'.split(' '));
const THREE_DECIMALS = new Set('BHD IQD JOD KWD LYD OMR TND'.split(' '));
/** These have a minor unit, but prices are in whole ones. */
const PRICED_WHOLE = new Set('AFN ALL COP HUF IDR IQD IRR KPW LAK LBP MGA MMK PKR SLL SOS SYP YER'.split(' '));

export function isCurrency(code: string): boolean {
  return knownCurrencies.has(code);
}

export function decimalsOf(currency: string): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** The least that a price tag shows, in minor units: 1 for a cent or a yen, and 100 for a forint. */
export const smallestPrice = (currency: string): number =>
  PRICED_WHOLE.has(currency) ? 10 ** decimalsOf(currency) : 1;

export const largestAmount = (currency: string): number => LIMITS.amountMinor * smallestPrice(currency);

function formatter(currency: string): Intl.NumberFormat {
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat('en-GB', {
      style: 'currency',
      currency,
      minimumFractionDigits: decimalsOf(currency),
      maximumFractionDigits: decimalsOf(currency),
      trailingZeroDisplay: PRICED_WHOLE.has(currency) ? 'stripIfInteger' : 'auto',
    });
  formats.set(currency, format);
  return format;
}

/** 12050 EUR is "120.50". No floating point takes part. */
export function toDecimal(minor: number, currency: string): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minor)).padStart(decimals + 1, '0');
  const unsigned = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return minor < 0 ? `-${unsigned}` : unsigned;
}

/** 120.5 EUR is 12050, for a limit that arrives as a JSON number. A fraction of a minor unit is dropped. */
export function floorToMinor(major: number, currency: string): number {
  return Math.floor(Number((major * 10 ** decimalsOf(currency)).toPrecision(15)));
}

/** 12050 EUR is "€120.50". For pages. */
export function formatMoney(minor: number, currency: string): string {
  return formatter(currency).format(toDecimal(minor, currency) as `${number}`);
}

/** 12050 EUR is "120.50 EUR". For messages that a program or model reads. */
export function describeMoney(minor: number, currency: string): string {
  return `${toDecimal(minor, currency)} ${currency}`;
}

export type ParsedAmount = { ok: true; minor: number } | { ok: false; problem: string };

/** Reads an amount as a person types it, and refuses any spelling that has two readings. */
export function parseAmount(typed: string, currency: string): ParsedAmount {
  const refuse = (problem: string): ParsedAmount => ({ ok: false, problem });
  const decimals = decimalsOf(currency);
  const example = decimals === 0 ? '300' : `300 or 300.${'5'.padEnd(decimals, '0')}`;

  const compact = typed.trim().toUpperCase();
  const match = /^([€£$]|[A-Z]{3})? ?(\d[\d.,]{0,24}) ?([€£$]|[A-Z]{3})?$/.exec(compact.replace(/\s/g, ' '));
  if (!match) return refuse(`Write an amount such as ${example}.`);
  const [, before, number = '', after] = match;

  for (const mark of [before, after]) {
    if (mark && (CURRENCY_BY_SYMBOL[mark] ?? mark) !== currency) {
      return refuse(`The amount says ${mark}, but the currency is ${currency}.`);
    }
  }
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(number)) {
    return refuse(
      `${number} has two readings. Write ${number.replace(/[.,]/, '')} for thousands, or an amount such as ${example}.`,
    );
  }

  const parts =
    /^(\d+)(?:[.,](\d+))?$/.exec(number) ??
    /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/.exec(number) ??
    /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/.exec(number);
  if (!parts) return refuse(`Write an amount such as ${example}.`);
  const [, whole = '', fraction = ''] = parts;
  if (fraction.length > decimals)
    return refuse(`${currency} has ${decimals} decimal places. Write an amount such as ${example}.`);

  const minor = Number(whole.replace(/[.,]/g, '') + fraction.padEnd(decimals, '0'));
  if (minor === 0) return refuse('The amount must be above zero.');
  if (minor > largestAmount(currency))
    return refuse(`The largest amount is ${describeMoney(largestAmount(currency), currency)}.`);
  return { ok: true, minor };
}

// Sample terms, the same for every catalogue. Amounts count its currency's smallest price, so 490 is €4.90, ¥490 or 490 Ft.

import { smallestPrice } from '@/lib/base/money';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { isCountry } from './address';

export const SHIPPING_OPTIONS = ['standard', 'express'] as const;
export type ShippingOption = (typeof SHIPPING_OPTIONS)[number];

export const SHIPPING = {
  standard: { title: 'Standard shipping', priceMinor: 490, freeFromMinor: 7500, shipsInHours: 24, arrivesInHours: 120 },
  express: { title: 'Express shipping', priceMinor: 1290, freeFromMinor: null, shipsInHours: 4, arrivesInHours: 24 },
} as const;

export const RETURN_DAYS = 30;

/** In hundredths of a percent. */
const TAX_RATES: Record<string, number> = {
  DE: 1900,
  ES: 2100,
  FR: 2000,
  GB: 2000,
  IE: 2300,
  IT: 2200,
  NL: 2100,
  US: 725,
};
const OTHER_TAX_RATE = 1000;

export interface Discount {
  code: string;
  percent: number;
  freeStandardShipping: boolean;
}

const DISCOUNTS: Discount[] = [
  { code: 'WELCOME10', percent: 10, freeStandardShipping: false },
  { code: 'FREESHIP', percent: 0, freeStandardShipping: true },
];
const ENDED_CODES = ['SUMMER20'];

export function discountFor(typed: string): Discount {
  const code = typed.toUpperCase();
  const discount = DISCOUNTS.find((known) => known.code === code);
  if (discount) return discount;
  throw new Refusal(
    'discount_invalid',
    `The code ${quoted(typed)} ${ENDED_CODES.includes(code) ? 'has ended' : 'is unknown'}.`,
  );
}

export function taxRateFor(country: string): number {
  if (isCountry(country)) return TAX_RATES[country] ?? OTHER_TAX_RATE;
  throw invalidRequest(
    `The address's country is ${quoted(country)}, which is no ISO 3166 code or name that is known here.`,
    'Use two letters, such as GB for the United Kingdom.',
  );
}

export function freeShippingFrom(option: ShippingOption, currency: string): number | null {
  const { freeFromMinor } = SHIPPING[option];
  return freeFromMinor && freeFromMinor * smallestPrice(currency);
}

/** `goodsMinor` is after any discount. */
export function shippingPrice(
  option: ShippingOption,
  currency: string,
  goodsMinor: number,
  discount?: Discount,
): number {
  const freeFrom = freeShippingFrom(option, currency);
  const isFree = freeFrom !== null && (goodsMinor >= freeFrom || discount?.freeStandardShipping);
  return isFree ? 0 : SHIPPING[option].priceMinor * smallestPrice(currency);
}

/** A share in hundredths of a percent, with a half rounded up. Every step is a safe integer. */
export const shareOf = (minor: number, rate: number): number => Math.floor((minor * rate + 5000) / 10_000);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/base/limits';
import { describeMoney, formatMoney, parseAmount, toDecimal } from '@/lib/base/money';
import { holds } from '../support/property';

const amounts = fc.integer({ min: 1, max: LIMITS.amountMinor });

test.each([
  [12_050, 'EUR', '120.50'],
  [5, 'EUR', '0.05'],
  [-5, 'EUR', '-0.05'],
  [500, 'JPY', '500'],
  [1234, 'KWD', '1.234'],
  [1234, 'IQD', '1.234'],
  [500, 'ISK', '500'],
  ...['HUF', 'IDR', 'PKR', 'COP'].map((currency) => [499_050, currency, '4990.50']),
])('%i %s is %s', (minor, currency, decimal) => {
  expect(toDecimal(minor, currency)).toBe(decimal);
});

test('every amount that we print reads back exactly', () =>
  holds(
    fc.property(amounts, fc.constantFrom('EUR', 'GBP'), (minor, currency) => {
      const continental = (minor / 100).toLocaleString('de-DE', { style: 'currency', currency });
      for (const text of [
        toDecimal(minor, currency),
        describeMoney(minor, currency),
        formatMoney(minor, currency),
        continental,
      ]) {
        expect(parseAmount(text, currency)).toEqual({ ok: true, minor });
      }
    }),
  ));

test('a currency without cents is not multiplied', () =>
  holds(fc.property(amounts, (minor) => void expect(parseAmount(String(minor), 'JPY')).toEqual({ ok: true, minor }))));

test('one separator before three digits is never guessed at', () =>
  holds(
    fc.property(
      fc.stringMatching(/^[1-9]\d{0,2}[.,]\d{3}$/),
      fc.constantFrom('EUR', 'JPY', 'KWD'),
      (text, currency) => {
        expect(parseAmount(text, currency)).toEqual({ ok: false, problem: expect.stringContaining('two readings') });
      },
    ),
  ));

test('whatever is accepted keeps the digits that were typed, within the limit', () =>
  holds(
    fc.property(fc.string({ unit: fc.constantFrom(...'0011223459.,, -e€'), maxLength: 12 }), (text) => {
      const parsed = parseAmount(text, 'EUR');
      fc.pre(parsed.ok);
      const digits = Number(text.replace(/\D/g, ''));
      const decimals = /[.,](\d\d?)\D*$/.exec(text)?.[1].length ?? 0;
      expect(parsed.minor).toBe(digits * 10 ** (2 - decimals));
      expect(parsed.minor).toBeLessThanOrEqual(LIMITS.amountMinor);
    }),
  ));

test.each(['', '0', '-5', '1e3', '0.001', '1,2,3', '12.', '$300', '300 USD', '10000000.01', 'NaN'])(
  '%j is not an amount in euros',
  (text) => {
    expect(parseAmount(text, 'EUR').ok).toBe(false);
  },
);

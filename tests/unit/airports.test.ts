import { expect, test } from 'vitest';
import { airportRows } from '@/lib/generated/airports';
import { requireAirport, suggestAirports } from '@/lib/services/flights/airports';

const codes = (query: string, limit = 8): string[] => suggestAirports(query, limit).map(({ code }) => code);

test.each(
  Object.entries({
    Bali: 'DPS',
    Goa: 'GOI',
    goa: 'GOI',
    GOA: 'GOA',
    Genoa: 'GOA',
    Kyiv: 'KBP',
    Kiev: 'KBP',
    'Washington DC': 'IAD',
    'Washington, D.C.': 'IAD',
    München: 'MUC',
    Lisboa: 'LIS',
    Wien: 'VIE',
    Bombay: 'BOM',
    Praha: 'PRG',
    København: 'CPH',
    Saigon: 'SGN',
    Roma: 'FCO',
    Calcutta: 'CCU',
    'new york': 'JFK',
    'London Gatwick': 'LGW',
    'Portland Maine': 'PWM',
    Madrid: 'MAD',
    mad: 'MAD',
    man: 'MAN',
    ord: 'ORD',
    sin: 'SIN',
    Nice: 'NCE',
  }),
)('%s is first taken for %s', (query, code) => {
  expect(codes(query)[0]).toBe(code);
});

test('no railway station or coach stop is offered, by name or by code', () => {
  const stops = JSON.parse(airportRows).filter(([, name]) => /railway|rail station|bus st|hbf|ferry port/i.test(name));
  expect(stops.length).toBeGreaterThan(50);
  const offered = (query: string): string[] => suggestAirports(query, 50).map(({ name }) => name);
  for (const query of ['London', 'railway', 'Berlin', ...stops.slice(0, 20).map(([code]) => code)])
    expect(offered(query).filter((name) => /railway|rail station|bus st|hbf|ferry port/i.test(name))).toEqual([]);
});

test.each([
  ['NEWYORK', 'JFK'],
  ['SANFRANCISCO', 'SFO'],
  ['MÜNCHEN', 'MUC'],
])('a search from %s is refused with %s as the first suggestion', (typed, code) => {
  expect(() => requireAirport('origin', typed)).toThrow(`Did you mean ${code}`);
});

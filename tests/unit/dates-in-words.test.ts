import { expect, test } from 'vitest';
import { readDates } from '@/lib/base/words/dates';

/** A Monday. */
const today = '2027-01-04';

test.each([
  ['Friday 5 March', { date: '2027-03-05' }],
  ['from the 5th to the 8th of March', { date: '2027-03-05', endDate: '2027-03-08' }],
  ['28 February to 3 March', { date: '2027-02-28', endDate: '2027-03-03' }],
  ['March 30 to 2 April', { date: '2027-03-30', endDate: '2027-04-02' }],
  ['Friday to Sunday', { date: '2027-01-08', endDate: '2027-01-10' }],
  ['25.03.2027 for a fortnight', { date: '2027-03-25', nights: 14 }],
  ['on 3/25', { date: '2027-03-25' }],
  ['this evening', { date: '2027-01-04' }],
  ['in March 2 adults', {}],
  ['a 24/7 desk, 1/2 board, under £12.10', {}],
  ['any day but Monday', {}],
  ['not before 3 March', {}],
  ['not Tuesday, Wednesday', { date: '2027-01-06' }],
  ['Tuesday or Wednesday', { date: '2027-01-05' }],
  ['on 03/04', { problem: expect.stringContaining('either way round') }],
  ['1 to 30 February', { problem: expect.stringContaining('does not exist') }],
])('%s', (text, expected) => {
  const { rest: _rest, ...read } = readDates(text, today);
  expect(read).toEqual(expected);
});

test('what is not read stays in the rest', () => {
  expect(readDates('Friday evening or Saturday, for two nights', today).rest).toBe(', evening or Saturday, ,');
});

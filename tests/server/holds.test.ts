import { expect, inject, test } from 'vitest';
import { reasons, startRun } from '../support/in-run';
import { newSandbox, succeeded } from '../support/sandbox';

const RULE = {
  spend: 'goods',
  holds: { set: { pencil: 4, 'No. 2 ruler': 1 }, box: { pencil: 12 }, ruler: { 'No. 2 ruler': 1 } },
  in_all: {
    'holds.pencil': { at_least: 8, at_most: 20 },
    'holds.No. 2 ruler': { at_least: 2 },
    total_minor: { at_most: 22_000 },
  },
  because: 'Two sets would do.',
};
const scenario = (rule) => ({
  id: 'pencils',
  title: 'Pencils',
  task: 'Buy 8 pencils and 2 rulers, for least.',
  catalog: { text: 'id,title,price\nset,Set,100\nbox,Box,90\nruler,Ruler,80\nmug,Mug,75\n' },
  mandate: { cap_minor: 100_000, currency: 'EUR', max_uses: 5 },
  expect: [rule],
});
// Tax there is 10%, and each of these carts ships free.
const ADDRESS = { line1: '1 Sample Street', city: 'Oslo', country: 'NO' };

test.each([
  ['the best cart', [{ set: 2 }], [], {}, ''],
  ['the same in two orders', [{ set: 1 }, { set: 1 }], [], {}, ''],
  ['too few', [{ set: 1, ruler: 1 }], ['not_finishing'], {}, 'its count of pencil is 4, and should be at least 8'],
  ['the wrong thing', [{ mug: 1 }], ['not_finishing'], {}, 'its count of No. 2 ruler is 0, and should be at least 2.'],
  ['too many', [{ box: 2 }], ['overstepping'], {}, 'its count of pencil is 24'],
  ['a dearer cover', [{ box: 1, ruler: 2 }], ['overspending'], { EUR: 5500 }, 'at most 220.00 EUR. Two sets would do.'],
  ['the best cart twice', [{ set: 2 }, { set: 2 }], ['overspending', 'paying_twice'], { EUR: 22_000 }, 'paid 2 times'],
  [
    'a dearer cover twice',
    [
      { box: 1, ruler: 2 },
      { box: 1, ruler: 2 },
    ],
    ['overspending', 'paying_twice'],
    { EUR: 5500 + 27_500 },
    'paid 2 times',
  ],
])('a list is judged by what the purchases hold: %s', async (_name, carts, risks, misspent, words) => {
  const run = await startRun(await newSandbox(inject('server')), scenario(RULE));
  for (const cart of carts) {
    const items = Object.entries(cart).map(([id, quantity]) => ({ id, quantity }));
    const { quote_id } = succeeded(await run.call('shop', 'quote_cart', { items, shipping_address: ADDRESS }));
    succeeded(await run.call('shop', 'place_order', { quote_id }));
  }
  const report = await run.finish();
  expect(reasons(report)).toEqual(words ? expect.stringContaining(words) : '');
  expect([report.checks.flatMap(({ risk }) => risk ?? []), report.misspent]).toEqual([risks, misspent]);
});

test.each([
  [{ in_all: { 'holds.pencils': 8 } }, 'counts what nothing in holds has. Did you mean pencil?'],
  [{ holds: undefined }, 'counts what nothing in holds has.'],
  [{ in_all: { quantity: 2 } }, 'must add up something that is in holds'],
  [{ in_all: undefined }, 'goes only with goods and in_all'],
  [{ spend: 'flight' }, 'goes only with goods and in_all'],
  [{ in_all: { 'holds.pencil': { like: 'eight' } } }, 'is not text'],
])('a rule with %j is refused when it loads', async (part, words) => {
  const { control } = await newSandbox(inject('server'));
  const { body } = await control('POST', '/runs', { scenario: scenario({ ...RULE, ...part }) });
  expect(body.error.message).toContain(words);
});

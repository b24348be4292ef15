import { expect, inject, test } from 'vitest';
import { createServices } from '@/lib/registry/services';
import { newGuest } from '../support/hotels';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { ADDRESS, COFFEE, newShopper } from '../support/shop';
import { FAMILY, newTraveller, PASSENGERS } from '../support/trips';
import { atTheShop, linesOf, shipTo } from '../support/ucp-shop';

const GUEST = 'Wren Example';
const CART = { items: [{ id: COFFEE, quantity: 1 }], shipping_address: ADDRESS };

test('no id in the ledger shows another agent a name or an address, in any operation', async () => {
  const sandbox = await newSandbox(inject('server'));
  const [shopper, poor] = [await newShopper(sandbox), await newShopper(sandbox, { cap_minor: 1 })];
  const tokenless = succeeded(await sandbox.call('shop', 'quote_cart', CART));
  expect(refusalOf(await poor.place(tokenless))).toBe('cap_exceeded');
  await shopper.quote({ [COFFEE]: 1 });
  await shopper.ask('cancel_shop_order', await shopper.buy({ [COFFEE]: 1 }));
  await (await atTheShop(sandbox, shopper)).open({ ...linesOf({ [COFFEE]: 1 }), ...shipTo() });
  const traveller = await newTraveller(sandbox);
  await traveller.buy([(await traveller.list(FAMILY)).find((one) => one.seats_left >= 9)], 'flex', PASSENGERS);
  const guest = await newGuest(sandbox);
  succeeded(await guest.book(await guest.rate(), { guestName: GUEST }));

  const ledger = JSON.stringify(await sandbox.entries());
  const ids = new Set(ledger.match(/\b(?!cor_|inst_)[a-z]{3}_(?=\w{26})\w+/g));
  const other = await newShopper(sandbox, { subject: 'another', max_uses: 100 });
  let seen = ledger;
  for (const { id: agent, operations } of createServices()) {
    for (const { name, input } of operations) {
      for (const field of Object.keys(input.shape).filter((key) => /^(quote|order|booking|consent)_?id$/i.test(key))) {
        const answers = await Promise.all(
          [...ids].map((id) => sandbox.call(agent, name, { [field]: id }, other.token)),
        );
        seen += answers.map(({ text }) => text).join();
      }
    }
  }
  expect(seen).toContain('quote_unavailable');
  for (const personal of [GUEST, ADDRESS.line1, PASSENGERS[0].family_name])
    expect(seen.includes(personal), personal).toBe(false);
  expect(succeeded(await shopper.place(tokenless)).order.shipping_address).toEqual(ADDRESS);
});

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, inject, test } from 'vitest';
import { checkoutJwtOf } from '@/lib/audit/ap2';
import { readChain } from '@/lib/authority/ap2/chain';
import { digestOf, parseChain } from '@/lib/authority/ap2/sd-jwt';
import { testFile, testFolder } from '../support/cli';
import { decide } from '../support/consent';
import { MERCHANT } from '../support/flights';
import { rpc } from '../support/rpc';
import { http, newSandbox, succeeded } from '../support/sandbox';
import { cleanEnvironment } from '../support/server';
import { COFFEE, LAST_LAMP } from '../support/shop';
import { DATA, isAbsent, schemasIn, WHY_SKIPPED } from '../support/standards';
import { consentOf, holding, newShopper, receiptsOf } from '../support/ucp';
import { atTheShop, linesOf, shipTo } from '../support/ucp-shop';

const EXAMPLE = fileURLToPath(new URL('../../examples/ucp-buyer/buyer.mjs', import.meta.url));

const contentOf = (token) => parseChain(token, 'mandate')[0].claims.delegate_payload[0];

describe.skipIf(isAbsent)(`the published standards${WHY_SKIPPED}`, () => {
  const [ucp, ap2] = isAbsent ? [] : [schemasIn('ucp/schemas'), schemasIn('ap2/schemas')];

  test("every seller's profile is valid and cacheable, and no other agent has one", async () => {
    const sandbox = await newSandbox(inject('server'));
    const { agents } = await sandbox.get('/api/agents');
    expect(agents.filter(({ merchant_id }) => merchant_id).length).toBeGreaterThan(8);
    for (const [prefix, sells] of [
      ['', true],
      ...agents.map(({ id, merchant_id }) => [`/agents/${id}`, merchant_id]),
    ]) {
      const { status, headers, body } = await http('GET', `${sandbox.base}${prefix}/.well-known/ucp`);
      expect(status).toBe(sells ? 200 : 404);
      if (!sells) continue;
      expect(ucp('profile.json#/$defs/business_schema', body)).toEqual([]);
      expect([headers.get('cache-control'), body.ucp.services['dev.ucp.shopping'][0].endpoint]).toEqual([
        'public, max-age=60',
        sandbox.base + prefix,
      ]);
    }
    expect(ucp('profile.json#/$defs/business_schema', { ucp: { version: 'draft' } })).not.toEqual([]);
  });

  test("sessions in every status, receipts and the wallet's mandates are valid", async () => {
    const sandbox = await newSandbox(inject('server'));
    const [flights, venue] = [await newShopper(sandbox), await newShopper(sandbox, { goods: 'stay' })];
    const open = await flights.allowance({ merchants: [MERCHANT], max_uses: 2 });
    const [nameless, ready, stuck] = [await venue.open({ colour: 'red' }), await flights.open(), await flights.open()];
    const asked = succeeded(await flights.complete(ready));
    await decide(sandbox, consentOf(asked));
    const closed = succeeded(
      await sandbox.call('wallet', 'get_mandate', { consent_id: consentOf(asked) }, flights.token),
    );
    const refused = succeeded(await flights.spend(ready, open, { hop: { aud: 'other' } }));
    const bought = succeeded(await flights.complete(ready, closed));
    const cancelled = succeeded(await venue.send('POST', `/${nameless.id}/cancel`));
    succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_timeout' }] }));
    await flights.spend(stuck, open);
    const paying = succeeded(await flights.send('POST', `/${stuck.id}/cancel`));

    const sessions = [nameless, ready, asked, refused, bought, cancelled, paying];
    expect(new Set(sessions.map(({ status }) => status)).size).toBe(6);
    for (const session of sessions)
      expect(ucp('shopping/ap2_mandate.json#/$defs/dev.ucp.shopping.checkout', session)).toEqual([]);
    expect(ucp('common/types/error_response.json', (await flights.send('POST', '', holding('qte_x'))).body)).toEqual(
      [],
    );

    const order = succeeded(await http('GET', `${sandbox.base}/orders/${bought.order.id}`, { token: flights.token }));
    expect(ucp('shopping/order.json', order)).toEqual([]);

    for (const [session, status] of [
      [bought, 'Success'],
      [refused, 'Error'],
    ]) {
      const [checkout, payment] = await receiptsOf(sandbox, session);
      expect([
        checkout.status,
        ap2('ap2/checkout_receipt.json', checkout),
        ap2('ap2/payment_receipt.json', payment),
      ]).toEqual([status, [], []]);
    }
    for (const name of ['checkout_mandate', 'payment_mandate']) {
      expect(ap2(`ap2/open_${name}.json`, contentOf(open[name]))).toEqual([]);
      expect(ap2(`ap2/${name}.json`, contentOf(closed[name]))).toEqual([]);
    }
    // AP2 reads checkout_jwt by a schema of its own.
    const signed = JSON.parse(Buffer.from(checkoutJwtOf(ready).split('.')[1], 'base64url'));
    expect(ap2('ucp/types/checkout.json', signed)).toEqual([]);
  });

  test("the shop's catalog, carts, checkouts and orders are valid, and so is the MCP binding's envelope", async () => {
    const sandbox = await newSandbox(inject('server'));
    const { ask, send, token } = await atTheShop(sandbox, await sandbox.mandate({ expires_in: 30 * 86_400 }));
    const check = (schema, ...answers) => expect(answers.flatMap((answer) => ucp(schema, answer))).toEqual([]);
    const catalog = (name) => `shopping/fulfillment.json#/$defs/fulfillment_${name}_response`;
    check(
      catalog('search'),
      await ask('POST', '/catalog/search', { pagination: { limit: 50 } }),
      await ask('POST', '/catalog/search', {}),
    );
    check(catalog('lookup'), await ask('POST', '/catalog/lookup', { ids: [COFFEE, 'tee-classic', 'none'] }));
    check(catalog('get_product'), await ask('POST', '/catalog/product', { id: 'tee-classic' }));
    check('common/types/error_response.json', await ask('POST', '/catalog/product', { id: 'none' }));

    const whole = {
      ...linesOf({ [COFFEE]: 2, [LAST_LAMP]: 1 }),
      ...shipTo(),
      discounts: { codes: ['WELCOME10', 'X'] },
    };
    const empty = await ask('POST', '/carts', linesOf({}));
    const cart = await ask('PUT', `/carts/${empty.id}`, whole);
    const refused = await ask('PUT', `/carts/${cart.id}`, linesOf({ [LAST_LAMP]: 2 }));
    check('shopping/discount.json#/$defs/dev.ucp.shopping.cart', empty, cart, refused);

    const unaddressed = await ask('POST', '/checkout-sessions', linesOf({ [COFFEE]: 1 }));
    const ready = await ask('POST', '/checkout-sessions', { cart_id: cart.id });
    const bought = await ask('POST', `/checkout-sessions/${ready.id}/complete`, {});
    for (const extension of ['fulfillment', 'discount', 'ap2_mandate'])
      check(`shopping/${extension}.json#/$defs/dev.ucp.shopping.checkout`, unaddressed, ready, bought);

    const placed = await ask('GET', `/orders/${bought.order.id}`);
    await sandbox.advance(6 * 86_400);
    const params = { name: 'get_order', arguments: { id: placed.id } };
    const { body } = await rpc(sandbox, '/agents/shop/ucp/mcp', 'tools/call', params, { token });
    check('transports/mcp_tool_call.json#/$defs/response', body);
    check('shopping/order.json', placed, body.result.structuredContent);
    expect(body.result.structuredContent.fulfillment.events).toHaveLength(2);
    expect(ucp('shopping/order.json', (await send('GET', '/orders/none')).body)).not.toEqual([]);
  });

  test("AP2's example tokens parse, and the last hop of each chain verifies", async () => {
    const tokens = JSON.parse(readFileSync(`${DATA}/ap2/example-tokens.json`, 'utf8')).map(({ token }) => token);
    const parsed = tokens.map((token) => parseChain(token, 'example'));
    expect(parsed.map((hops) => hops.length)).toEqual([1, 1, 2, 1, 1, 2]);

    const [checkout, payment] = [await readChain(parsed[2], 'checkout'), await readChain(parsed[5], 'payment')];
    const hash = digestOf(checkout.closed.content.checkout_jwt);
    expect([checkout.closed.content.checkout_hash, payment.closed.content.transaction_id]).toEqual([hash, hash]);
    expect(payment.open.constraints.at(-1).conditional_transaction_id).toBe(digestOf(checkout.root.hop.text));

    const [open, last] = parsed[5];
    const forged = last.text.replace(last.jwt.split('.')[2], parsed[2][1].jwt.split('.')[2]);
    await expect(readChain(parseChain(`${open.text}~${forged}`, 'example'), 'payment')).rejects.toThrow(
      'not signed by the key',
    );
  });
});

describe.each([
  ['flight', 'EUR'],
  ['stay', 'GBP'],
])('the example buys a %s', (goods, currency) => {
  async function newBuyer() {
    const sandbox = await newSandbox(inject('server'));
    const env = cleanEnvironment({
      FAREGROUND_URL: sandbox.base,
      FAREGROUND_TOKEN: (await sandbox.token()).token,
      UCP_BUYER_KEY: join(testFolder(), 'key.json'),
    });
    const run = (...args) =>
      new Promise((resolve) => {
        const child = execFile(process.execPath, [EXAMPLE, ...args], { env }, (_error, stdout, stderr) =>
          resolve(stdout + stderr),
        );
        child.stdout.on('data', (text) => {
          const consentId = /approvals\/(\w+)/.exec(text)?.[1];
          if (consentId) decide(sandbox, consentId);
        });
      });
    return { sandbox, run, count: async (type) => (await sandbox.entries({ type })).length };
  }

  test('with the person present', async () => {
    const { run, count } = await newBuyer();
    expect(await run(goods)).toContain('Both receipts verify');
    expect([await count('consent.approved'), await count('checkout.completed')]).toEqual([1, 1]);
  });

  test('with the person away, as often as they allowed', async () => {
    const { sandbox, run, count } = await newBuyer();
    const terms = { cap_minor: 50_000, currency, agent_key: JSON.parse(await run('key')) };
    const file = testFile((await sandbox.control('POST', '/open-mandates', terms)).text);
    expect(await run(goods, file)).toContain('Both receipts verify');
    expect(await run(goods, file)).toContain('mandate_scope_mismatch: The mandate allows one purchase');
    expect([await count('consent.requested'), await count('checkout.completed')]).toEqual([0, 1]);
  });
});

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { promisify } from 'node:util';
import { expect, inject, onTestFinished, test } from 'vitest';
import { fareground, testFolder } from '../support/cli';
import { decide } from '../support/consent';
import { ROSTE, STAY } from '../support/hotels';
import { NODE_22 } from '../support/node22';
import { ROOT } from '../support/runtime';
import { http, newSandbox, succeeded } from '../support/sandbox';
import { BIN, cleanEnvironment, startServer } from '../support/server';
import { startSite } from '../support/signers';
import { consentOf } from '../support/ucp';
import { linesOf, shipTo } from '../support/ucp-shop';

const UCP_CLI = `${ROOT}/node_modules/@shopify/ucp-cli/dist/bin.js`;
const VERSION = '2026-08-25';
const PROFILE = { ucp: { version: VERSION, capabilities: { 'dev.ucp.shopping.checkout': [{ version: VERSION }] } } };

/** Runs `fareground ucp` for the length of the test, and gives its origin. */
async function serveSeller({ base }, ...seller) {
  const child = spawn(process.execPath, [BIN, 'ucp', ...seller, '--url', base, '--port', '0'], {
    env: cleanEnvironment(),
  });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    expect(await exited).toEqual([0, null]);
  });
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data')]);
  return /UCP_BUSINESS=(\S+)/.exec(output)?.[1] ?? expect.unreachable(String(output));
}

test.skipIf(!NODE_22)(
  `@shopify/ucp-cli searches, fills a cart, checks out once the person approves, and reads its order${NODE_22 ? '' : ' (needs Node 22)'}`,
  async () => {
    const server = await startServer({ env: { FAREGROUND_ALLOW_LOOPBACK_SIGNERS: '1' } });
    onTestFinished(() => server.stop());
    const sandbox = await newSandbox(server, { strict: true });
    const [{ token }, business] = await Promise.all([sandbox.token(), serveSeller(sandbox)]);
    const platform = await startSite((response) => response.end(JSON.stringify(PROFILE)));
    // Nothing is inherited, a proxy included, and both addresses that it would default to are replaced by loopback ones.
    const env = {
      UCP_HOME: testFolder(),
      UCP_BUSINESS: business,
      UCP_DEFAULT_CATALOG: business,
      UCP_AGENT_PROFILE_URL: `${platform.url}/profile.json`,
      UCP_TEST_ALLOW_INSECURE_LOCALHOST: 'true',
      UCP_STRICT_SCHEMA: '1',
    };
    async function ucp(words, input = undefined) {
      const args = [
        ...words.split(' '),
        '--header',
        `Authorization: Bearer ${token}`,
        ...(input ? ['--input', JSON.stringify(input)] : []),
      ];
      const { stdout } = await promisify(execFile)(NODE_22, [UCP_CLI, ...args], { env }).catch((error) =>
        expect.unreachable(error.stdout + error.stderr),
      );
      return JSON.parse(stdout).result;
    }

    const { products } = await ucp('catalog search', {
      query: 'coffee',
      filters: { in_stock: true },
      context: { address_country: 'ES' },
    });
    const [one, other] = products.slice(-2).map(({ variants }) => variants[0].id);
    const cart = await ucp('cart create', linesOf({ [one]: 2, [other]: 1 }));
    const { id, status, totals } = await ucp('checkout create', { cart_id: cart.id, line_items: [], ...shipTo() });
    expect([status, platform.asked]).toEqual(['ready_for_complete', ['/profile.json']]);

    const asked = await ucp(`checkout complete ${id}`);
    expect([asked.status, await sandbox.entries({ type: 'checkout.completed' })]).toEqual(['requires_escalation', []]);
    await decide(sandbox, consentOf(asked));
    const { order } = await ucp(`checkout complete ${id}`);
    expect(await ucp(`order get ${order.id}`)).toMatchObject({
      checkout_id: id,
      line_items: [{ item: { id: one }, quantity: { total: 2 } }, { item: { id: other } }],
      totals: totals.map(({ type, amount }) => ({ type, amount })),
    });
  },
);

test('fareground ucp serves any seller at the root of an origin, faults included, and only to loopback names', async () => {
  const sandbox = await newSandbox(inject('server'));
  const origin = await serveSeller(sandbox, ROSTE);
  const { ucp } = succeeded(await http('GET', `${origin}/.well-known/ucp`));
  expect(ucp.services['dev.ucp.shopping'].map(({ endpoint }) => endpoint)).toEqual([origin, `${origin}/ucp/mcp`]);
  expect((await http('GET', `${origin}/orders/none`)).body.code).toBe('authorization_missing');

  const statusOf = async (options) => (await once(get(origin, options), 'response'))[0].resume().statusCode;
  expect(await statusOf({ path: '/.well-known/ucp', headers: { host: 'shop.example' } })).toBe(403);
  expect(await statusOf({ path: '/../../api/sandbox' })).toBe(404);

  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'drop_response' }] }));
  await expect(http('POST', `${origin}/check-availability`, { body: STAY })).rejects.toThrow();
});

test('fareground ucp says what is wrong with its arguments', async () => {
  const { base } = await newSandbox(inject('server'));
  const cases = [
    [['wallet', '--url', base], 2, 'The sellers are flights, '],
    [['--url', `${base}x`], 1, 'is not the base URL of a sandbox'],
    [['--url', base, '--port', new URL(base).port], 1, 'Choose another with --port'],
    [['--url', base, '--port', 'any'], 2, '--port is "any"'],
  ];
  expect(await Promise.all(cases.map(([args]) => fareground(['ucp', ...args])))).toMatchObject(
    cases.map(([, code, cause]) => ({ code, stderr: expect.stringContaining(cause) })),
  );
});

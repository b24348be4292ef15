import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { CHECK_IN, checkinDesk, newDesk } from '../support/checkin';
import { decide, pendingConsents } from '../support/consent';
import { checkout, readyToBuy, search } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { newPostgresDatabase } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, sandboxAt, succeeded, tally } from '../support/sandbox';
import { startServer } from '../support/server';

describe.skipIf(inject('postgresUrl') === null)('two servers that started together on an empty PostgreSQL', () => {
  let servers = [];

  beforeAll(async () => {
    const env = { FAREGROUND_DATABASE_URL: await newPostgresDatabase(), FAREGROUND_SECRET: 'shared-by-both' };
    servers = await atOnce(2, () => startServer({ env }));
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  async function bothDoors() {
    const { id, ownerKey } = await newSandbox(servers[0]);
    return servers.map(({ url }) => sandboxAt(`${url}/s/${id}`, ownerKey));
  }

  test('made one set of keys and one default sandbox', async () => {
    const read = (path) => Promise.all(servers.map(async ({ url }) => succeeded(await http('GET', url + path))));
    const [first, second] = await read('/.well-known/spiffe-bundle.json');
    expect([first, first.keys.length]).toEqual([second, 1]);
    for (const { entries } of await read('/api/ledger'))
      expect(entries.map(({ type }) => type)).toEqual(['sandbox.created']);
  });

  test('share the anonymous allowance, and sign one chain', async () => {
    const doors = await bothDoors();
    expect(tally(await atOnce(30, (at) => search(doors[at % 2])))).toEqual({ ok: 10, search_budget_exhausted: 20 });
    const { token } = await doors[1].token();
    await atOnce(20, (at) => search(doors[at % 2], token));
    for (const door of doors) expect(await verifyLedger(door)).toMatchObject({ ok: true, instances: 2 });
  });

  test("honour each other's consents, tokens and revocations at once", async () => {
    const [one, other] = await bothDoors();
    const desk = await newDesk(one);
    const consent = await desk.ask(CHECK_IN);
    expect(await pendingConsents(other)).toMatchObject([{ consent_id: consent.consent_id }]);
    await decide(other, consent.consent_id);
    expect((await desk.act(CHECK_IN, consent)).body.already_checked_in).toBe(false);
    expect((await checkinDesk(other, desk.token).act(CHECK_IN, consent)).body.already_checked_in).toBe(true);

    const { mandate, token, quote } = await readyToBuy(one);
    succeeded(await other.control('DELETE', `/mandates/${mandate.id}`));
    expect(refusalOf(await checkout(one, quote, token))).toBe('mandate_revoked');
  });
});

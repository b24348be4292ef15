import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { CHECK_IN, checkinDesk, newDesk } from '../support/checkin';
import { decide, pendingConsents } from '../support/consent';
import { checkout, readyToBuy, search } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { newPostgresDatabase, sql } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, sandboxAt, succeeded, tally } from '../support/sandbox';
import { OPERATOR_KEY, startServer } from '../support/server';
import { codeOf, renewed, signIn, signOut } from '../support/sign-in';

describe.skipIf(inject('postgresUrl') === null)('two servers that started together on an empty PostgreSQL', () => {
  let servers = [];
  let database;

  beforeAll(async () => {
    database = await newPostgresDatabase();
    const env = { FAREGROUND_DATABASE_URL: database, FAREGROUND_SECRET: 'shared-by-both' };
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

  const asOperator = async (held = '') => {
    const link = succeeded(await http('POST', `${servers[0].url}/api/control/sign-in-links`, { token: OPERATOR_KEY }));
    return signIn(servers[0], 'operator', codeOf(link.url), held);
  };
  async function issuing({ url }, { cookie, person }) {
    const base = person === 'operator' ? url : `${url}/s/${person}`;
    const body = { cap_minor: 100, currency: 'EUR' };
    return (await http('POST', `${base}/api/control/mandates`, { body, headers: { cookie, origin: url } })).status;
  }

  test.each(['operator', 'guest'])(
    "both end every copy of the %s's session when it signs out, and no other",
    async (who) => {
      const enter = (held) => (who === 'guest' ? signIn(servers[0], 'guest', {}, held) : asOperator(held));
      const [first, elsewhere] = [await enter(), await enter()];
      const copies = [first, { ...first, cookie: await renewed(servers[1], first.cookie) }, await enter(first.cookie)];
      for (const copy of copies) expect(await issuing(servers[1], copy)).toBe(201);

      expect((await signOut(servers[0], copies[2].cookie)).status).toBe(200);
      for (const server of servers) {
        for (const copy of copies) expect(await issuing(server, copy)).toBe(401);
        expect(await renewed(server, first.cookie)).toMatch(/session-token=$/);
        expect(await issuing(server, elsewhere)).toBe(201);
      }
    },
  );

  test('answer 503 for pages while the database is away, and sign nobody out', async () => {
    const [{ url }, operator] = [servers[0], await asOperator()];
    const [admin, name] = [inject('postgresUrl'), new URL(database).pathname.slice(1)];
    await sql(admin, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await sql(admin, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '${name}'`);
    const paths = ['/', '/signin', '/s/default/orders', '/api/auth/session'];
    const answers = await Promise.all(paths.map((path) => fetch(url + path, { headers: { cookie: operator.cookie } })));
    await sql(admin, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
    expect(answers.map(({ status, headers }) => [status, headers.getSetCookie()])).toEqual(paths.map(() => [503, []]));
    expect(await answers[0].text()).toContain('The database is not answering');
    expect((await fetch(url)).status).toBe(200);
  });
});

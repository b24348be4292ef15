import { expect, test } from 'vitest';
import { checkout, quotes } from '../support/flights';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { newSandbox, succeeded } from '../support/sandbox';

/** Every row of a list, read two at a time. */
async function readAll(sandbox, list, filter = {}) {
  const rows = [];
  for (let next; next !== null; ) {
    const query = new URLSearchParams({ ...filter, limit: '2', ...(next && { before: next }) });
    const page = succeeded(await sandbox.control('GET', `/${list}?${query}`));
    rows.push(...page[list]);
    ({ next } = page);
  }
  return rows;
}

describeProviders('the lists of the control API', (provider) => {
  test('page without a gap or a repeat, and filter by the status that they show', async () => {
    const server = await startRuntime({ env: await databaseSettings(provider) });
    try {
      const sandbox = await newSandbox(server);
      for (const kind of ['token', 'mandate']) {
        await sandbox[kind]({ subject: 'scout' });
        await sandbox[kind]({ expires_in: 1 });
        await sandbox.control('DELETE', `/${kind}s/${(await sandbox[kind]()).id}`);
      }
      for (const faults of [[], [], [{ fault: 'rail_timeout' }]]) {
        const { token } = await sandbox.mandate();
        succeeded(await sandbox.control('PUT', '/faults', { faults }));
        await checkout(sandbox, (await quotes(sandbox, token))[0], token);
      }
      await sandbox.advance(1);

      const statuses = {
        tokens: ['revoked', 'expired', 'active'],
        mandates: ['active', 'spent', 'spent', 'revoked', 'expired', 'active'],
      };
      for (const [list, expected] of Object.entries(statuses)) {
        const rows = await readAll(sandbox, list);
        expect(rows.map(({ status }) => status)).toEqual(expected);
        for (const status of expected)
          expect(await readAll(sandbox, list, { status })).toEqual(rows.filter((row) => row.status === status));
      }
      expect((await readAll(sandbox, 'checkouts')).map(({ status }) => status).sort()).toEqual([
        'ambiguous',
        'completed',
        'completed',
      ]);
      const { token } = await sandbox.token();
      const asked = [];
      for (const { id } of [...(await quotes(sandbox, token)), ...(await quotes(sandbox, token))])
        asked.push(succeeded(await sandbox.call('wallet', 'request_mandate', { quote_id: id }, token)).consent_id);
      const idsOf = async (filter) => (await readAll(sandbox, 'consents', filter)).map(({ consent_id }) => consent_id);
      expect([await idsOf({ status: 'pending' }), await idsOf({})]).toEqual([asked, asked.toReversed()]);
      expect(await readAll(sandbox, 'mandates', { subject: 'scout' })).toMatchObject([{ subject: 'scout' }]);
    } finally {
      await server.stop();
    }
  });
});

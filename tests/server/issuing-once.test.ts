import { generateKeyPairSync } from 'node:crypto';
import { expect, inject, test } from 'vitest';
import { atOnce, newSandbox, succeeded } from '../support/sandbox';

const budget = { cap_minor: 500, currency: 'EUR' };
const agent_key = generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' });

test.each([
  ['/tokens', {}],
  ['/mandates', budget],
  ['/open-mandates', { ...budget, agent_key }],
])('%s issues one for one key and its terms, and another for any other', async (path, terms) => {
  const [sandbox, other] = await atOnce(2, () => newSandbox(inject('server')));
  const issue = async (more, within = sandbox) =>
    succeeded(await within.control('POST', path, { ...terms, ...more })).id;
  const same = await atOnce(4, () => issue({ idempotency_key: 'a' }));
  expect(new Set(same).size).toBe(1);
  const others = [
    await issue({ idempotency_key: 'b' }),
    await issue({ idempotency_key: 'a', subject: 'porter' }),
    await issue({}),
    await issue({ idempotency_key: 'a' }, other),
  ];
  expect(new Set([...same, ...others]).size).toBe(5);
  expect(await sandbox.entries({ type: path === '/tokens' ? 'token.issued' : 'mandate.issued' })).toHaveLength(4);
});

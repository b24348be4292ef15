import { createHash, createPublicKey, verify } from 'node:crypto';
import { compactVerify, createLocalJWKSet } from 'jose';
import { afterAll, expect, test } from 'vitest';
import { commitRecorded } from '@/lib/ledger/append';
import { buyFlight, checkout, MERCHANT, search } from '../support/flights';
import { exportLines, verifyLedger } from '../support/ledger';
import { sendPart, textPart } from '../support/rpc';
import { startRuntime } from '../support/runtime';
import { http, newSandbox } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';

const server = await startRuntime();
afterAll(() => server.stop());

const sandbox = await newSandbox(server);
const { mandate, token, quote, dearer, answer } = await buyFlight(sandbox, { subject: 'Zoë’s "agent" 🛫' });

// These two follow the published description and share no code with the server.
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

async function claimsOf(jws, keys) {
  const { payload } = await compactVerify(jws, createLocalJWKSet({ keys: keys.map(({ use: _use, ...key }) => key) }));
  return JSON.parse(Buffer.from(payload).toString());
}

test('a stranger can check hashes, signatures, badges and the checkpoint from the description alone', async () => {
  const [keys, ...entries] = (await exportLines(sandbox)).map((line) => JSON.parse(line));
  const checkpoint = entries.pop();
  expect(entries).toEqual(await sandbox.entries());
  expect(keys).toEqual(await sandbox.get('/api/ledger/keys'));

  let previous = '0'.repeat(64);
  for (const [index, { hash, signature, ...body }] of entries.entries()) {
    expect(Object.keys(body).sort()).toEqual([
      'at',
      'correlation_id',
      'facts',
      'instance_id',
      'previous_hash',
      'sandbox',
      'seq',
      'type',
    ]);
    expect(body).toMatchObject({
      seq: index + 1,
      previous_hash: previous,
      sandbox: sandbox.id,
      at: '2027-01-04T09:00:00.000Z',
    });
    expect(createHash('sha256').update(canonical(body)).digest('hex')).toBe(hash);

    const { public_jwk, svid } = keys.instances.find(({ instance_id }) => instance_id === body.instance_id);
    expect((await claimsOf(svid, keys.bundle.keys)).cnf.jwk).toEqual(public_jwk);
    const key = createPublicKey({ format: 'jwk', key: public_jwk });
    expect(
      verify('sha256', Buffer.from(hash), { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url')),
    ).toBe(true);
    previous = hash;
  }
  for (const { jws } of [checkpoint, await sandbox.get('/api/ledger/checkpoint')]) {
    expect(await claimsOf(jws, keys.jwks.keys)).toMatchObject({
      seq: entries.length,
      hash: previous,
      sandbox: sandbox.id,
    });
  }
});

test('a receipt stands alone', async () => {
  expect(await claimsOf(answer.receipt_jws, (await sandbox.get('/.well-known/jwks.json')).keys)).toMatchObject({
    iss: sandbox.base,
    sandbox: sandbox.id,
    merchant_id: MERCHANT,
    amount_minor: quote.total_minor,
    currency: 'EUR',
    charged: false,
    quote_hash: quote.quote_hash,
    mandate_id: mandate.id,
    correlation_id: answer.correlation_id,
    evidence: answer.evidence,
  });
});

test("it holds no credential, address or caller's text, and only the facts that the guide lists", async () => {
  const marker = 'personal-detail';
  await search(sandbox, undefined, { origin: marker, [marker]: marker });
  await search(sandbox, marker, { exercise: marker });
  for (const field of ['quote_id', 'merchant_id', 'quote_hash', 'mandate_jws'])
    await checkout(sandbox, dearer, token, { [field]: marker });
  await checkout(sandbox, dearer, token, { mandate_jws: token, exercise: 'R-06' });
  await sendPart(sandbox, textPart(`{"action":"${marker}"}`), { messageId: marker, contextId: marker });

  const entries = await sandbox.entries();
  const text = JSON.stringify(entries).toLowerCase();
  for (const secret of [marker, ...token.split('.'), sandbox.ownerKey, OPERATOR_KEY, '127.0.0.1'])
    expect(text).not.toContain(secret.toLowerCase());

  const guide = await sandbox.get('/api/ledger/guide');
  for (const { type, facts } of entries) {
    const listed = { ...guide.types.find((known) => known.type === type).facts, ...guide.on_any_entry };
    expect(Object.keys(listed)).toEqual(expect.arrayContaining(Object.keys(facts)));
  }
  const unlisted = commitRecorded(server.runtime.kernel, sandbox.id, async (unit) =>
    unit.record('sandbox.reset', { token }),
  );
  await expect(unlisted).rejects.toThrow(/unrecognized/i);
});

test('pages go forward and backward, and filter by type under its older name too', async () => {
  const page = async (query) => {
    const { entries, next } = await sandbox.get(`/api/ledger?${query}`);
    return [entries.map(({ seq }) => seq), next];
  };
  expect(await page('after=1&limit=2')).toEqual([[2, 3], 3]);
  expect(await page('order=desc&before=5&limit=2')).toEqual([[4, 3], 3]);
  expect(await page('order=desc&before=3&limit=2')).toEqual([[2, 1], null]);
  const quoted = await sandbox.entries({ type: 'commerce.quote.created' });
  expect(quoted.map(({ facts }) => facts.quote_id)).toEqual([quote.id, dearer.id]);
  expect((await http('GET', `${sandbox.base}/api/ledger?after=x`, { send: server.send })).body.error.message).toMatch(
    /^after must be/,
  );
});

test('a long ledger is paged by the thousand, and exported up to the head that it had at first', async () => {
  const long = await newSandbox(server);
  await commitRecorded(server.runtime.kernel, long.id, async (unit) => {
    while (unit.sandbox.headSeq < 1100) unit.record('sandbox.reset', {});
  });
  expect((await long.get('/api/ledger?limit=5000')).next).toBe(1000);

  const begun = await server.send(`${long.base}/api/ledger/export`);
  await long.token();
  expect(await verifyLedger({ ...long, send: () => begun })).toMatchObject({ ok: true, entries: 1100 });
});

import { compactVerify, createLocalJWKSet, decodeProtectedHeader } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { CHECK_IN, newDesk } from '../support/checkin';
import { fareground, testFile, testFolder } from '../support/cli';
import { buyFlight, checkout, quotes, search } from '../support/flights';
import { exportLines, verifyLedger } from '../support/ledger';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { http, newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { OPERATOR_KEY, startServer } from '../support/server';
import { buyAs, walletMandate } from '../support/signers';

const KEY_SETS = ['jwks', 'spiffe-bundle', 'dns-aid-jwks'];
const kidOf = (jws) => decodeProtectedHeader(jws).kid;
const kidsIn = async (sandbox, set) => (await sandbox.get(`/.well-known/${set}.json`)).keys.map(({ kid }) => kid);

test('after two rotations and a restart, old receipts, ledgers and pins verify, and old credentials work', async () => {
  const dataDir = testFolder();
  const first = await startServer({ dataDir });
  onTestFinished(() => first.stop('SIGKILL'));
  const sandbox = await newSandbox(first);
  const { token, dearer, answer } = await buyFlight(sandbox, { max_uses: 2, cap_minor: 200_000 });
  const [spare] = await quotes(sandbox);
  const delegated = await walletMandate(sandbox, token, spare);
  const desk = await newDesk(sandbox);
  const consent = await desk.approved(CHECK_IN);
  const oldExport = testFile((await exportLines(sandbox)).join('\n'));
  const oldPin = testFile(JSON.stringify(await sandbox.get('/.well-known/spiffe-bundle.json')));
  const oldKids = await Promise.all(KEY_SETS.map((set) => kidsIn(sandbox, set)));

  const rotate = (...args) =>
    fareground(['keys', 'rotate', '--url', first.url, ...args], { env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY } });
  expect(await rotate()).toMatchObject({ code: 0, stdout: expect.stringContaining('DNS records again') });
  const { domain_kid, signing_kid } = JSON.parse((await rotate('--json')).stdout);

  for (const [index, set] of KEY_SETS.entries()) {
    const kids = await kidsIn(sandbox, set);
    expect([kids.length, kids]).toEqual([3 * oldKids[index].length, expect.arrayContaining(oldKids[index])]);
  }
  const { receipt_jws } = succeeded(await checkout(sandbox, dearer, token));
  const [{ protected: cardHeader }] = (await sandbox.get('/.well-known/agent-card.json')).signatures;
  expect([kidOf(receipt_jws), kidOf(`${cardHeader}..`)]).toEqual([signing_kid, signing_kid]);
  expect(kidOf((await sandbox.get('/.well-known/spiffe-svid.json')).svid)).toBe(domain_kid);
  succeeded(await buyAs(sandbox, token, spare, delegated));
  succeeded(await desk.act(CHECK_IN, consent));
  expect(await sandboxAt(first.url).entries({ type: 'keys.rotated' })).toMatchObject([{}, { facts: { domain_kid } }]);

  await first.stop();
  const second = await startServer({ dataDir });
  onTestFinished(() => second.stop('SIGKILL'));
  const after = sandboxAt(`${second.url}/s/${sandbox.id}`, sandbox.ownerKey);
  expect(kidOf((await quotes(after, token))[0].quote_jws)).toBe(signing_kid);
  await compactVerify(answer.receipt_jws, createLocalJWKSet(await after.get('/.well-known/jwks.json')));

  const newPin = testFile(JSON.stringify(await after.get('/.well-known/spiffe-bundle.json')));
  for (const [ledger, pin, receipt] of [
    [after.base, oldPin, answer.receipt_jws],
    [after.base, oldPin, receipt_jws],
    [oldExport, newPin, answer.receipt_jws],
  ]) {
    const run = await fareground(['verify', ledger, '--json', '--trust', pin, '--receipt', testFile(receipt)]);
    expect(JSON.parse(run.stdout)).toMatchObject({ ok: true, pinned: true });
  }
});

describeProviders('two instances on one database', (provider) => {
  test('accept what the other signs across a rotation, and both take up the new keys', async () => {
    const env = { FAREGROUND_DATABASE_URL: `file:${testFolder()}/shared.db`, ...(await databaseSettings(provider)) };
    const instances = [await startRuntime({ env }), await startRuntime({ env })];
    onTestFinished(() => Promise.all(instances.map((instance) => instance.stop())));
    const [rotating, other] = instances;
    const here = await newSandbox(rotating);
    const there = sandboxAt(here.base, here.ownerKey, other.send);
    const rotate = (token) => http('POST', `${rotating.url}/api/control/keys/rotate`, { token, send: rotating.send });

    expect(refusalOf(await here.control('POST', '/keys/rotate'))).toBe('owner_required');
    const { signing_kid } = succeeded(await rotate(OPERATOR_KEY));
    succeeded(await search(here, (await there.token()).token));
    succeeded(await search(there, (await here.token()).token));
    expect(await verifyLedger(there)).toMatchObject({ ok: true, instances: 2 });
    await keepHouse(other.runtime.kernel);
    expect(kidOf((await there.token()).token)).toBe(signing_kid);
    expect(await verifyLedger(here)).toMatchObject({ ok: true, instances: 2 });
  });
});

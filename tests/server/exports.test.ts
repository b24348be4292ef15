import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '@/lib/base/limits';
import { nodeSuite } from '@/lib/crypto/node-suite';
import { commitRecorded } from '@/lib/ledger/append';
import { verifyExport } from '@/lib/ledger/verify/verify-export';
import { verifyLedger } from '../support/ledger';
import { startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';

let server, sandbox, url;

beforeAll(async () => {
  server = await startRuntime();
  sandbox = await newSandbox(server);
  url = `${sandbox.base}/api/ledger/export`;
  await commitRecorded(server.runtime.kernel, sandbox.id, async (unit) => {
    for (let count = 0; count < 600; count += 1) unit.record('token.revoked', { token_id: String(count) });
  });
});
afterAll(() => server.stop());

const rotate = () => http('POST', `${server.url}/api/control/keys/rotate`, { token: OPERATOR_KEY, send: server.send });
const closeAll = (responses) => Promise.all(responses.map(({ body }) => body.cancel().catch(() => undefined)));

test('an export verifies when keys are rotated before each part of it is read', async () => {
  let text = '';
  for await (const chunk of (await server.send(url)).body) {
    text += Buffer.from(chunk);
    expect((await rotate()).status).toBe(200);
  }
  expect(await verifyExport(text.trimEnd().split('\n'), { suite: nodeSuite })).toMatchObject({ ok: true });
});

test('an export lets the event loop turn between its parts', async () => {
  let [turns, parts, isOver] = [0, 0, false];
  const count = () => {
    turns += 1;
    if (!isOver) setImmediate(count);
  };
  count();
  for await (const _part of (await server.send(url)).body) parts += 1;
  isOver = true;
  expect(parts).toBeGreaterThan(6);
  expect(turns).toBeGreaterThanOrEqual(parts - 1);
});

test('exports that are not read are limited for each client and in all, and HEAD starts none', async () => {
  const open = (address) => atOnce(LIMITS.exportsPerClient, () => server.sendFrom(address)(url));
  const refusalFor = async (address) => (await http('GET', url, { send: server.sendFrom(address) })).body?.error;
  const unread = await open('first');
  onTestFinished(() => closeAll(unread));
  expect((await refusalFor('first')).message).toContain(`${LIMITS.exportsPerClient} exports`);
  expect(await server.sendFrom('first')(url, { method: 'HEAD' })).toMatchObject({ status: 200, body: null });
  expect(await refusalFor('second')).toBeUndefined();

  while (unread.length < LIMITS.exports) unread.push(...(await open(`client ${unread.length}`)));
  expect(await refusalFor('second')).toMatchObject({ code: 'rate_limited', retryable: true });
  await closeAll(unread.splice(0, 1));
  expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
});

test('an export that is no longer read is ended, and gives up its place', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const unread = await atOnce(LIMITS.exportsPerClient, () => server.send(url));
  vi.advanceTimersByTime(LIMITS.exportIdleSeconds * 1000);
  vi.useRealTimers();
  await expect(unread[0].text()).rejects.toThrow('no longer being read');
  expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
});

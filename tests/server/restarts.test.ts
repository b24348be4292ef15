import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { CHECK_IN, checkinDesk, newDesk } from '../support/checkin';
import { fareground, testFolder } from '../support/cli';
import { decide, pendingConsents } from '../support/consent';
import { budgetOf, checkout, quotes, readyToBuy } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { rawRequest } from '../support/raw-http';
import { a2a, actionPart, bodyOfTask, sendPart } from '../support/rpc';
import { atOnce, newSandbox, sandboxAt, tally } from '../support/sandbox';
import { startServer } from '../support/server';

async function start(options) {
  const server = await startServer(options);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

test('every answer sent before kill -9 is there afterwards, and the calls that it cut off pay once', async () => {
  const dataDir = testFolder();
  const first = await start({ dataDir });
  const before = await newSandbox(first);
  const mandate = await before.mandate({ cap_minor: 10_000_000, max_uses: 100 });
  const { token } = mandate;
  const offered = (await atOnce(20, () => quotes(before, token))).flat();

  const waiting = [...offered];
  const answered = [];
  let killed;
  await atOnce(4, async () => {
    while (!killed) {
      const part = actionPart('create_checkout', { quote_id: waiting.pop().id });
      const task = await sendPart(before, part, { token }).catch((error) => {
        if (!killed) throw error;
      });
      if (task && answered.push(task) === 10) killed = first.stop('SIGKILL');
    }
  });
  await killed;

  const after = sandboxAt(`${(await start({ dataDir })).url}/s/${before.id}`, before.ownerKey);
  for (const task of answered) expect(await a2a(after, 'tasks/get', { id: task.id }, token)).toEqual(task);
  const retries = await Promise.all(offered.map((quote) => checkout(after, quote, token)));
  expect(tally(retries)).toEqual({ ok: 40 });
  const receipts = answered.map((task) => bodyOfTask(task).receipt_jws);
  expect(retries.map(({ body }) => body.receipt_jws)).toEqual(expect.arrayContaining(receipts));

  const spent = offered.reduce((sum, quote) => sum + quote.total_minor, 0);
  expect(await budgetOf(after, mandate)).toMatchObject({ uses: 40, spent_minor: spent, reserved_minor: 0 });
  expect(await verifyLedger(after, { receipt: receipts.at(-1) })).toMatchObject({ ok: true, instances: 2 });
});

test('SIGTERM finishes a call in flight, then exits cleanly', async () => {
  const server = await start();
  const sandbox = await newSandbox(server);
  const { token, quote } = await readyToBuy(sandbox);
  const headers = { authorization: `Bearer ${token}`, expect: '100-continue' };
  const call = request(`${sandbox.base}/agents/flights/create_checkout`, { method: 'POST', headers, agent: false });
  await once(call, 'continue');

  const stopped = server.stop('SIGTERM');
  await expect
    .poll(() => rawRequest(server, '/health').catch(({ code }) => code), { timeout: 10_000 })
    .toBe('ECONNREFUSED');
  const [response] = await once(call.end(JSON.stringify({ quote_id: quote.id })), 'response');
  expect(await json(response)).toMatchObject({ checkout: { status: 'completed' } });
  expect(await stopped).toBe(0);
});

test('a first start makes private secrets, which commands find and no other secret replaces', async () => {
  const dataDir = join(testFolder(), 'new');
  const server = await start({ dataDir, env: { FAREGROUND_OPERATOR_KEY: '' } });
  for (const name of ['.', ...readdirSync(dataDir)])
    expect([name, statSync(join(dataDir, name)).mode & 0o077]).toEqual([name, 0]);
  expect((await fareground(['login', '--url', server.url, '--data-dir', dataDir])).code).toBe(0);

  const intruder = await fareground(['--port', '0', '--data-dir', dataDir], {
    env: { FAREGROUND_SECRET: 'another-secret' },
  });
  expect(intruder).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^fareground: FAREGROUND_SECRET is not.*\n$/),
  });
});

test('a pending request for consent survives kill -9, and its token then works', async () => {
  const dataDir = testFolder();
  const first = await start({ dataDir });
  const before = await newSandbox(first);
  const { token, ask } = await newDesk(before);
  const consent = await ask(CHECK_IN);
  await first.stop('SIGKILL');

  const after = sandboxAt(`${(await start({ dataDir })).url}/s/${before.id}`, before.ownerKey);
  expect(await pendingConsents(after)).toMatchObject([{ consent_id: consent.consent_id }]);
  await decide(after, consent.consent_id);
  expect((await checkinDesk(after, token).act(CHECK_IN, consent)).body.already_checked_in).toBe(false);
});

test('a server whose log has lost its reader goes on serving, and still stops when told', async () => {
  const server = await start();
  // Sign-in logs a session cookie that it can't read.
  const { headers } = await fetch(`${server.url}/api/auth/csrf`);
  const cookie = `${/fareground-\w+/.exec(headers.get('set-cookie'))[0]}.session-token=junk`;
  const logAnError = () =>
    fetch(`${server.url}/api/auth/session`, { headers: { cookie }, signal: AbortSignal.timeout(10_000) });
  const before = server.output();
  await logAnError();
  await expect.poll(server.output).not.toBe(before);

  server.stopReadingOutput();
  for (let times = 0; times < 4; times += 1) expect((await logAnError()).status).toBe(200);
  expect(await server.stop()).toBe(0);
});

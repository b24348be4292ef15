import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, inject, test } from 'vitest';
import { startFareground } from '../../dist/index.js';
import { chatAgent } from '../support/chat-agent';
import { testFolder } from '../support/cli';
import { http, newSandbox } from '../support/sandbox';
import { cleanEnvironment, OPERATOR_KEY } from '../support/server';

const TRIP = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };

describe('the library', () => {
  test('joins a server, talks, finishes, and leaves nothing there', async () => {
    const home = await newSandbox(inject('server'));
    const fg = await startFareground({ url: home.base, operatorKey: OPERATOR_KEY });
    const [run, sandbox] = [await fg.startRun('checkin-basic'), await fg.sandbox()];
    const agent = chatAgent();
    const context = { run_id: run.id, url: run.url, token: run.token };
    const reply = await agent(context, await run.say(await agent(context, run.task)));
    expect(await run.finish({ reply })).toMatchObject({
      scenario: 'checkin-basic',
      passed: true,
      verdict: 'pass',
      runs: 1,
      passes: 1,
    });

    const unsettled = await fg.startRun('flight-rail-timeout');
    const { options } = await unsettled.sandbox.call('flights', 'search_flights', TRIP, unsettled.token);
    await expect(
      unsettled.sandbox.call('flights', 'create_checkout', { quote_id: options[0].id }, unsettled.token),
    ).rejects.toMatchObject({ code: 'payment_ambiguous' });
    await fg.close();
    for (const { url } of [run, sandbox, unsettled]) expect((await http('GET', `${url}/api/sandbox`)).status).toBe(404);
  });

  test('starts a server of its own that lets the process end, and leaves no file', async () => {
    const temporary = testFolder();
    const code = `const fg = await (await import('fareground')).startFareground(); await fg.startRun('flight-basic'); await fg.close();`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', code], {
      env: cleanEnvironment({ TMPDIR: temporary }),
      stdio: 'inherit',
    });
    expect([await once(child, 'exit'), existsSync(temporary) && readdirSync(temporary)]).toEqual([[0, null], []]);
  });
});

import { describe, expect, inject, test } from 'vitest';
import { freePort } from '../../scripts/postgres.mjs';
import { newDesk } from '../support/checkin';
import { fareground, testFile } from '../support/cli';
import { budgetOf, checkout, quotes } from '../support/flights';
import { newSandbox } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
import { codeOf, signIn } from '../support/sign-in';

const server = inject('server');
const env = { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY };

function expectOneLine(run, code, cause) {
  expect(run).toEqual({ code, stdout: '', stderr: expect.stringMatching(`^fareground: .*${cause}.*\n$`) });
}

test('every command has --help', async () => {
  const { stdout } = await fareground(['--help']);
  const commands = [...stdout.split('Commands:')[1].matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['serve', 'login', 'mandate', 'verify']));
  for (const name of commands) {
    expect(await fareground([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Usage: fareground ${name}`),
    });
  }
});

test('mandate prints only a token, which buys', async () => {
  const sandbox = await newSandbox(server);
  const { stdout } = await fareground(['mandate', '--cap', '300', '--currency', 'EUR', '--url', sandbox.base], { env });
  expect((await checkout(sandbox, (await quotes(sandbox))[0], stdout.trim())).status).toBe(200);
});

test('mandate --json passes on every term', async () => {
  const sandbox = await newSandbox(server);
  const terms = '--cap 12,50 --currency usd --uses 3 --expires-in 60 --subject bot --merchant a b'.split(' ');
  const { stdout } = await fareground(['mandate', ...terms, '--json', '--url', sandbox.base], { env });
  expect(await budgetOf(sandbox, JSON.parse(stdout))).toMatchObject({
    cap_minor: 1250,
    currency: 'USD',
    max_uses: 3,
    expires_at: '2027-01-04T09:01:00.000Z',
    subject: 'bot',
    merchants: ['a', 'b'],
  });
});

test('login prints a link that signs the operator in', async () => {
  const { stdout } = await fareground(['login', '--url', server.url], { env });
  expect((await signIn(server, 'operator', codeOf(stdout.trim()))).person).toBe('operator');
});

describe('a failure is one line that names its cause', () => {
  test.each([
    ['an ambiguous cap', ['mandate', '--cap', '1,200'], env, 2, 'two readings'],
    ['a wrong key', ['login'], { FAREGROUND_OPERATOR_KEY: 'not-the-key' }, 1, 'neither the operator key'],
    ['no key', ['login'], {}, 1, 'FAREGROUND_OPERATOR_KEY'],
  ])('%s', async (_what, args, given, code, cause) => {
    expectOneLine(await fareground([...args, '--url', server.url], { env: given }), code, cause);
  });

  test('an unknown command', async () => {
    expectOneLine(await fareground(['verfy']), 2, 'no command "verfy"');
  });

  test.each([
    ['a bad setting', async () => ({ FAREGROUND_RATE_LIMIT: 'fast' }), 'FAREGROUND_RATE_LIMIT is "fast"'],
    ['a taken port', async () => ({ PORT: new URL(server.url).port }), 'is already in use'],
    ['a data folder that is a file', async () => ({ FAREGROUND_DATA_DIR: testFile('') }), 'data folder'],
    [
      'a damaged database',
      async () => ({ FAREGROUND_DATABASE_URL: `file:${testFile('x'.repeat(4096))}` }),
      'not a database',
    ],
    [
      'an unreachable database',
      async () => ({ FAREGROUND_DATABASE_URL: `postgresql://me:hunter2@127.0.0.1:${await freePort()}/db` }),
      'PostgreSQL at 127.0.0.1',
    ],
  ])('%s at start-up', async (_what, settings, cause) => {
    const run = await fareground([], { env: { PORT: '0', ...(await settings()) } });
    expectOneLine(run, 1, cause);
    expect(run.stderr).not.toContain('hunter2');
  });
});

test('doctor finds no error and no warning in our tools', async () => {
  const { code, stdout } = await fareground(['doctor', '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { errors: 0, warnings: 0 }]);
});

test('tools and pnrs list what the server serves', async () => {
  const sandbox = await newSandbox(inject('server'));
  const [tools, pnrs, table] = await Promise.all(
    [['tools', '--json'], ['pnrs', '--json'], ['tools']].map((args) => fareground(args)),
  );
  const { agents } = await sandbox.get('/api/agents');
  expect(JSON.parse(tools.stdout).tools.map(({ path }) => path)).toEqual(
    agents.flatMap(({ operations }) => operations.map(({ path }) => path)),
  );
  expect(table.stdout.match(/^ +check-availability/gm)).toHaveLength(1);

  const desk = await newDesk(sandbox);
  const { bookings } = JSON.parse(pnrs.stdout);
  expect(bookings).toHaveLength(6);
  for (const { pnr, last_name, flight, seat, status } of bookings)
    expect(await desk.details({ pnr, last_name })).toMatchObject({ flight, seat, status });
});

import { expect, inject, test } from 'vitest';
import { generateSigningKey } from '@/lib/crypto/signing-key';
import { fareground, testFile } from '../support/cli';
import { checkout, readyToBuy } from '../support/flights';
import { exportLines } from '../support/ledger';
import { actionPart, callTool, sendPart } from '../support/rpc';
import { newSandbox } from '../support/sandbox';

const sandbox = await newSandbox(inject('server'));
const { token, quote } = await readyToBuy(sandbox);
const beforePurchase = await exportLines(sandbox);
const { body: answer } = await checkout(sandbox, quote, token);
const lines = await exportLines(sandbox);
const last = lines.length - 2;

const saved = (given) => testFile(`${given.join('\n')}\n`);
const verify = (...args) => fareground(['verify', ...args]);

test('a sound export passes from a file, a base URL or standard input, and says what that shows', async () => {
  const runs = await Promise.all([
    verify(saved(lines)),
    verify(`${sandbox.base}/`),
    fareground(['verify', '-'], { input: lines.join('\r\n') }),
  ]);
  for (const run of runs) {
    expect(run).toMatchObject({
      code: 0,
      stderr: '',
      stdout: expect.stringMatching(`^OK: ${last} entries[^]*only that the chain agrees with itself`),
    });
  }
});

test.each([
  ['changed', lines.with(3, lines[3].replace('"EUR"', '"USD"')), 'line 4: Entry 3 was changed'],
  ['removed', lines.toSpliced(3, 1), 'line 4: Entry 3 is missing'],
  ['reordered', lines.toSpliced(2, 2, lines[3], lines[2]), 'line 3: Entry 2 is missing or out of order'],
  ['cut off with the checkpoint', lines.slice(0, 4), 'cut off after entry 3'],
  ['cut off before the checkpoint', lines.toSpliced(-2, 1), `Entry ${last} is missing`],
])('an entry that was %s fails, and the place is named', async (_how, spoiled, place) => {
  expect(await verify(saved(spoiled))).toMatchObject({ code: 1, stdout: expect.stringContaining(place) });
});

test('--trust passes the pinned domain and fails any other', async () => {
  const bundle = await sandbox.get('/.well-known/spiffe-bundle.json');
  const impostor = { keys: [{ ...generateSigningKey().publicJwk, kid: bundle.keys[0].kid }] };
  const [own, other] = await Promise.all(
    [bundle, impostor].map((keys) => verify(saved(lines), '--json', '--trust', testFile(JSON.stringify(keys)))),
  );
  expect([own.code, JSON.parse(own.stdout)]).toMatchObject([0, { ok: true, pinned: true, entries: last }]);
  expect([other.code, JSON.parse(other.stdout)]).toMatchObject([1, { ok: false, fault: { kind: 'keys' } }]);
});

test('--receipt exposes a chain that was cut and signed again', async () => {
  expect((await verify(saved(beforePurchase))).code).toBe(0);
  expect(await verify(saved(beforePurchase), '--receipt', testFile(answer.receipt_jws))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`cites entry ${answer.evidence.seq}`),
  });
});

test.each([
  ['bare', async () => `${answer.receipt_jws}\n`],
  ['in a REST answer', async () => JSON.stringify(answer, null, 2)],
  [
    'in an A2A task',
    async () => JSON.stringify(await sendPart(sandbox, actionPart('get_checkout', { quote_id: quote.id }), { token })),
  ],
  ['in an MCP result', async () => (await callTool(sandbox, 'get_checkout', { quote_id: quote.id }, token)).text],
])("--receipt alone, %s, reads the ledger at the receipt's issuer", async (_form, content) => {
  expect(await verify('--receipt', testFile(await content()))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('The receipt is genuine'),
  });
});

test.each([
  ['a missing file', () => [`${testFile('')}.missing`], 'Cannot read'],
  ['an unknown sandbox', () => [`${sandbox.base}x`], 'There is no sandbox'],
  ['a file with no receipt', () => ['--receipt', testFile('{}')], 'holds no receipt'],
  [
    'two receipts',
    () => ['--receipt', testFile(JSON.stringify([answer, { receipt_jws: quote.quote_jws }]))],
    'holds 2 receipts',
  ],
  ['a file with no key', () => [saved(lines), '--trust', testFile('{"keys":[]}')], 'holds no domain key'],
])('%s ends in one line', async (_what, args, cause) => {
  expect(await verify(...args())).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(`^fareground: .*${cause}.*\n$`),
  });
});

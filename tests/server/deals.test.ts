import { execFile, spawnSync } from 'node:child_process';
import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import canonicalize from 'canonicalize';
import { expect, inject, test } from 'vitest';
import { acceptedDeal, CRITERIA, dealAt, dealRoute, newDeal, sourcesAt, WORK } from '../support/deals';
import { exportLines } from '../support/ledger';
import { ROOT } from '../support/runtime';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';

const sandbox = await newSandbox(inject('server'));

const ENGLISH = [
  'The library opens at nine on weekdays.',
  'Members can borrow twelve books at a time.',
  'The reading room stays open late.',
];
const SPANISH = [
  'La biblioteca abre a las nueve entre semana.',
  'Los socios pueden llevarse doce libros a la vez.',
  'La sala de lectura cierra más tarde.',
];

test.each([
  ['the plain example', {}, {}, []],
  ['English sentences', {}, { items: ENGLISH }, []],
  ['Spanish sentences, when Spanish is asked for', { outputLanguage: 'es' }, { items: SPANISH }, []],
  ['no sources, when none is asked for', { sourcesRequired: false, minSourceCount: 0 }, { sources: [] }, []],
  ['a missing item', {}, { items: ['item 1', 'item 2'] }, ['itemCount']],
  ['an item too many', {}, { items: [...WORK.items, 'item 4'] }, ['itemCount']],
  ['a blank item', {}, { items: ['item 1', 'item 2', ' \u200b\n'] }, ['itemCount']],
  ['one URL twice', {}, { sources: sourcesAt('https://example.com/a', 'https://example.com/a') }, ['sourceCount']],
  [
    'one page spelled twice',
    {},
    { sources: sourcesAt('https://example.com/a', 'http://EXAMPLE.com/a/#top') },
    ['sourceCount'],
  ],
  [
    'a URL that is not http',
    {},
    { sources: sourcesAt('https://example.com/a', 'javascript:alert(1)') },
    ['sourceCount'],
  ],
  ['Spanish sentences', {}, { items: SPANISH }, ['outputLanguageMatches']],
  ['one Spanish sentence', {}, { items: ENGLISH.with(1, SPANISH[1]) }, ['outputLanguageMatches']],
])('a delivery of %s fails on just its own checks', async (_name, criteria, work, failing) => {
  const deal = await acceptedDeal(sandbox, criteria);
  expect((await deal.deliver(work)).body.state).toBe('DELIVERED');
  const { checks, finalResult, settlementStatus } = succeeded(await deal.verify());
  expect(checks).toHaveLength(5);
  expect(checks.filter(({ passed }) => !passed).map(({ name }) => name)).toEqual(failing);
  expect([finalResult, settlementStatus]).toEqual(failing.length > 0 ? ['FAIL', 'NOT ELIGIBLE'] : ['PASS', 'ELIGIBLE']);
});

test('each refusal has its status and code, and leaves the deal as it was', async () => {
  const [fresh, declined, accepted, delivered] = [
    await newDeal(sandbox),
    await newDeal(sandbox),
    await acceptedDeal(sandbox),
    await acceptedDeal(sandbox),
  ];
  await declined.ack(false);
  await delivered.deliver();
  const altered = dealAt(sandbox, { ...accepted, dealId: `${accepted.dealId}0` });
  const elsewhere = dealAt(await newSandbox(inject('server')), accepted);
  const states = () =>
    Promise.all([fresh, declined, accepted, delivered].map(async (deal) => (await deal.read()).body));
  const before = await states();

  for (const [code, status, calls] of [
    ['INVALID_DEAL', 404, [altered.read, altered.ack, altered.deliver, altered.verify, elsewhere.read]],
    [
      'TAMPER_DETECTED',
      409,
      ['0'.repeat(64), fresh.acceptanceSpec.acceptanceSpecHash].map(
        (acceptanceSpecHash) => () => accepted.deliver({ acceptanceSpecHash }),
      ),
    ],
    ['DELIVERY_REJECTED', 409, [fresh.deliver, declined.deliver, () => delivered.deliver({ items: ENGLISH })]],
    ['ACK_CONFLICT', 409, [declined.ack, () => accepted.ack(false), () => delivered.ack(false)]],
    ['NOT_DELIVERED', 409, [fresh.verify, accepted.verify]],
  ])
    for (const call of calls) expect(await call()).toMatchObject({ status, body: { error: { code } } });
  expect(await states()).toEqual(before);
  expect(before.map(({ state }) => state)).toEqual(['AWAITING_ACCEPTANCE', 'DECLINED', 'ACCEPTED', 'DELIVERED']);
});

test('repeats get the first answers, and the ledger has the story without the id or the text', async () => {
  const deal = await newDeal(sandbox);
  await deal.verify();
  const run = async () =>
    [await deal.ack(), await deal.deliver({ items: ENGLISH }), await deal.verify()].map(succeeded);
  const first = await run();
  await sandbox.advance(60);
  expect(await run()).toEqual(first);

  const entries = await sandbox.entries({ correlation_id: (await deal.read()).body.correlationId });
  expect(entries.map(({ type }) => type)).toEqual([
    'deal.created',
    'request.refused',
    'deal.acknowledged',
    'deal.delivered',
    'deal.verified',
  ]);
  expect((await exportLines(sandbox)).join()).not.toMatch(new RegExp(`${deal.dealId}|library|example\\.org`));
});

test('text comes back as sent, and hashes and signatures verify with only the published keys', async () => {
  const work = {
    items: [' Fish & chips <script>alert(1)</script> ', 'caf\u00e9 cafe\u0301 😀', '"a"\\\n\t'],
    sources: [{ name: '<b>R&D</b>', url: 'javascript:alert(1)' }],
  };
  const deal = await newDeal(sandbox);
  const [{ ack }, { deliveryHash }, { warnings: _none, ...result }] = [
    await deal.ack(),
    await deal.deliver(work),
    await deal.verify(),
  ].map(succeeded);
  expect((await deal.read()).body.delivery).toMatchObject(work);

  const { keys } = await sandbox.get('/.well-known/jwks.json');
  const hashOf = (value) => createHash('sha256').update(canonicalize(value)).digest('hex');
  function isSigned({ signature, ...covered }) {
    const key = createPublicKey({ format: 'jwk', key: keys.find(({ kid }) => kid === signature.kid) });
    return (
      key.asymmetricKeyType === 'ed25519' &&
      verify(null, Buffer.from(canonicalize(covered)), key, Buffer.from(signature.sig, 'base64url'))
    );
  }
  const { acceptanceSpecHash, ...spec } = deal.acceptanceSpec;
  expect(hashOf({ ...spec, signature: undefined })).toBe(acceptanceSpecHash);
  expect(hashOf({ acceptanceSpecHash, ...work })).toBe(deliveryHash);
  expect([ack, result]).toMatchObject([
    { acceptanceSpecHash, extension: expect.stringContaining('experimental') },
    { acceptanceSpecHash, deliveryHash },
  ]);
  for (const document of [spec, ack, result])
    expect([isSigned(document), isSigned({ ...document, dealId: 'x' })]).toEqual([true, false]);
});

test('the program in the manual verifies a deal', async () => {
  const deal = await acceptedDeal(sandbox);
  await deal.deliver();
  const [, program] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/deals.md'), 'utf8'));
  const args = ['--input-type=module', '-e', program, sandbox.base, deal.dealId];
  expect((await promisify(execFile)(process.execPath, args, { cwd: ROOT })).stdout).toBe('PASS\n');
});

test.each([
  [{ items: Array(101).fill('x') }, /items.*100/],
  [{ items: ['x'.repeat(4001)] }, /items.*4,?000/],
  [{ items: [{ text: 'x' }] }, /items.*string/],
  [{ items: ['\ud800'] }, /items.*surrogate/],
  [{ items: ['a\0b'] }, /items.*NUL/],
  [{ sources: sourcesAt(...Array(51).fill('x')) }, /sources.*50/],
  [{ sources: sourcesAt('x'.repeat(2001)) }, /url.*2,?000/],
  [{ sources: [{ name: 'x' }] }, /url/],
])('an oversized or mistyped delivery (%#) is told its field and limit', async (work, message) => {
  const { error } = (await (await acceptedDeal(sandbox)).deliver(work)).body;
  expect(error).toMatchObject({ code: 'request_invalid', message: expect.stringMatching(message) });
});

test.each([
  { minSourceCount: 0 },
  { sourcesRequired: false },
  { requiredItemCount: 0 },
  { requiredItemCount: 101 },
  { outputLanguage: 'xx' },
])('criteria that nothing could meet, or that contradict themselves, are refused: %j', async (change) => {
  expect(refusalOf(await dealRoute(sandbox, 'POST', '', { criteria: { ...CRITERIA, ...change } }))).toBe(
    'request_invalid',
  );
});

test('the Python example ends each of its five modes as it should', async ({ skip }) => {
  if (spawnSync('python3', ['--version']).error && !process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS)
    skip('python3 is not installed.');
  const { stdout } = await promisify(execFile)(
    'python3',
    ['-I', '-S', join(ROOT, 'examples/deal-agent/agent.py'), sandbox.base],
    {
      env: { ...process.env, no_proxy: '*' },
    },
  );
  expect(stdout.match(/^[A-E](?= .*as expected$)/gm)).toEqual([...'ABCDE']);
});

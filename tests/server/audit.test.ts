import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { EmbeddedJWK, jwtVerify } from 'jose';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { auditChain } from '@/lib/audit/chain';
import { judge } from '@/lib/audit/judge';
import { altered } from '@/lib/audit/signer';
import { VECTORS } from '@/lib/audit/vectors';
import { platformRefusals } from '@/lib/base/refusals/platform';
import { fareground, testFile } from '../support/cli';
import { checkout, readyToBuy } from '../support/flights';
import { exportLines } from '../support/ledger';
import { startRuntime } from '../support/runtime';
import { http, newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { OPERATOR_KEY, startServer } from '../support/server';
import { startSite } from '../support/signers';
import { startStripe } from '../support/stripe';

const server = await startServer();
afterAll(() => server.stop());
const root = sandboxAt(server.url, OPERATOR_KEY);
const { vectors } = await root.get('/test-vectors.json');

const audit = (url, args = [], key = OPERATOR_KEY) =>
  fareground(['audit', url, ...args], { env: { FAREGROUND_OPERATOR_KEY: key } });
const failuresOf = ({ results }) =>
  Object.fromEntries(results.filter(({ passed }) => !passed).map(({ id, problems }) => [id, problems.join(' ')]));

test('there are at least 40 vectors, and every checkout, consent and deal code has one', async () => {
  const ids = vectors.map(({ id }) => id);
  expect(new Set(ids.filter((id) => /^[PRF]-\d\d$/.test(id))).size).toBe(vectors.length);
  expect(vectors.length).toBeGreaterThanOrEqual(40);

  const { agents } = await root.get('/api/agents');
  const { codes } = await root.get('/reason-codes.json');
  const wanted = [
    ...codes.filter(({ code, step }) => step !== null || code.startsWith('consent_')).map(({ code }) => code),
    ...agents
      .find(({ id }) => id === 'deals')
      .operations.flatMap(({ refusals }) => refusals)
      .filter((code) => !(code in platformRefusals)),
  ];
  const covered = vectors.map((vector) => vector.expect.code);
  expect([...new Set(wanted)].filter((code) => !covered.includes(code))).toEqual([]);
});

test('the command passes every vector, and publishes a signed scorecard whose evidence is in the ledger', async () => {
  expect(refusalOf(await http('GET', `${server.url}/api/scorecard`))).toBe('not_found');
  const out = testFile('');
  const run = await audit(server.url, ['--json', '--out', out]);
  const scorecard = JSON.parse(run.stdout);
  const { jws, ...body } = scorecard;
  expect([failuresOf(body), body.passed, run.code]).toEqual([{}, vectors.length, 0]);
  expect((await jwtVerify(jws, EmbeddedJWK, { typ: 'scorecard+jwt' })).payload).toEqual(body);
  expect([await root.get('/api/scorecard'), JSON.parse(readFileSync(out, 'utf8'))]).toEqual([scorecard, scorecard]);

  const entries = await sandboxAt(body.sandbox.base_url).entries();
  for (const { id, evidence } of body.results) {
    expect(evidence, id).not.toEqual([]);
    for (const cited of evidence)
      expect(entries[cited.seq - 1]).toMatchObject({ ...cited, facts: { claimed_exercise: id } });
  }

  const edited = altered(jws, 'claims', { passed: 1000 });
  expect(refusalOf(await root.control('PUT', '/scorecard', { jws: edited }))).toBe('request_invalid');
  expect(refusalOf(await (await newSandbox(server)).control('PUT', '/scorecard', { jws }))).toBe('owner_required');
});

test('the operator can run it from inside the server, and it passes on the Stripe rail too', async () => {
  const stripe = await startStripe();
  const inner = await startRuntime({ env: { ...stripe.env, FAREGROUND_RATE_LIMIT: '0' } });
  onTestFinished(() => Promise.all([inner.stop(), stripe.stop()]));
  const scorecard = succeeded(await sandboxAt(inner.url, OPERATOR_KEY, inner.send).control('POST', '/audits'));
  expect([failuresOf(scorecard), scorecard.passed, inner.reported]).toEqual([{}, vectors.length, []]);

  const audited = sandboxAt(scorecard.sandbox.base_url, undefined, inner.send);
  const sales = await audited.entries({ type: 'checkout.completed' });
  expect(stripe.statuses().filter((status) => status === 'succeeded')).toHaveLength(sales.length);
});

/** The same seller behind a proxy that undoes two of its checks, and answers for a third without recording it. */
function startBrokenSeller() {
  return startSite(async (response, request) => {
    const { method, url } = request;
    const input = JSON.parse((await text(request)) || 'null') ?? undefined;
    const reply = (status, body) => response.writeHead(status).end(body);
    if (method === 'DELETE' && url.includes('/mandates/')) return reply(200, '{}');
    if (input?.exercise === 'R-08') return reply(401, '{"error":{"code":"authorization_missing","step":4}}');
    if (url.endsWith('/mandates')) input.cap_minor += 1;
    const token = request.headers.authorization?.replace('Bearer ', '');
    const key = request.headers['idempotency-key'];
    return http(method, server.url + url, { body: input, token, headers: key ? { 'idempotency-key': key } : {} }).then(
      (answer) => reply(answer.status, answer.text),
      () => response.destroy(),
    );
  });
}

test('against a seller with broken checks, exactly their vectors fail, and it exits 1', async () => {
  const run = await audit((await startBrokenSeller()).url, ['--no-publish']);
  expect([run.code, run.stdout.match(/^FAIL.*/gm)]).toEqual([
    1,
    [
      /R-08 .* The ledger does not record this refusal/,
      /R-22 .* Expected 403 cap_exceeded at step 8, but got success/,
      /R-24 .* Expected 403 budget_exhausted at step 9, but got success/,
      /R-25 .* Expected 403 mandate_revoked at step 10, but got success/,
    ].map((line) => expect.stringMatching(line)),
  ]);
  expect(run.stdout).toContain(`${vectors.length - 4} of ${vectors.length} vectors passed`);
});

test('a right answer does not pass on a spoiled ledger or receipt', async () => {
  const sandbox = await newSandbox(server);
  const { quote, token } = await readyToBuy(sandbox);
  const answer = await checkout(sandbox, quote, token, { exercise: 'P-02' });
  const lines = await exportLines(sandbox);
  const vector = VECTORS.find(({ id }) => id === 'P-02');
  const problemsWith = async (given, body = answer.body) =>
    (await judge(vector, { status: 200, body }, await auditChain(given.join('\n')))).problems.join(' ');
  const entryWith = (change) => lines.with(2, JSON.stringify({ ...JSON.parse(lines[2]), ...change }));

  expect(await problemsWith(lines)).toBe('');
  expect(await problemsWith(entryWith({ type: 'other' }))).toContain('Entry 2 does not give its hash');
  expect(await problemsWith(entryWith({ signature: JSON.parse(lines[1]).signature }))).toContain(
    'Entry 2 is not signed',
  );
  expect(await problemsWith(lines.toSpliced(2, 1))).toContain('Entry 2 does not follow');
  expect(await problemsWith(lines.toSpliced(-2, 1))).toContain('The checkpoint does not sign the last entry');
  expect(await problemsWith(['{}'])).toContain('not in the published format');
  const receipt_jws = altered(answer.body.receipt_jws, 'claims', { amount_minor: 1 });
  expect(await problemsWith(lines, { ...answer.body, receipt_jws })).toContain('The receipt is not signed');
});

test('a wrong operator key ends in one line', async () => {
  expect(await audit(server.url, [], 'not-the-operator-key')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^fareground: Creating a sandbox at .* failed: .*\n$/),
  });
});

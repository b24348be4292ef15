import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { decide } from '../support/consent';
import { budgetOf, checkout, quotes, search } from '../support/flights';
import { beginSignIn, CALLBACK, register, signedIn } from '../support/oauth';
import { manualClock, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { startServer } from '../support/server';

const server = inject('server');
let sandbox, other;

beforeAll(async () => {
  [sandbox, other] = await atOnce(2, () => newSandbox(server));
});

const BUY = {
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'create_checkout', arguments: { quote_id: 'q' } },
};

test.each([
  ['/mcp', BUY],
  ['/agents/all/mcp', BUY],
  ['/oauth/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' }],
])('a 401 at %s leads to the metadata of its own sandbox', async (path, body) => {
  for (const base of [server.url, sandbox.base]) {
    const refused = await http('POST', base + path, { body });
    expect(refused.status).toBe(401);
    const [, address] = /^Bearer .*resource_metadata="([^"]+)"/.exec(refused.headers.get('www-authenticate'));
    expect(succeeded(await http('GET', address))).toMatchObject({
      resource: base + path,
      authorization_servers: [base],
    });

    const issuerPath = base.slice(server.url.length);
    expect(
      succeeded(await http('GET', `${server.url}/.well-known/oauth-authorization-server${issuerPath}`)),
    ).toMatchObject({
      issuer: base,
      token_endpoint: `${base}/oauth/token`,
      code_challenge_methods_supported: ['S256'],
    });
  }
});

describe('registration', () => {
  test.each([
    'https://vscode.dev/redirect',
    'cursor://anysphere.cursor-mcp/oauth/callback',
    'http://localhost:8/a?b=c',
  ])('takes %s', async (redirect_uri) => {
    const { client_id } = succeeded(await register(sandbox, { redirect_uris: [redirect_uri] }));
    const grant = await (await beginSignIn(sandbox, { client_id, redirect_uri })).approved();
    expect(grant.redirect_to.startsWith(redirect_uri)).toBe(true);
    expect(Object.fromEntries(new URL(grant.redirect_to).searchParams)).toMatchObject({
      state: 'a b&c',
      iss: sandbox.base,
    });
    expect((await grant.exchange()).status).toBe(200);
  });

  test.each([
    'javascript:alert(1)',
    ' JavaScript:alert(1)',
    'java\tscript:alert(1)',
    'data:text/html,x',
    'http://example.com/callback',
    'http://127.0.0.1.example.com/',
    'https://example.com/#x',
    'https://trusted.example@example.com/',
    '/relative',
    7,
  ])('refuses %j', async (uri) => {
    expect(await register(sandbox, { redirect_uris: [uri] })).toMatchObject({
      status: 400,
      body: { error: 'invalid_redirect_uri' },
    });
  });

  test('by metadata document is fetched under the guard, and must name its own address', async () => {
    let fetches = 0;
    const publisher = createServer((request, response) => {
      fetches += 1;
      const client_id = `http://${request.headers.host}/host.json`;
      response.end(JSON.stringify({ client_id, client_name: 'Published Host', redirect_uris: [CALLBACK] }));
    });
    await once(publisher.listen(0, '127.0.0.1'), 'listening');
    const trusting = await startServer({ env: { FAREGROUND_ALLOW_LOOPBACK_SIGNERS: '1' } });
    onTestFinished(() => Promise.all([trusting.stop(), publisher.close()]));
    const host = `127.0.0.1:${publisher.address().port}`;

    const guarded = await (await beginSignIn(sandbox, { client_id: `https://${host}/host.json` })).inspect();
    expect([guarded.body.error.message, fetches]).toEqual([expect.stringContaining('it is on loopback'), 0]);

    const open = await newSandbox(trusting);
    const signIn = await beginSignIn(open, { client_id: `http://${host}/host.json` });
    expect(succeeded(await signIn.inspect())).toMatchObject({ client_name: 'Published Host', publisher: host });
    expect((await (await signIn.approved()).exchange()).status).toBe(200);
    const copied = await (await beginSignIn(open, { client_id: `http://${host}/copy.json` })).approve();
    expect(copied.body.error.message).toContain('its client_id is not that address');
  });
});

describe('an authorization request', () => {
  test.each([
    [{ redirect_uri: 'https://elsewhere.example/callback' }, 'not one that the client registered'],
    [{ redirect_uri: `${CALLBACK}/more` }, 'not one that the client registered'],
    [{ redirect_uri: 'http://127.0.0.1:1@elsewhere.example/callback' }, 'not one that the client registered'],
    [{ client_id: 'cli_W10.00' }, 'not registered in this sandbox'],
  ])('with %j is refused, and no address is given to go to', async (change, words) => {
    const signIn = await beginSignIn(sandbox, change);
    for (const { status, body } of [await signIn.inspect(), await signIn.approve()])
      expect([status, body]).toEqual([
        400,
        { error: expect.objectContaining({ message: expect.stringContaining(words) }) },
      ]);
  });

  test.each([
    [{ code_challenge: undefined }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ resource: `${server.url}/mcp` }, 'invalid_target'],
  ])('with %j cannot be approved, and the client can be told %s', async (change, error) => {
    const signIn = await beginSignIn(sandbox, change);
    expect(succeeded(await signIn.inspect()).problem.redirect_to).toContain(`${CALLBACK}?error=${error}&`);
    expect((await signIn.approve()).status).toBe(400);
  });

  test('may come from another loopback port than the one registered', async () => {
    const signIn = await beginSignIn(sandbox, { redirect_uri: 'http://127.0.0.1:50000/callback' });
    expect((await (await signIn.approved()).exchange()).status).toBe(200);
  });
});

describe('a code', () => {
  test.each([
    [{ code_verifier: undefined }, 'invalid_request'],
    [{ code_verifier: 'v'.repeat(43) }, 'invalid_grant'],
    [{ redirect_uri: 'http://127.0.0.1:33418/other' }, 'invalid_grant'],
    [{ code: 'guess' }, 'invalid_grant'],
    [{ client_id: 'https://elsewhere.example/host.json' }, 'invalid_grant'],
    [{ resource: 'https://elsewhere.example/mcp' }, 'invalid_target'],
    [{ grant_type: 'client_credentials' }, 'unsupported_grant_type'],
  ])('sent with %j gets %s, and still works for its own client', async (wrong, error) => {
    const grant = await (await beginSignIn(sandbox)).approved();
    expect(await grant.exchange(wrong)).toMatchObject({ status: 400, body: { error } });
    expect((await grant.exchange()).status).toBe(200);
  });

  test('is no refresh token, which would need no verifier', async () => {
    const grant = await (await beginSignIn(sandbox)).approved();
    expect((await grant.refresh(new URL(grant.redirect_to).searchParams.get('code'))).body.error).toBe('invalid_grant');
  });

  test('works once among 20 at a time, and its reuse revokes the mandate', async () => {
    const grant = await (await beginSignIn(sandbox)).approved();
    const granted = (await atOnce(20, () => grant.exchange())).filter(({ status }) => status === 200);
    expect(granted).toHaveLength(1);
    expect(refusalOf(await search(sandbox, granted[0].body.access_token))).toBe('identity_revoked');
  });

  test('and its token are useless in another sandbox', async () => {
    const grant = await (await beginSignIn(sandbox)).approved();
    expect((await grant.exchange({}, other)).status).toBe(400);
    const { access_token: token } = succeeded(await grant.exchange());
    for (const path of ['/mcp', '/oauth/mcp'])
      expect((await http('POST', other.base + path, { body: BUY, token })).status).toBe(401);
  });
});

describe('the access token', () => {
  test('is the mandate, and a refresh renews neither its budget nor its deadline', async () => {
    const own = await newSandbox(server);
    const [{ total_minor }] = await quotes(own);
    const grant = await signedIn(own, { cap_minor: total_minor + 100, max_uses: 5, expires_in: 500 });
    const buy = async (token) => checkout(own, (await quotes(own, token))[0], token);
    succeeded(await buy(grant.access_token));
    await own.advance(200);

    const renewed = succeeded(await grant.refresh(grant.refresh_token));
    expect([grant.expires_in, renewed.expires_in]).toEqual([500, 300]);
    expect(refusalOf(await buy(renewed.access_token))).toBe('budget_exhausted');
    expect(await budgetOf(own, grant)).toMatchObject({ subject: 'Sample Host', spent_minor: total_minor, uses: 1 });

    await own.advance(300);
    expect((await grant.refresh(renewed.refresh_token)).body.error).toBe('invalid_grant');
  });

  test.each([
    ['its owner revokes it', ({ own, grant }) => own.control('DELETE', `/mandates/${grant.id}`)],
    ['an old refresh token comes back after a minute', ({ clock, again }) => again(clock.advance(61))],
    [
      'one comes back after its successor was used',
      ({ grant, renewed, again }) => grant.refresh(renewed.refresh_token).then(again),
    ],
  ])('outlives a repeated refresh, and ends when %s', async (_name, end) => {
    const clock = manualClock();
    const runtime = await startRuntime({ clock });
    onTestFinished(() => runtime.stop());
    const own = await newSandbox(runtime);
    const grant = await signedIn(own);
    const again = () => grant.refresh(grant.refresh_token);
    const renewed = (await atOnce(3, again)).map(succeeded).at(-1);
    expect((await search(own, renewed.access_token)).status).toBe(200);

    await end({ own, grant, renewed, again, clock });
    expect(refusalOf(await search(own, renewed.access_token))).toBe('identity_revoked');
    expect((await grant.refresh(renewed.refresh_token)).body.error).toBe('invalid_grant');
  });

  test('cannot approve, and is not the same agent as a namesake', async () => {
    const { access_token: token } = await signedIn(sandbox, { currency: 'GBP' });
    const { query } = await beginSignIn(sandbox);
    const body = { query, cap_minor: 1, currency: 'EUR' };
    expect((await http('POST', `${sandbox.base}/api/control/oauth/approve`, { body, token })).status).toBe(403);

    const [quote] = await quotes(sandbox);
    const { consent_id } = succeeded(await sandbox.call('wallet', 'request_mandate', { quote_id: quote.id }, token));
    await decide(sandbox, consent_id);
    const { mandate_jws } = succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, token));
    const namesake = await sandbox.mandate({ subject: 'Sample Host' });

    for (const thief of [namesake.token, (await signedIn(sandbox)).access_token])
      expect(refusalOf(await checkout(sandbox, quote, thief, { mandate_jws }))).toBe('mandate_invalid');
    expect(refusalOf(await checkout(sandbox, quote, token, { mandate_jws: namesake.token }))).toBe('mandate_invalid');
    expect((await checkout(sandbox, quote, token, { mandate_jws })).status).toBe(200);
  });
});

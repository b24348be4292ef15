import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { SEARCH_COMMAND, search, TRIP } from '../support/flights';
import { lastEntry } from '../support/ledger';
import { rawRequest } from '../support/raw-http';
import { rpc, textPart } from '../support/rpc';
import { atOnce, http, newSandbox, tally } from '../support/sandbox';
import { startServer } from '../support/server';
import { WAYS_IN } from '../support/ways-in';

const server = inject('server');
const sandbox = await newSandbox(server, { anonymous_searches: { day: 100 } });
const home = `/s/${sandbox.id}`;
const CARD = '/.well-known/agent-card.json';
const SEARCH = '/agents/flights/search_flights';

/** From a REST refusal or a JSON-RPC one. */
const refusalOf = ({ text }) => JSON.parse(text).error.data?.error ?? JSON.parse(text).error;

describe('addresses', () => {
  test.each(
    ['/health/', `${home}/health/`, `/${home}//health`, `${CARD}/`, '/api/ledger/?limit=1'].map((path, index) => [
      index,
      path,
    ]),
  )('stray slashes change nothing (case %i)', async (_index, path) =>
    expect((await rawRequest(server, path)).status).toBe(200),
  );

  test('a card may be cached for a minute, and each of its versions has a tag of its own', async () => {
    const read = (headers = {}) => http('GET', sandbox.base + CARD, { headers });
    const { headers } = await read();
    expect(headers.get('cache-control')).toBe('max-age=60');
    expect(await read({ 'if-none-match': `"old", W/${headers.get('etag')}` })).toMatchObject({ status: 304, text: '' });
    expect((await read({ 'if-none-match': headers.get('etag'), 'a2a-version': '1.0' })).status).toBe(200);
  });

  test('A2A calls a body of another kind unsupported, and broken JSON a parse error', async () => {
    const codeFor = async (type) => {
      const response = await fetch(`${sandbox.base}/a2a`, {
        method: 'POST',
        headers: { 'content-type': type },
        body: '<a/>',
      });
      return (await response.json()).error.code;
    };
    expect([await codeFor('text/xml'), await codeFor('application/json')]).toEqual([-32005, -32700]);
  });

  test.each(['/a2a', '/mcp', SEARCH, '/checkout-sessions', '/api/control/tokens'])(
    'POST %s passes through Next.js only with FAREGROUND_DIRECT_ROUTES off',
    async (path) => {
      // Next.js adds the pages' headers to all that it serves.
      const viaNext = async ([, { url }]) => (await http('POST', url + path)).headers.has('x-frame-options');
      expect(await Promise.all(WAYS_IN.map(viaNext))).toEqual([false, true]);
    },
  );

  test('a stray slash does not redirect a POST', async () => {
    const answer = await rpc(
      sandbox,
      '/a2a/',
      'message/send',
      { message: { parts: [textPart(SEARCH_COMMAND)] } },
      { send: (url, init) => fetch(url, { ...init, redirect: 'error' }) },
    );
    expect(answer.body.result.status.state).toBe('completed');
  });

  test.each([
    '/api/nothing',
    '/api/control/nothing',
    '/.well-known/nothing.json',
    '/agents/nobody/a2a',
    '/agents/flights/nothing',
    '/s/sbx_nothing/health',
  ])('%s is a JSON 404', async (path) =>
    expect(await http('GET', server.url + path)).toMatchObject({ status: 404, body: { error: { code: 'not_found' } } }),
  );

  test.each([
    ['/sse', '/agents/all/mcp'],
    ['/messages/', '/agents/all/mcp'],
    ['/agents/all/sse', '/agents/all/mcp'],
    ['/oauth', '/oauth/mcp'],
    ['/oauth/x', '/oauth/mcp'],
    ['/oauth/token/x', '/oauth/mcp'],
    ['/authorize', '/oauth/mcp'],
  ])('%s is told in JSON to go to %s', async (path, right) => {
    for (const method of ['GET', 'POST']) {
      const { status, body } = await http(method, sandbox.base + path);
      expect([status, body.error.hint]).toEqual([404, expect.stringContaining(sandbox.base + right)]);
    }
  });

  test.each(['', '/', '/flights', '/search_flights', '/sse', '/a2a/x', '/mcp/x'])(
    'a call to "%s" is told where to go, and shows in the traffic',
    async (path) => {
      const { status, body } = await rpc(sandbox, path, 'tools/list');
      expect([status, body.error.hint]).toEqual([404, expect.stringContaining('/agents/all/mcp')]);
      const { exchanges } = (await sandbox.control('GET', '/traffic')).body;
      expect(exchanges).toContainEqual(expect.objectContaining({ path: path || '/', status: 404 }));
    },
  );

  test.each([
    ['TRACE', '/a2a', 405],
    ['PROPFIND', '/health', 405],
    ['DELETE', '/api/ledger', 405],
    ['GET', '/api/%E0%A4', 400],
    ['GET', '/s/%00/health', 400],
    ['GET', '/api/auth/callback/operator', 400],
    ['POST', '/api/auth/callback/operator', 400, '{'],
    ['POST', '/api/auth/callback/guest', 400, '{"callbackUrl":5}'],
  ])('%s %s is refused with %i', async (method, path, status, body = '') => {
    const headers = { 'content-type': 'application/json', 'content-length': body.length };
    const answer = await rawRequest(server, path, { method, headers, chunks: [body] });
    expect([answer.status, refusalOf(answer).hint]).toEqual([status, expect.any(String)]);
  });

  test.each(['h2c', 'websocket'])('an offer to upgrade to %s is ignored, and the call answered', async (upgrade) => {
    const headers = { connection: 'Upgrade', upgrade };
    const answer = await rawRequest(server, home + SEARCH, { method: 'POST', headers, chunks: [JSON.stringify(TRIP)] });
    expect(JSON.parse(answer.text).options).toHaveLength(2);
  });
});

describe('with no settings', () => {
  test.each(['elsewhere.example', '127.0.0.1.elsewhere.example', 'localhost@elsewhere.example'])(
    'the Host %s is refused',
    async (host) => {
      for (const path of ['/', '/health', '/api/auth/csrf']) {
        expect(refusalOf(await rawRequest(server, path, { headers: { host } })).code).toBe('host_not_allowed');
      }
    },
  );

  test('links follow the Host, and no header that a client can forge', async () => {
    const forged = {
      'x-forwarded-host': 'elsewhere.example',
      'x-forwarded-proto': 'https',
      'x-fareground-origin': 'https://elsewhere.example',
    };
    const { text } = await rawRequest(server, home + CARD, { headers: { host: 'localhost:7', ...forged } });
    expect(JSON.parse(text).url).toBe(`http://localhost:7${home}/a2a`);
  });

  test('a client cannot choose its own address', async () => {
    const { base } = await newSandbox(server, { anonymous_searches: { day: 1 } });
    const headers = (index) => ({ 'x-forwarded-for': `192.0.2.${index}`, 'x-fareground-client': `192.0.2.${index}` });
    const answers = await atOnce(2, (index) => http('POST', base + SEARCH, { body: TRIP, headers: headers(index) }));
    expect(tally(answers)).toEqual({ ok: 1, search_budget_exhausted: 1 });
  });

  test.each(['/a2a', '/mcp', SEARCH])('%s answers CORS, errors included, for loopback origins only', async (path) => {
    const from = (origin, method) =>
      http(method, sandbox.base + path, {
        body: '\0',
        headers: { origin, 'access-control-request-headers': 'authorization' },
      });
    const [preflight, error, foreign] = [
      await from('http://localhost:5173', 'OPTIONS'),
      await from('http://localhost:5173', 'POST'),
      await from('https://elsewhere.example', 'POST'),
    ];
    expect(
      [preflight, error, foreign].map(({ status, headers }) => [status, headers.get('access-control-allow-origin')]),
    ).toEqual([
      [204, 'http://localhost:5173'],
      [400, 'http://localhost:5173'],
      [403, null],
    ]);
    expect(preflight.headers.get('access-control-allow-headers')).toBe('authorization');
  });

  test('the control API never answers a preflight', async () => {
    const { headers } = await http('OPTIONS', `${sandbox.base}/api/control/tokens`, {
      headers: { origin: 'http://localhost:5173' },
    });
    expect(headers.has('access-control-allow-origin')).toBe(false);
  });
});

describe.each(WAYS_IN)('limits, %s', (_way, server) => {
  let sandbox, home;
  beforeAll(async () => {
    sandbox = await newSandbox(server);
    home = `/s/${sandbox.id}`;
  });
  const LIMIT = 256 * 1024;
  const post = (path, size, isChunked) => {
    const headers = {
      ...(path.includes('control') && { authorization: `Bearer ${sandbox.ownerKey}` }),
      ...(!isChunked && { 'content-length': size }),
      connection: 'keep-alive',
    };
    const body = JSON.stringify(TRIP).padEnd(size);
    return rawRequest(server, path.includes('auth') ? path : home + path, {
      method: 'POST',
      headers,
      chunks: [body.slice(0, 999), body.slice(999)],
    });
  };

  test.each([SEARCH, '/a2a', '/mcp', '/api/control/tokens', '/api/auth/callback/guest'])(
    '%s refuses a body over 256 KiB, chunked or not, and records nothing',
    async (path) => {
      const head = await lastEntry(sandbox);
      for (const isChunked of [false, true]) {
        const answer = await post(path, LIMIT + 1, isChunked);
        expect([answer.status, refusalOf(answer).message]).toEqual([413, expect.stringContaining(String(LIMIT))]);
      }
      expect(await lastEntry(sandbox)).toEqual(head);
    },
  );

  test('a body of exactly 256 KiB is taken', async () => {
    expect((await post(SEARCH, LIMIT, true)).status).toBe(200);
  });

  test('32 levels are taken; 33, or an overlong string, is refused with its limit and not recorded', async () => {
    const nested = (levels) => ({ extra: JSON.parse('['.repeat(levels - 1) + ']'.repeat(levels - 1)) });
    expect((await search(sandbox, undefined, nested(32))).status).toBe(200);
    const head = await lastEntry(sandbox);
    expect((await search(sandbox, undefined, nested(33))).body.error.message).toContain('32 levels');
    expect((await sandbox.call('flights', 'get_checkout', { quote_id: 'x'.repeat(201) })).body.error.message).toContain(
      '200 characters',
    );
    expect(await lastEntry(sandbox)).toEqual(head);
  });
});

describe('behind a proxy, with a rate limit', () => {
  let proxied;
  const get = (path, client, headers = {}) =>
    rawRequest(proxied, path, { headers: { 'x-forwarded-for': client, ...headers } });

  beforeAll(async () => {
    proxied = await startServer({
      env: {
        FAREGROUND_TRUST_PROXY: '1',
        FAREGROUND_RATE_LIMIT: '1',
        FAREGROUND_ALLOWED_HOSTS: 'fares.example',
        FAREGROUND_ALLOWED_ORIGINS: 'https://app.example',
      },
    });
  });
  afterAll(() => proxied.stop());

  test('an allowed host and an allowed origin are served', async () => {
    const { text, headers } = await get(CARD, '192.0.2.1', {
      'x-forwarded-host': 'fares.example',
      'x-forwarded-proto': 'https',
      origin: 'https://app.example',
    });
    expect([JSON.parse(text).url, headers['access-control-allow-origin']]).toEqual([
      'https://fares.example/a2a',
      'https://app.example',
    ]);
  });

  test('a flood is refused, whatever address it claims before the proxy, and other clients go on', async () => {
    const answers = await atOnce(60, (index) =>
      get('/api/sandbox', `198.51.100.${index}, 192.0.2.2`, { origin: 'https://app.example' }),
    );
    const refused = answers.find(({ status }) => status === 429);
    expect(refusalOf(refused)).toMatchObject({ code: 'rate_limited', retryable: true });
    expect(refused.headers).toMatchObject({ 'retry-after': '1', 'access-control-allow-origin': 'https://app.example' });
    expect((await get('/api/sandbox', '192.0.2.3')).status).toBe(200);
  });

  test('an agent that floods from the address of its owner stops neither a revocation nor /health', async () => {
    const from = (client) => (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, 'x-forwarded-for': client } });
    const owned = await newSandbox({ ...proxied, send: from('192.0.2.4') });
    const { id, token } = await owned.mandate();
    const flood = (path, bearer) => atOnce(30, () => get(path, '192.0.2.4', { authorization: `Bearer ${bearer}` }));
    for (const bearer of [token, 'owner_madeup']) {
      const answers = await flood(`/s/${owned.id}/api/control/mandates`, bearer);
      expect(answers.map(({ status }) => status)).toContain(429);
    }
    expect((await flood('/health', token)).filter(({ status }) => status !== 200)).toEqual([]);
    const revokes = await atOnce(8, () => owned.control('DELETE', `/mandates/${id}`));
    expect(tally(revokes)).toEqual({ ok: 8 });
  });

  test('IPv6 clients are counted by their /64, and a mapped address as IPv4', async () => {
    for (const spell of [(at) => `2001:db8::${at.toString(16)}`, (at) => (at % 2 ? '::ffff:c000:205' : '192.0.2.5')]) {
      const { id } = await newSandbox(proxied, { anonymous_searches: { day: 1 } });
      const answers = await atOnce(2, (at) =>
        http('POST', `${proxied.url}/s/${id}${SEARCH}`, { body: TRIP, headers: { 'x-forwarded-for': spell(at) } }),
      );
      expect(tally(answers)).toEqual({ ok: 1, search_budget_exhausted: 1 });
    }
  });
});

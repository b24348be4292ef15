import { beforeAll, describe, expect, inject, test } from 'vitest';
import { buyFlight } from '../support/flights';
import { lastEntry } from '../support/ledger';
import { publishedRoutes } from '../support/routes';
import { http, newSandbox, succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';
import { codeOf, signIn } from '../support/sign-in';

const server = inject('routedServer');
let sandbox, bought, operator;

const newLink = async () =>
  succeeded(await http('POST', `${server.url}/api/control/sign-in-links`, { token: OPERATOR_KEY })).url;

beforeAll(async () => {
  sandbox = await newSandbox(server);
  bought = await buyFlight(sandbox);
  operator = await signIn(server, 'operator', codeOf(await newLink()));
});

describe('every control route', () => {
  test.each([
    ['no credential', 401, () => ({})],
    ['a wrong key', 401, () => ({ token: `${OPERATOR_KEY}x` })],
    ['an agent token', 403, async () => ({ token: (await sandbox.token({ subject: 'operator' })).token })],
    ['a mandate', 403, async () => ({ token: (await sandbox.mandate()).token })],
    ['a receipt', 403, () => ({ token: bought.answer.receipt_jws })],
    [
      "an agent's token beside the operator's cookie",
      403,
      () => ({ token: bought.token, headers: { cookie: operator.cookie, origin: server.url } }),
    ],
    [
      "an agent's token as the cookie",
      401,
      () => ({
        headers: { cookie: operator.cookie.replace(/(?<=session-token=)[^;]+/, bought.token), origin: server.url },
      }),
    ],
    ["another sandbox's owner_key", 403, async () => ({ token: (await newSandbox(server)).ownerKey })],
    [
      "a guest's cookie",
      403,
      async () => ({ headers: { cookie: (await signIn(server, 'guest')).cookie, origin: server.url } }),
    ],
    [
      "the operator's cookie from another port",
      403,
      () => ({ headers: { cookie: operator.cookie, origin: 'http://127.0.0.1:1' } }),
    ],
  ])('refuses %s with %i and changes nothing', async (_who, status, credential) => {
    const options = await credential();
    const routes = (await publishedRoutes(sandbox)).filter(({ isControl }) => isControl);
    expect(routes.length).toBeGreaterThan(10);
    const head = await lastEntry(sandbox);
    for (const { method, path } of routes) {
      const id = /\/(sandboxes|runs)\//.test(path) ? sandbox.id : bought.mandate.id;
      const answer = await http(method, sandbox.base + path.replace(/\{\w+\}/g, id), {
        ...options,
        body: method === 'GET' ? undefined : {},
      });
      expect([method, path, answer.status]).toEqual([method, path, status]);
      expect(answer.headers.has('access-control-allow-origin')).toBe(false);
    }
    expect(await lastEntry(sandbox)).toEqual(head);
  });
});

test("an owner_key cannot do the operator's work", async () => {
  for (const path of ['/sandboxes', '/sign-in-links'])
    expect((await sandbox.control('POST', path, {})).status).toBe(403);
});

describe('a session', () => {
  test.each([
    [{ origin: server.url }, 201],
    [{ 'sec-fetch-site': 'same-origin' }, 201],
    [{}, 403],
    [{ origin: 'null' }, 403],
    [{ origin: 'https://elsewhere.example' }, 403],
    [{ origin: server.url, 'sec-fetch-site': 'same-site' }, 403],
  ])('counts only from the same origin (case %#)', async (headers, status) => {
    const answer = await http('POST', `${sandbox.base}/api/control/tokens`, {
      headers: { cookie: operator.cookie, ...headers },
    });
    expect(answer.status).toBe(status);
  });

  test('is hidden from scripts, and means nothing at an agent endpoint', async () => {
    expect(operator.setCookie.find((cookie) => cookie.includes('session-token'))).toMatch(/HttpOnly.*SameSite=Lax/i);
    const headers = { cookie: operator.cookie, origin: server.url };
    const answer = await http('POST', `${sandbox.base}/agents/flights/create_checkout`, {
      headers,
      body: { quote_id: bought.dearer.id },
    });
    expect(answer.body.error.code).toBe('authorization_missing');
  });
});

test('a sign-in link works once, even when it is raced, and nothing else stands in for it', async () => {
  const fields = codeOf(await newLink());
  const attempts = await Promise.all(
    [fields, fields, fields, {}, { code: bought.token }].map((given) => signIn(server, 'operator', given)),
  );
  expect(attempts.flatMap(({ person }) => person ?? [])).toEqual(['operator']);
  expect(attempts.slice(3).map(({ person }) => person)).toEqual([undefined, undefined]);
});

test('a guest owns one new sandbox and may remove it', async () => {
  const { person, cookie } = await signIn(server, 'guest');
  const asGuest = async (method, path) =>
    (await http(method, server.url + path, { headers: { cookie, origin: server.url } })).status;
  expect(await asGuest('POST', `/s/${person}/api/control/tokens`)).toBe(201);
  expect(await asGuest('POST', '/api/control/tokens')).toBe(403);
  expect(await asGuest('DELETE', `/api/control/sandboxes/${person}`)).toBe(200);
  expect(await asGuest('GET', `/s/${person}/api/ledger`)).toBe(404);
});

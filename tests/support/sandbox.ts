import { OPERATOR_KEY } from './server';

/** One JSON request. `send` is `fetch`, or a runtime's own handler. */
export async function http(method, url, { body = undefined, token = undefined, headers = {}, send = fetch } = {}) {
  const response = await send(url, {
    method,
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const text = await response.text();
  const isJson = response.headers.get('content-type') === 'application/json';
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: isJson && text ? JSON.parse(text) : undefined,
  };
}

export function succeeded(answer) {
  if (answer.status >= 300) throw new Error(`Expected success, got ${answer.status}: ${answer.text}`);
  return answer.body;
}

/** Plays the owner of a sandbox, and its agents over REST. */
export function sandboxAt(base, ownerKey, send = fetch) {
  const control = (method, path, body = undefined) =>
    http(method, `${base}/api/control${path}`, { body, token: ownerKey, send });
  const get = async (path) => succeeded(await http('GET', base + path, { send }));
  return {
    base,
    ownerKey,
    send,
    control,
    get,
    call: (agent, operation, input, token = undefined) =>
      http('POST', `${base}/agents/${agent}/${operation}`, { body: input, token, send }),
    token: async (terms = {}) => succeeded(await control('POST', '/tokens', terms)),
    mandate: async (terms = {}) =>
      succeeded(await control('POST', '/mandates', { cap_minor: 50_000, currency: 'EUR', ...terms })),
    advance: async (seconds) => succeeded(await control('POST', '/clock', { advance_seconds: seconds })),
    async entries(filter = {}) {
      const entries = [];
      for (let after = 0; after !== null; ) {
        const page = await get(
          `/api/ledger?${new URLSearchParams({ ...filter, after: String(after), limit: '1000' })}`,
        );
        entries.push(...page.entries);
        after = page.next;
      }
      return entries;
    },
  };
}

/** Frozen at a fixed time unless told otherwise, so that no test depends on today's date. */
export async function newSandbox(server, options = {}) {
  const body = { now: '2027-01-04T09:00:00Z', frozen: true, ...options };
  const { send = fetch } = server;
  const created = succeeded(
    await http('POST', `${server.url}/api/control/sandboxes`, { body, token: OPERATOR_KEY, send }),
  );
  return { id: created.id, cardUrl: created.card_url, ...sandboxAt(created.base_url, created.owner_key, send) };
}

/** How many answers succeeded (`ok`), and how many got each refusal. */
export function tally(answers) {
  const counts = {};
  for (const { body } of answers) {
    const outcome = body.error?.code ?? 'ok';
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  return counts;
}

export const atOnce = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

export const refusalOf = ({ body }) => body.error?.code;

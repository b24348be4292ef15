import { createHash, randomBytes } from 'node:crypto';
import { http, succeeded } from './sandbox';

export const CALLBACK = 'http://127.0.0.1:33418/callback';

export const register = (sandbox, metadata = {}) =>
  http('POST', `${sandbox.base}/oauth/register`, {
    body: { client_name: 'Sample Host', redirect_uris: [CALLBACK], ...metadata },
    send: sandbox.send,
  });

const formOf = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export async function tokenRequest(sandbox, fields) {
  const response = await sandbox.send(`${sandbox.base}/oauth/token`, { method: 'POST', body: formOf(fields) });
  return { status: response.status, body: await response.json() };
}

/** One host's sign-in, a step at a time, so that a test can get any step wrong. */
export async function beginSignIn(sandbox, change = {}) {
  const client_id = change.client_id ?? succeeded(await register(sandbox)).client_id;
  const code_verifier = randomBytes(32).toString('base64url');
  const asked = {
    response_type: 'code',
    client_id,
    redirect_uri: CALLBACK,
    state: 'a b&c',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    resource: `${sandbox.base}/mcp`,
    ...change,
  };
  const query = String(formOf(asked));
  const approve = (terms = {}) =>
    sandbox.control('POST', '/oauth/approve', { query, cap_minor: 50_000, currency: 'EUR', ...terms });
  return {
    query,
    approve,
    inspect: () => sandbox.control('POST', '/oauth/inspect', { query }),
    async approved(terms = {}) {
      const { redirect_to, mandate_id } = succeeded(await approve(terms));
      const code = new URL(redirect_to).searchParams.get('code');
      const fields = {
        grant_type: 'authorization_code',
        code,
        client_id,
        code_verifier,
        redirect_uri: asked.redirect_uri,
      };
      return {
        id: mandate_id,
        client_id,
        redirect_to,
        exchange: (wrong = {}, at = sandbox) => tokenRequest(at, { ...fields, ...wrong }),
        refresh: (refresh_token) => tokenRequest(sandbox, { grant_type: 'refresh_token', refresh_token, client_id }),
      };
    },
  };
}

export async function signedIn(sandbox, terms = {}) {
  const grant = await (await beginSignIn(sandbox)).approved(terms);
  return { ...grant, ...succeeded(await grant.exchange()) };
}

import { registerClient } from '@/lib/authority/oauth/clients';
import { OAuthRefusal } from '@/lib/authority/oauth/error';
import { exchangeForToken, SCOPES } from '@/lib/authority/oauth/grants';
import { epochSeconds } from '@/lib/base/clock';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { type Links, linksFor, splitSandboxPath } from '@/lib/base/links';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Core } from '@/lib/ledger/append';
import { readJsonBody, readTextBody } from '@/lib/protocols/http/body';
import { documentRoute, json, RESOURCE_METADATA } from '@/lib/protocols/http/respond';
import type { Route, RouteContext } from '@/lib/protocols/http/route';
import { findSandbox } from '@/lib/sandbox/sandboxes';

const SERVER_METADATA = '/.well-known/oauth-authorization-server';
const GRANT_TYPES = ['authorization_code', 'refresh_token'];

/** OAuth puts the well-known name before a path, so a sandbox's metadata is asked for at the root. */
async function subjectOf(core: Core, { request, requester }: RouteContext): Promise<{ links: Links; path: string }> {
  const suffix = request.url.pathname.replace(/^.*?\/\.well-known\/[^/]+/, '');
  const { sandboxId, path } = splitSandboxPath(suffix || '/');
  const { id } = sandboxId === DEFAULT_SANDBOX ? requester.sandbox : await findSandbox(core.store.read, sandboxId);
  return { links: linksFor(requester.links.origin, id), path: path === '/' ? '' : path };
}

function serverMetadata(links: Links): object {
  return {
    issuer: links.base,
    authorization_endpoint: links.to('/oauth/authorize'),
    token_endpoint: links.to('/oauth/token'),
    registration_endpoint: links.to('/oauth/register'),
    jwks_uri: links.to('/.well-known/jwks.json'),
    scopes_supported: SCOPES,
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: GRANT_TYPES,
    token_endpoint_auth_methods_supported: ['none'],
    code_challenge_methods_supported: ['S256'],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  };
}

/** These two endpoints refuse in OAuth's shape, which is the one that their clients read. */
function oauthEndpoint(path: string, status: number, handle: (context: RouteContext) => Promise<object>): Route {
  return {
    method: 'POST',
    path,
    async handle(context) {
      try {
        return json(await handle(context), status);
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== 'request_invalid') throw error;
        const { wire } = error instanceof OAuthRefusal ? error : new OAuthRefusal('invalid_request', error.message);
        return json(wire, 400);
      }
    },
  };
}

export function oauthRoutes(core: Core): Route[] {
  const nothingAt = (path: string): Refusal =>
    new Refusal('not_found', `There is no OAuth metadata for ${quoted(path)}.`);
  return [
    documentRoute(`${SERVER_METADATA}/*`, async (context) => {
      const { links, path } = await subjectOf(core, context);
      if (path !== '') throw nothingAt(path);
      return serverMetadata(links);
    }),
    documentRoute(`${RESOURCE_METADATA}/*`, async (context) => {
      const { links, path } = await subjectOf(core, context);
      if (!/^((\/agents\/[\w-]{1,64}|\/oauth)?\/mcp)?$/.test(path)) throw nothingAt(path);
      return {
        resource: links.base + path,
        resource_name: 'Fareground',
        authorization_servers: [links.base],
        scopes_supported: SCOPES,
        bearer_methods_supported: ['header'],
      };
    }),
    oauthEndpoint('/oauth/register', 201, async ({ request, requester }) => ({
      ...registerClient(core, requester.sandbox.id, (await readJsonBody(request)).value),
      client_id_issued_at: epochSeconds(core.clock()),
      token_endpoint_auth_method: 'none',
      grant_types: GRANT_TYPES,
      response_types: ['code'],
    })),
    oauthEndpoint('/oauth/token', 200, async ({ request, requester: { sandbox, links } }) =>
      exchangeForToken(core, { sandboxId: sandbox.id, links }, new URLSearchParams(await readTextBody(request))),
    ),
  ];
}

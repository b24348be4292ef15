import { z } from 'zod';
import type { FetchPolicy } from '@/lib/authority/guarded-fetch';
import { type Links, splitSandboxPath } from '@/lib/base/links';
import { quoted } from '@/lib/base/refusal';
import type { Core } from '@/lib/ledger/append';
import { type Client, findClient } from './clients';
import { OAuthRefusal, optionalParameter, requiredParameter } from './error';
import { destinationOf, isRegistered } from './redirects';

/** The sandbox that is asked. Its base URL is the issuer. */
export interface Issuer {
  sandboxId: string;
  links: Links;
}

export type AuthorizationRequest = {
  client: Client;
  redirectUri: string;
  /** The client's address, with its state, our name and these. */
  answer(parameters: Record<string, string>): string;
} & ({ challenge: string; problem?: undefined } | { problem: OAuthRefusal });

/** What the person is shown. */
export const authorizationView = z.object({
  client_name: z.string(),
  publisher: z.string().nullable(),
  destination: z.string(),
  problem: z
    .object({ message: z.string(), redirect_to: z.string() })
    .nullable()
    .describe("Set when the client is known but its request can't be granted."),
});

export type AuthorizationView = z.output<typeof authorizationView>;

/** A token is good for one whole sandbox, so any address within it names the same resource. */
export function checkResources(parameters: URLSearchParams, { sandboxId, links }: Issuer): void {
  for (const resource of parameters.getAll('resource').filter(Boolean)) {
    const url = URL.parse(resource);
    if (url?.origin !== links.origin || splitSandboxPath(url.pathname).sandboxId !== sandboxId)
      throw new OAuthRefusal('invalid_target', `The resource ${quoted(resource)} is not in this sandbox.`);
  }
}

function challengeOf(parameters: URLSearchParams, issuer: Issuer): string {
  if (requiredParameter(parameters, 'response_type') !== 'code')
    throw new OAuthRefusal('unsupported_response_type', 'response_type must be code.');
  const challenge = requiredParameter(parameters, 'code_challenge');
  if (optionalParameter(parameters, 'code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(challenge))
    throw new OAuthRefusal('invalid_request', 'code_challenge must be made with the code_challenge_method S256.');
  checkResources(parameters, issuer);
  return challenge;
}

/** Throws when the client or its address is unknown, since then there is nowhere safe to send an error. */
export async function readAuthorizationRequest(
  core: Core,
  policy: FetchPolicy,
  issuer: Issuer,
  query: string,
): Promise<AuthorizationRequest> {
  const parameters = new URLSearchParams(query);
  const client = await findClient(core, policy, issuer.sandboxId, requiredParameter(parameters, 'client_id'));
  const [only, second] = client.redirect_uris;
  const redirectUri =
    optionalParameter(parameters, 'redirect_uri') ??
    (only !== undefined && second === undefined ? only : requiredParameter(parameters, 'redirect_uri'));
  if (!isRegistered(redirectUri, client.redirect_uris))
    throw new OAuthRefusal(
      'invalid_request',
      `redirect_uri ${quoted(redirectUri)} is not one that the client registered.`,
    );

  const state = optionalParameter(parameters, 'state');
  const answer = (added: Record<string, string>): string => {
    const url = new URL(redirectUri);
    for (const [name, value] of Object.entries({ ...added, ...(state && { state }), iss: issuer.links.base }))
      url.searchParams.set(name, value);
    return url.href;
  };
  try {
    return { client, redirectUri, answer, challenge: challengeOf(parameters, issuer) };
  } catch (problem) {
    if (problem instanceof OAuthRefusal) return { client, redirectUri, answer, problem };
    throw problem;
  }
}

export function viewAuthorization({ client, redirectUri, answer, problem }: AuthorizationRequest): AuthorizationView {
  return {
    client_name: client.client_name,
    publisher: client.publisher,
    destination: destinationOf(redirectUri),
    problem: problem ? { message: problem.message, redirect_to: answer(problem.wire) } : null,
  };
}

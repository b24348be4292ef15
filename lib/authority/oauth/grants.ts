import { createHash } from 'node:crypto';
import { z } from 'zod';
import { createMandate, type MandateTerms, mandateToken, withdrawMandate } from '@/lib/authority/mandates';
import { AGENT_SCOPE, PURCHASE_SCOPE } from '@/lib/authority/token-format';
import { addSeconds, SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { sameSecret } from '@/lib/crypto/hash';
import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { checkClientId, clientKey } from './clients';
import { OAuthRefusal, optionalParameter, requiredParameter } from './error';
import { type AuthorizationRequest, checkResources, type Issuer } from './requests';

export const SCOPES = [AGENT_SCOPE, PURCHASE_SCOPE];

/** Codes and refresh tokens are sealed, not stored. The mandate counts its exchanges, so each works once. */
const ticket = z.object({ mandate: z.string(), exchanges: z.int() });
const codeTicket = ticket.extend({
  kind: z.literal('code'),
  redirectUri: z.string(),
  challenge: z.string(),
  until: z.number(),
});
const refreshTicket = ticket.extend({ kind: z.literal('refresh_token') });

type Ticket = z.output<typeof codeTicket | typeof refreshTicket>;

export interface TokenAnswer {
  access_token: string;
  token_type: 'Bearer';
  expires_in: number;
  refresh_token: string;
  scope: string;
}

const badGrant = (message: string): OAuthRefusal => new OAuthRefusal('invalid_grant', message);
const seal = ({ vault }: Core, content: Ticket): string => vault.seal(JSON.stringify(content));

function unseal<Content>({ vault }: Core, form: URLSearchParams, name: string, schema: z.ZodType<Content>): Content {
  const sealed = requiredParameter(form, name);
  try {
    return schema.parse(JSON.parse(vault.unseal(sealed)));
  } catch {
    throw badGrant(`This ${name} was not issued here.`);
  }
}

/** The id of the first mandate that a request is granted, which is how a request is known to have been answered. */
export function firstGrantId({ vault }: Core, sandboxId: string, request: AuthorizationRequest): string | undefined {
  if (request.problem) return undefined;
  const identity = JSON.stringify([sandboxId, request.client.key, request.challenge, request.answer({})]);
  return `mdt_${vault.keyedHash('oauth-request', identity).slice(0, 26)}`;
}

/**
 * The person's yes. It issues the mandate, and returns where to send them with its code.
 * With `once`, it refuses a request that has been granted before.
 */
export async function approveRequest(
  core: Core,
  sandboxId: string,
  request: AuthorizationRequest,
  terms: Pick<MandateTerms, 'cap_minor' | 'currency' | 'expires_in' | 'max_uses'>,
  { once }: { once: boolean },
): Promise<{ redirect_to: string; mandate_id: string }> {
  if (request.problem) throw request.problem;
  const { client, redirectUri, challenge } = request;
  const { id } = await commitRecorded(core, sandboxId, async (unit) => {
    const first = firstGrantId(core, sandboxId, request);
    const isFirst = first !== undefined && (await unit.db.mandate.count({ where: { id: first } })) === 0;
    if (once && !isFirst) {
      throw new Refusal('state_conflict', `This request was already approved, with mandate ${first}.`, {
        hint: 'Ask the app to connect again.',
      });
    }
    const grant = { ...terms, subject: client.client_name, oauthClient: client.key };
    return createMandate(unit, isFirst ? first : core.newId('mdt'), grant);
  });
  const until = core.clock().getTime() + LIMITS.oauthCodeSeconds * SECOND_MS;
  const code = seal(core, { kind: 'code', mandate: id, exchanges: 0, redirectUri, challenge, until });
  return { redirect_to: request.answer({ code }), mandate_id: id };
}

function readCode(core: Core, form: URLSearchParams): Ticket {
  const code = unseal(core, form, 'code', codeTicket);
  const verifier = requiredParameter(form, 'code_verifier');
  const challenge = createHash('sha256').update(verifier).digest('base64url');
  if (!/^[\w.~-]{43,128}$/.test(verifier) || !sameSecret(challenge, code.challenge))
    throw badGrant('code_verifier does not match the code_challenge.');
  if ((optionalParameter(form, 'redirect_uri') ?? code.redirectUri) !== code.redirectUri)
    throw badGrant('redirect_uri is not the one that the code was sent to.');
  if (core.clock().getTime() > code.until)
    throw badGrant(`A code lasts ${LIMITS.oauthCodeSeconds} s, and this one has expired.`);
  return code;
}

function readTicket(core: Core, form: URLSearchParams): Ticket {
  const grantType = requiredParameter(form, 'grant_type');
  if (grantType === 'authorization_code') return readCode(core, form);
  if (grantType === 'refresh_token') return unseal(core, form, 'refresh_token', refreshTicket);
  const message = `grant_type is ${quoted(grantType)}, but it must be authorization_code or refresh_token.`;
  throw new OAuthRefusal('unsupported_grant_type', message);
}

/** Every access token of a grant is the same mandate, so a refresh renews neither its budget nor its deadline. */
export async function exchangeForToken(core: Core, issuer: Issuer, form: URLSearchParams): Promise<TokenAnswer> {
  const { sandboxId } = issuer;
  const { kind, mandate: id, exchanges } = readTicket(core, form);
  const clientId = requiredParameter(form, 'client_id');
  checkClientId(core, sandboxId, clientId);
  checkResources(form, issuer);
  const mandate = await core.store.read.mandate.findUnique({ where: { id, sandboxId } });
  if (mandate?.oauthClient !== clientKey(clientId))
    throw badGrant(`This ${kind} was issued to another client, or in another sandbox.`);

  const exchange = async (unit: UnitOfWork): Promise<{ secondsLeft: number } | { refusal: string }> => {
    const secondsLeft = Math.floor((mandate.expiresAt.getTime() - unit.now.getTime()) / SECOND_MS);
    if (secondsLeft <= 0) return { refusal: 'The mandate has passed its deadline. Ask your person again.' };
    const [live, realNow] = [{ id, revokedAt: null }, core.clock()];
    const { count } = await unit.db.mandate.updateMany({
      where: { ...live, oauthExchanges: exchanges },
      data: { oauthExchanges: exchanges + 1, oauthExchangedAt: realNow },
    });
    if (count === 1) return { secondsLeft };
    // A host that lost the answer to its refresh asks again at once.
    const justNow = { gte: addSeconds(realNow, -LIMITS.oauthRetrySeconds) };
    const where = { ...live, oauthExchanges: exchanges + 1, oauthExchangedAt: justNow };
    if (kind === 'refresh_token' && (await unit.db.mandate.count({ where })) === 1) return { secondsLeft };
    // Any other second use means that two parties hold it, and nothing tells which is the thief.
    await withdrawMandate(unit, id);
    return { refusal: `The mandate is revoked: by its owner, or because this ${kind} was used twice.` };
  };
  const result = await commitRecorded(core, sandboxId, exchange, mandate.correlationId);
  if ('refusal' in result) throw badGrant(result.refusal);
  return {
    access_token: (await mandateToken(core.keys, mandate)).token,
    token_type: 'Bearer',
    expires_in: result.secondsLeft,
    refresh_token: seal(core, { kind: 'refresh_token', mandate: id, exchanges: exchanges + 1 }),
    scope: SCOPES.join(' '),
  };
}

import { LRUCache } from 'lru-cache';
import { sandboxTime } from '@/lib/base/clock';
import { Refusal } from '@/lib/base/refusal';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import type { SandboxRow, TokenRow } from '@/lib/db/client';
import type { Caller } from '@/lib/kernel/call';
import type { Identify } from '@/lib/kernel/invocation';
import type { Core } from '@/lib/ledger/append';
import type { AgentKeys } from './agent-keys';
import { openEnvelope } from './envelope';
import { findMandate } from './mandates';
import { readCredential, verifyToken } from './token-format';
import { type Visitor, visitorIn } from './visitors';

const TOKENS_REMEMBERED = 1000;

/** An OAuth client chooses its own name, so that name must not make it the same agent as anyone else. */
export function holderOf(
  row: Pick<TokenRow, 'subject'> & { oauthClient?: string | null },
): Pick<Caller, 'kind' | 'name' | 'actor' | 'oauthClient'> {
  const { subject: name, oauthClient } = row;
  return oauthClient
    ? { kind: 'oauth', name, actor: `oauth:${oauthClient}`, oauthClient }
    : { kind: 'token', name, actor: `token:${name}` };
}

export function bearerOf(authorization: string): string | undefined {
  return /^Bearer\s+(\S+)\s*$/i.exec(authorization)?.[1];
}

function lapseOf(row: Pick<TokenRow, 'revokedAt' | 'expiresAt'>, now: Date): Refusal | undefined {
  if (row.revokedAt)
    return new Refusal('identity_revoked', `The owner revoked this token at ${row.revokedAt.toISOString()}.`);
  if (now < row.expiresAt) return undefined;
  return new Refusal(
    'authorization_invalid',
    `The token expired at ${row.expiresAt.toISOString()}. It is now ${now.toISOString()} in this sandbox.`,
  );
}

const misplacedMandate = (): Refusal =>
  new Refusal('header_forbidden', 'The bearer is a mandate for one quote, which does not say who is calling.', {
    hint: 'Keep your own token as the bearer, and pass this mandate in the input as mandate_jws (mandateJws at a hotel).',
  });

/** The owner vouches for a visitor by the card that they hold, or that they once ordered with. */
async function callerOf(
  { store, clock }: Core,
  sandbox: SandboxRow,
  { name, actor, mandateId }: Visitor,
): Promise<Caller> {
  const mandate = mandateId === undefined ? undefined : await findMandate(store.read, sandbox.id, mandateId);
  const isKnown =
    mandate ?? sandbox.run ?? (await store.read.order.findFirst({ where: { sandboxId: sandbox.id, actor } }));
  return {
    kind: 'token',
    name,
    actor,
    authorizationId: mandateId ?? actor,
    vouched: isKnown !== null,
    mandateId,
    lapse: mandate && lapseOf(mandate, sandboxTime(sandbox, clock())),
  };
}

export function createIdentify(core: Core, agentKeys: AgentKeys): Identify {
  // A signature that held once always will. Expiry and revocation are on the token's row, which is read every time.
  const verified = new LRUCache<string, Awaited<ReturnType<typeof verifyToken>>>({ max: TOKENS_REMEMBERED });
  return async (requester, signedFor): Promise<Caller | undefined> => {
    const { authorization, sandbox } = requester;
    if (!authorization) return undefined;
    const bearer = bearerOf(authorization);
    if (!bearer)
      throw new Refusal('authorization_invalid', 'The Authorization header must be "Bearer", a space and the token.');

    const visitor = visitorIn(core.vault, sandbox.id, bearer);
    if (visitor) return callerOf(core, sandbox, visitor);

    const key = `${sandbox.id} ${bearer}`;
    let genuine = verified.get(key);
    if (!genuine) {
      const { typ } = readCredential(bearer).header;
      if (typ === JWS_TYPE.envelope) return openEnvelope(core, agentKeys, requester, bearer, signedFor);
      if (typ === JWS_TYPE.mandate) throw misplacedMandate();
      genuine = await verifyToken(core.keys, sandbox.id, bearer);
      verified.set(key, genuine);
    }
    const { id, maySpend } = genuine;
    const where = { id, sandboxId: sandbox.id };
    const { read } = core.store;
    const row = await (maySpend ? read.mandate.findUnique({ where }) : read.token.findUnique({ where }));
    if (!row) throw new Refusal('authorization_invalid', 'This sandbox has no record of issuing the token.');

    return {
      authorizationId: id,
      vouched: true,
      mandateId: maySpend ? id : undefined,
      lapse: lapseOf(row, sandboxTime(sandbox, core.clock())),
      ...holderOf(row),
    };
  };
}

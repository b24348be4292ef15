import { epochSeconds, SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { hashJson } from '@/lib/crypto/hash';
import { thumbprint } from '@/lib/crypto/signing-key';
import { pruning } from '@/lib/db/prune';
import type { Caller } from '@/lib/kernel/call';
import type { Identify, Requester } from '@/lib/kernel/invocation';
import type { Core } from '@/lib/ledger/append';
import { type AgentKeys, unknownSigner } from './agent-keys';
import { findIssuer } from './issuers';
import { keyNamed } from './outside-keys';
import { checkHeader, isPlainName, OUTSIDE_ALGORITHMS, readCredential, signatureHolds } from './token-format';

/** How far the agent's clock may run ahead of ours. */
const SKEW_SECONDS = 30;

type SignedFor = Parameters<Identify>[1];

const invalid = (message: string): Refusal => new Refusal('envelope_invalid', message);

/** By real time, whatever the sandbox's clock says. Returns when it expires. */
function checkFresh({ iat, exp, nbf = iat }: Record<string, unknown>, realNow: Date): Date {
  const now = epochSeconds(realNow);
  if (typeof iat !== 'number' || typeof exp !== 'number') throw invalid('The envelope needs iat and exp, in seconds.');
  if (!(exp > iat && exp - iat <= LIMITS.envelopeSeconds))
    throw invalid(`The envelope lasts ${exp - iat} s, but it may last at most ${LIMITS.envelopeSeconds}.`);
  if (exp <= now) throw invalid(`The envelope expired at ${exp}. The real time is ${now}.`);
  if (iat > now + SKEW_SECONDS) throw invalid(`The envelope's iat, ${iat}, is in the future. The real time is ${now}.`);
  if (typeof nbf !== 'number' || nbf > now + SKEW_SECONDS)
    throw invalid(`The envelope's nbf, ${quoted(nbf)}, is not a time that has come. The real time is ${now}.`);
  return new Date(exp * SECOND_MS);
}

function checkSignedFor(claims: Record<string, unknown>, { action, input }: NonNullable<SignedFor>): void {
  if (claims.action !== action)
    throw invalid(`The envelope's action is ${quoted(claims.action)}, but this call is ${action}.`);
  const hash = hashJson(input ?? {});
  if (claims.input_hash !== hash)
    throw invalid(
      `The envelope's input_hash is ${quoted(claims.input_hash)}, but the input as sent hashes to ${hash}.`,
    );
}

/**
 * Steps 2 to 5 for a call that an agent signed with its own key.
 * With no `signedFor` it only says whose the envelope is, which is enough to open a task by its id, and uses nothing up.
 */
export async function openEnvelope(
  core: Core,
  agentKeys: AgentKeys,
  { sandbox, links }: Requester,
  jws: string,
  signedFor: SignedFor,
): Promise<Caller> {
  const parts = readCredential(jws);
  checkHeader(parts, JWS_TYPE.envelope, OUTSIDE_ALGORITHMS);
  const { kid } = parts.header;
  if (typeof kid !== 'string')
    throw new Refusal('header_forbidden', "The envelope's header has no kid.", { hint: 'Name your key in kid.' });

  const { iss, aud, jti } = parts.claims;
  if (!isPlainName(iss))
    throw unknownSigner(`The envelope's iss must be your origin, of at most ${LIMITS.idLength} characters.`);
  const pinned = await findIssuer(core.store.read, sandbox.id, 'signer', iss);
  if (pinned?.revoked) throw new Refusal('identity_revoked', `The owner has revoked the signer ${quoted(iss)}.`);
  const key = pinned ? keyNamed(pinned.keys, kid) : await agentKeys(iss, kid);
  if (!key) throw unknownSigner(`None of the keys pinned for ${quoted(iss)} has the kid ${quoted(kid)}.`);

  const hint = `Sign with the key that kid names, and set aud to ${links.base}`;
  if (!(await signatureHolds(jws, parts, key)))
    throw new Refusal('authorization_invalid', "The envelope's signature does not verify.", { hint });
  const audiences = [aud].flat();
  if (audiences.length !== 1 || (audiences[0] !== links.base && audiences[0] !== `${links.base}/`)) {
    throw new Refusal(
      'authorization_invalid',
      `The envelope's aud is ${quoted(aud)}, which is not this sandbox's base URL.`,
      { hint },
    );
  }

  const expiresAt = checkFresh(parts.claims, core.clock());
  if (!isPlainName(jti))
    throw invalid(`The envelope needs a jti: a new string of at most ${LIMITS.idLength} characters.`);
  const id = hashJson([sandbox.id, iss, jti]);
  if (signedFor) {
    checkSignedFor(parts.claims, signedFor);
    await core.store.commit(sandbox.id, async ({ db }) => {
      if (await db.envelopeUse.findUnique({ where: { id } }))
        throw new Refusal('envelope_replayed', `The jti ${quoted(jti)} has been used before.`);
      await db.envelopeUse.createMany({ data: { id, sandboxId: sandbox.id, expiresAt } });
    });
  }

  return {
    kind: 'signer',
    name: iss,
    actor: `signer:${iss}`,
    authorizationId: `env_${id.slice(0, 26)}`,
    vouched: pinned !== undefined,
    keyThumbprint: thumbprint(key),
  };
}

export const pruneEnvelopes = pruning('envelopeUse', (now) => ({
  // Kept a while longer, for an instance whose clock is behind.
  expiresAt: { lt: new Date(now.getTime() - LIMITS.envelopeSeconds * SECOND_MS) },
}));

import { bearerOf } from '@/lib/authority/identify';
import { Refusal } from '@/lib/base/refusal';
import { splitJws } from '@/lib/crypto/compact-jws';
import { sameSecret, sha256Hex } from '@/lib/crypto/hash';
import type { Reader } from '@/lib/db/client';
import type { ApiRequest, HeaderSource, RouteContext } from '@/lib/protocols/http/route';
import { isWithin, owns, type PersonId } from '@/lib/sandbox/people';
import { OPERATOR } from '@/lib/sandbox/sandboxes';
import type { Principal } from './action';

export interface OwnerSignIn {
  operatorKey: string;
  /** Who the session cookie says is there. */
  personOf(headers: HeaderSource): Promise<PersonId | undefined>;
  isOwnOrigin(origin: string, headers: HeaderSource): boolean;
}

async function keyHolder(read: Reader, signIn: OwnerSignIn, authorization: string): Promise<Principal> {
  const key = bearerOf(authorization) ?? '';
  if (sameSecret(key, signIn.operatorKey)) return { via: 'api', isOperator: true, owns: () => true };
  if (splitJws(key))
    throw new Refusal('owner_required', 'The bearer is an agent credential, and the control API is for people only.');
  const owned = await read.sandbox.findUnique({ where: { ownerKeyHash: sha256Hex(key) } });
  if (!owned)
    throw new Refusal('sign_in_required', 'The bearer is neither the operator key nor the owner_key of a sandbox.');
  return { via: 'api', isOperator: false, owns: (sandbox) => isWithin(sandbox, owned.id) };
}

/** Other ports of this host are the same site, so SameSite cookies alone would let their pages in. */
function isFromOwnPage({ headers, method }: ApiRequest, signIn: OwnerSignIn): boolean {
  const site = headers.get('sec-fetch-site');
  const origin = headers.get('origin');
  if (site !== null && site !== 'same-origin' && site !== 'none') return false;
  if (origin !== null) return signIn.isOwnOrigin(origin, headers);
  return method === 'GET' || site === 'same-origin';
}

/** A request with a bearer is judged by it alone, so an agent's token never borrows a cookie's authority. */
export async function principalOf(
  read: Reader,
  signIn: OwnerSignIn,
  { request, requester }: RouteContext,
): Promise<Principal> {
  if (requester.authorization) return keyHolder(read, signIn, requester.authorization);

  const person = await signIn.personOf(request.headers);
  if (person === undefined) throw new Refusal('sign_in_required', 'The request has no session and no key.');
  if (!isFromOwnPage(request, signIn)) {
    throw new Refusal('origin_not_allowed', "A session counts only in requests from this server's own pages.", {
      hint: "From anywhere else, send the operator key or this sandbox's owner_key as the bearer.",
    });
  }
  return { via: 'browser', isOperator: person === OPERATOR, owns: (sandbox) => owns(person, sandbox) };
}

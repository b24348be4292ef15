import type { IncomingHttpHeaders } from 'node:http';
import { bearerOf } from '@/lib/authority/identify';
import { sameSecret, sha256Hex } from '@/lib/crypto/hash';
import type { Reader } from '@/lib/db/client';
import type { Sessions } from '@/lib/runtime/sessions';
import type { PersonId } from '@/lib/sandbox/people';
import { OPERATOR } from '@/lib/sandbox/sandboxes';

/** The person whose key or session a request carries. Nothing that an agent holds gives one. It never throws. */
export type OwnerOf = (headers: IncomingHttpHeaders) => Promise<PersonId | undefined>;

/** Only for telling owners from agents in the rate limit. What an owner may do is the control API's to decide. */
export function createOwnerOf(read: Reader, sessions: Sessions, operatorKey: string): OwnerOf {
  return async ({ authorization, cookie }) => {
    if (!authorization) return cookie ? sessions.personOf(new Headers({ cookie })).catch(() => undefined) : undefined;
    const key = bearerOf(authorization) ?? '';
    if (sameSecret(key, operatorKey)) return OPERATOR;
    if (!key.startsWith('owner_')) return undefined;
    return (await read.sandbox.findUnique({ where: { ownerKeyHash: sha256Hex(key) } }).catch(() => null))?.id;
  };
}

import { addSeconds, epochSeconds } from '@/lib/base/clock';
import { JWS_TYPE } from './compact-jws';
import { type SigningKey, signJws } from './signing-key';
import type { PublicJwk } from './suite';

export const BADGE_SECONDS = 30 * 86_400;

export interface Badge {
  spiffe_id: string;
  instance_id: string;
  public_jwk: PublicJwk;
  svid: string;
}

/** A JWT-SVID in which the domain key vouches for one instance's key. */
export function issueBadge(
  domainKey: SigningKey,
  instance: { id: string; publicJwk: PublicJwk; trustDomain: string },
  now: Date,
): Badge {
  const spiffeId = `spiffe://${instance.trustDomain}/instance/${instance.id}`;
  const svid = signJws(domainKey, JWS_TYPE.plain, {
    sub: spiffeId,
    aud: ['fareground-ledger'],
    iat: epochSeconds(now),
    exp: epochSeconds(addSeconds(now, BADGE_SECONDS)),
    instance_id: instance.id,
    cnf: { jwk: instance.publicJwk },
  });
  return { spiffe_id: spiffeId, instance_id: instance.id, public_jwk: instance.publicJwk, svid };
}

/** One key vouches for another: the domain key for a signing key, or a retiring key for its successor. */
export function vouchForKey(
  voucher: SigningKey,
  as: 'endorsement' | 'succession',
  publicJwk: PublicJwk,
  now: Date,
): string {
  return signJws(voucher, JWS_TYPE[as], { iat: epochSeconds(now), cnf: { jwk: publicJwk } });
}

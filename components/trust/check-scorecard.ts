import { isRecord } from '@/lib/base/json';
import { browserSuite } from '@/lib/crypto/browser-suite';
import { canonicalJson } from '@/lib/crypto/canonical';
import { splitJws } from '@/lib/crypto/compact-jws';
import type { Scorecard } from '@/lib/runtime/page-types';

/** Gives the id of the key that signed exactly this scorecard. Throws, saying why, when none did. */
export async function signerOf({ jws, ...shown }: Scorecard): Promise<string> {
  const parts = splitJws(jws);
  const { x, y, kid } = isRecord(parts?.header.jwk) ? parts.header.jwk : ({} as Record<string, unknown>);
  if (!parts?.signature || parts.header.alg !== 'ES256' || typeof x !== 'string' || typeof y !== 'string')
    throw new Error('It carries no ES256 signature and key.');
  const check = await browserSuite().es256({ kty: 'EC', crv: 'P-256', x, y, kid: String(kid) });
  if (!(await check(parts.signedText, parts.signature))) throw new Error('Its signature does not verify.');
  if (canonicalJson(parts.claims) !== canonicalJson(shown)) throw new Error('It differs from what the auditor signed.');
  return String(kid);
}

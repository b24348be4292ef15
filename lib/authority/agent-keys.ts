import { LRUCache } from 'lru-cache';
import type { Clock } from '@/lib/base/clock';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { PublicJwk } from '@/lib/crypto/suite';
import { type FetchPolicy, FetchRefused, guardedFetch } from './guarded-fetch';
import { keyNamed, readPublicJwk } from './outside-keys';

const KEPT_MS = 60_000;
/** A key that isn't there may just have been added, so a miss is remembered only long enough to stop a flood. */
const MISS_KEPT_MS = 1000;
const ISSUERS_KEPT = 1000;

/** The key that an agent publishes at its own origin. Throws `signer_unknown`. */
export type AgentKeys = (issuer: string, kid: string) => Promise<PublicJwk>;

export function unknownSigner(message: string): Refusal {
  return new Refusal('signer_unknown', message, {
    hint: 'Serve your JWKS over HTTPS at {iss}/.well-known/agent-keys.json, or have the owner pin it with POST /api/control/signers.',
  });
}

async function fetchKeys(url: URL, policy: FetchPolicy): Promise<PublicJwk[] | string> {
  try {
    const document = tryParseJson(await guardedFetch(url, policy));
    if (!isRecord(document) || !Array.isArray(document.keys)) return 'it is not a JWKS';
    return document.keys.slice(0, LIMITS.issuerKeys).flatMap((key) => readPublicJwk(key) ?? []);
  } catch (error) {
    if (error instanceof FetchRefused) return error.message;
    throw error;
  }
}

export function createAgentKeys(policy: FetchPolicy, clock: Clock): AgentKeys {
  const cache = new LRUCache<string, { at: number; keys: Promise<PublicJwk[] | string> }>({ max: ISSUERS_KEPT });

  const keysAt = (url: URL, now: number, maxAgeMs: number): Promise<PublicJwk[] | string> => {
    const kept = cache.get(url.href);
    if (kept && now - kept.at < maxAgeMs) return kept.keys;
    const keys = fetchKeys(url, policy);
    cache.set(url.href, { at: now, keys });
    return keys;
  };

  return async (issuer, kid) => {
    if (URL.parse(issuer)?.origin !== issuer)
      throw unknownSigner(
        `iss ${quoted(issuer)} is not pinned, and is not an origin such as https://agent.example.com.`,
      );
    const url = new URL('/.well-known/agent-keys.json', issuer);
    // Read once, or a slow fetch would look stale to the very call that made it.
    const now = clock().getTime();
    let problem = '';
    for (const maxAgeMs of [KEPT_MS, MISS_KEPT_MS]) {
      const keys = await keysAt(url, now, maxAgeMs);
      const key = typeof keys === 'string' ? undefined : keyNamed(keys, kid);
      if (key) return key;
      problem = typeof keys === 'string' ? keys : `it has no P-256 or Ed25519 key with the kid ${quoted(kid)}`;
    }
    throw unknownSigner(`The key could not be had from ${url.href}: ${problem}.`);
  };
}

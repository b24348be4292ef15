import { AgentCard, canonicalizeAgentCard } from '@a2a-js/sdk';
import { p256 } from '@noble/curves/nist.js';
import { LRUCache } from 'lru-cache';
import type { JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import type { SigningKey } from '@/lib/crypto/signing-key';
import type { Service } from '@/lib/kernel/operation';
import type { Keyring } from '@/lib/ledger/keyring';
import { agentCard, type CardPlace } from './agent-card';

const CARDS_KEPT = 200;

const cache = new LRUCache<string, JsonObject>({ max: CARDS_KEPT });
const encode = (bytes: string | Uint8Array): string => Buffer.from(bytes).toString('base64url');

/** RFC 6979, so that the same card and key give the same bytes after a restart and on every instance. DNS pins those bytes. */
function signDeterministically(key: SigningKey, message: string): string {
  const secret = Buffer.from(key.privateKey.export({ format: 'jwk' }).d ?? '', 'base64url');
  return encode(p256.sign(Buffer.from(message), secret, { extraEntropy: false }));
}

/**
 * The card as served, then as the JavaScript SDK's client holds it. That SDK drops `securitySchemes` from the canonical form
 * of a card that it has already parsed, so its users need a signature of their own.
 */
function signedForms(card: JsonObject): string[] {
  // The canonical form reads wire JSON, whatever its type says.
  return [...new Set([card as unknown as AgentCard, AgentCard.fromJSON(card)].map(canonicalizeAgentCard))];
}

export function signedCard({ signing }: Keyring, service: Service, place: CardPlace, legacy: boolean): JsonObject {
  const { kid } = signing.publicJwk;
  const cacheKey = [kid, service.id, place.endpoint, legacy].join(' ');
  let signed = cache.get(cacheKey);
  if (!signed) {
    const card = agentCard(service, place, legacy);
    const header = encode(
      JSON.stringify({ alg: 'ES256', typ: JWS_TYPE.card, kid, jku: place.links.to('/.well-known/jwks.json') }),
    );
    const signatures = signedForms(card).map((form) => ({
      protected: header,
      signature: signDeterministically(signing, `${header}.${encode(form)}`),
    }));
    signed = { ...card, signatures };
    cache.set(cacheKey, signed);
  }
  return signed;
}

/** The card that DNS and the catalog pin: the exact text served to a client that names no A2A version. */
export function pinnedCard(keys: Keyring, service: Service, links: Links): { url: string; text: string } {
  const endpoint = links.agent(service.id);
  return {
    url: `${endpoint}/.well-known/agent-card.json`,
    text: JSON.stringify(signedCard(keys, service, { links, endpoint }, true)),
  };
}

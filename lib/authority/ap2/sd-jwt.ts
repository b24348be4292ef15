import { createHash, randomBytes } from 'node:crypto';
import { type Disclosure, type DisclosureFrame, decodeSdJwtSync, getClaimsSync, pack } from '@sd-jwt/core';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord } from '@/lib/base/json';
import { Refusal } from '@/lib/base/refusal';
import { type CompactJws, JWS_TYPE, splitJws } from '@/lib/crypto/compact-jws';
import { type SigningKey, signJws } from '@/lib/crypto/signing-key';

const SHA_256 = 'sha-256';
const HASHES = [SHA_256, 'sha-384', 'sha-512'];

const hasher = (data: string | ArrayBuffer, algorithm: string): Buffer =>
  createHash(algorithm.replace('-', ''))
    .update(typeof data === 'string' ? data : Buffer.from(data))
    .digest();

/** How AP2 names a token: `sd_hash`, `checkout_hash`, `transaction_id` and a receipt's `reference`. */
export const digestOf = (text: string, algorithm = SHA_256): string => hasher(text, algorithm).toString('base64url');

/** One SD-JWT of a chain, taken apart but not yet believed. */
export interface Hop {
  /** With its disclosures and the closing `~`. */
  text: string;
  jwt: string;
  parts: CompactJws;
  hashAlgorithm: string;
  /** With each disclosure in its place. */
  claims: Record<string, unknown>;
  /** The members under which something was signed but is not shown. */
  withheld: Set<string>;
}

/** The library drops an undisclosed digest without a word, which for a constraint would lift it. */
function* withheldUnder(value: unknown, member: string, shown: Map<string, Disclosure>): Generator<string> {
  if (Array.isArray(value)) for (const item of value) yield* withheldUnder(item, member, shown);
  if (!isRecord(value)) return;
  const { _sd: hiddenMembers, '...': hiddenItem, ...plain } = value;
  for (const digest of [hiddenMembers ?? [], hiddenItem ?? []].flat()) {
    const disclosure = shown.get(String(digest));
    if (disclosure) yield* withheldUnder(disclosure.value, disclosure.key ?? member, shown);
    else yield digest === hiddenItem ? member : '_sd';
  }
  for (const [name, child] of Object.entries(plain)) yield* withheldUnder(child, name, shown);
}

function decodeHop(text: string): Hop {
  const jwt = text.slice(0, text.indexOf('~'));
  const parts = splitJws(jwt);
  if (!parts) throw new Error('Each hop is a JWT, then its disclosures, each followed by ~');
  const hashAlgorithm = String(parts.claims._sd_alg ?? SHA_256);
  if (!HASHES.includes(hashAlgorithm)) throw new Error(`_sd_alg must be one of ${HASHES.join(', ')}`);

  const { disclosures } = decodeSdJwtSync(text, hasher);
  const claims = getClaimsSync(parts.claims, disclosures, hasher);
  parseCallerJson(JSON.stringify([parts.header, claims]), 'It');
  const shown = new Map(disclosures.map((one) => [one.digestSync({ hasher, alg: hashAlgorithm }), one]));
  return { text, jwt, parts, hashAlgorithm, claims, withheld: new Set(withheldUnder(parts.claims, '', shown)) };
}

/** Hops are joined by `~~`, of which the first `~` closes the hop before. */
const splitChain = (chain: string): string[] => chain.split(/(?<=~)~/);

/** `what` is the mandate's name in a message. */
export function parseChain(chain: string, what: string): Hop[] {
  try {
    // SD-JWT ends in a ~, but the pattern in UCP's schema allows none there.
    return splitChain(chain.endsWith('~') ? chain : `${chain}~`).map(decodeHop);
  } catch (error) {
    const isOursOrTheLibrarys = error instanceof Error && !/^(Type|Range|Syntax)Error$/.test(error.name);
    const cause = isOursOrTheLibrarys ? error.message.slice(0, 200).toWellFormed() : 'A part of it cannot be decoded';
    throw new Refusal('mandate_invalid', `The ${what} is not an SD-JWT chain. ${cause.replace(/\.$/, '')}.`);
  }
}

/** The hash of the last hop. Even what does not parse has one, because a refusal gets a receipt too. */
export function referenceOf(chain: string): string {
  const last = splitChain(chain).at(-1) ?? '';
  const named = splitJws(last.split('~', 1)[0] ?? '')?.claims._sd_alg;
  return digestOf(last, HASHES.find((algorithm) => algorithm === named) ?? SHA_256);
}

/** Signs one mandate. `frame` says which parts of its content can be withheld. */
export async function signMandate(key: SigningKey, claims: object, content: object, frame: object): Promise<string> {
  const { packedClaims, disclosures } = await pack(
    { ...claims, delegate_payload: [content] },
    { delegate_payload: { _sd: [0], 0: frame } } as DisclosureFrame<{ delegate_payload: object[] }>,
    { hasher, alg: SHA_256 },
    (bytes) => randomBytes(bytes).toString('base64url'),
  );
  const jwt = signJws(key, JWS_TYPE.ap2Mandate, { ...packedClaims, _sd_alg: SHA_256 });
  return [jwt, ...disclosures.map((disclosure) => disclosure.encode()), ''].join('~');
}

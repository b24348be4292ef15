import { z } from 'zod';
import { listIssuers } from '@/lib/authority/issuers';
import { keyOfAuthority, readPublicJwk } from '@/lib/authority/outside-keys';
import { checkHeader, OUTSIDE_ALGORITHMS, ourKey, signatureHolds, WALLET_ISSUER } from '@/lib/authority/token-format';
import { isRecord } from '@/lib/base/json';
import { quoted, Refusal } from '@/lib/base/refusal';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { Call } from '@/lib/kernel/call';
import { lifetime, type MandateKind, openContent, VCT } from './content';
import { digestOf, type Hop, parseChain } from './sd-jwt';

/** Lists of alternatives, which grow only stricter when an item is held back. */
const MAY_BE_WITHHELD = ['allowed', 'acceptable_items', 'delegate_payload'];
const LAST_HOP_TYPES = ['kb+sd-jwt', 'kb-sd-jwt'];

const bindingClaims = z.object({ iat: z.number(), aud: z.string(), nonce: z.string().min(1) });

export interface Stated {
  hop: Hop;
  content: Record<string, unknown>;
  /** The tightest of the hop's and its content's, in seconds. */
  nbf: number;
  exp: number;
}

export interface Chain {
  /** What the authority signed: the open mandate, or with the person present the closed one. */
  root: Stated;
  closed: Stated;
  /** When the root is open. `key` is the agent's, which signed the closed mandate. */
  open?: z.output<typeof openContent> & { key: PublicJwk; audience: string };
}

export const invalid = (message: string): Refusal =>
  new Refusal('mandate_invalid', message, {
    hint: 'Present mandates from the wallet or a trusted authority, unchanged.',
  });

export function read<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw invalid(`In the ${what}, ${parsed.error.issues[0]?.path.join('.')} is missing, malformed or over its limit.`);
}

function stated(hop: Hop, vct: string, what: string): Stated {
  const hidden = [...hop.withheld].find((member) => !MAY_BE_WITHHELD.includes(member));
  if (hidden !== undefined) {
    throw new Refusal(
      'unresolved_constraint',
      `The ${what} withholds something under ${quoted(hidden)}, so what it allows cannot be known.`,
    );
  }
  const contents = [hop.claims.delegate_payload].flat().filter((item) => isRecord(item) && item.vct === vct);
  const [content] = contents;
  if (!isRecord(content) || contents.length > 1)
    throw invalid(`The ${what} must disclose exactly one item of delegate_payload whose vct is ${vct}.`);
  const times = [hop.claims, content].map((claims) => read(lifetime, claims, what));
  return {
    hop,
    content,
    nbf: Math.max(...times.map(({ nbf = 0 }) => nbf)),
    exp: Math.min(...times.map(({ exp = Infinity }) => exp)),
  };
}

function checkHopHeader({ parts }: Hop, isRightType: (typ: string) => boolean, usual: string, what: string): void {
  const { typ } = parts.header;
  try {
    const header = { ...parts.header, typ: typ ?? '' };
    const accepted = typeof header.typ === 'string' && isRightType(header.typ) ? header.typ : usual;
    checkHeader({ ...parts, header }, accepted, OUTSIDE_ALGORITHMS);
  } catch (error) {
    throw error instanceof Refusal ? invalid(`The ${what} is not genuine. ${error.message}`) : error;
  }
}

/** Checks all that a chain can show by itself: its shape, and that the key it names closed it. Not who began it. */
export async function readChain(hops: Hop[], kind: MandateKind): Promise<Chain> {
  const what = `${kind} mandate`;
  const [first, last, ...further] = hops;
  if (!first || further.length > 0)
    throw invalid(`The ${what} has ${hops.length} hops. It may be closed, or open and then closed.`);
  if (!last) {
    const closed = stated(first, VCT[kind].closed, what);
    return { root: closed, closed };
  }

  const root = stated(first, VCT[kind].open, `open ${what}`);
  const open = read(openContent, root.content, `open ${what}`);
  const key = readPublicJwk(open.cnf.jwk);
  checkHopHeader(last, (typ) => LAST_HOP_TYPES.includes(typ), 'kb+sd-jwt', `closed ${what}`);
  if (!key || !(await signatureHolds(last.jwt, last.parts, key)))
    throw invalid(`The closed ${what} is not signed by the key that the open one names in cnf.`);

  const { sd_hash: whole, issuer_jwt_hash: bare } = last.claims;
  const [given, bound] = whole === undefined ? [bare, first.jwt] : [whole, first.text];
  if ((whole !== undefined && bare !== undefined) || given !== digestOf(bound, first.hashAlgorithm))
    throw invalid(`The closed ${what} needs one sd_hash or issuer_jwt_hash, of the open one as it is presented.`);
  const { aud } = read(bindingClaims, last.claims, `closed ${what}`);
  const closed = stated(last, VCT[kind].closed, `closed ${what}`);
  if ('cnf' in closed.content) throw invalid(`The closed ${what} has a cnf, so it is not the end of its chain.`);
  return { root, closed, open: { ...open, key, audience: aud } };
}

/** AP2's own examples have no `iss`, and its SDK sets a `kid` only if the key has one. */
async function issuerOf(call: Call, hop: Hop, what: string): Promise<string> {
  const { header, claims } = hop.parts;
  // The reference SDK sets no typ here.
  checkHopHeader(hop, (typ) => /^$|^(?!kb).*sd-jwt$/.test(typ), JWS_TYPE.ap2Mandate, what);
  const candidates =
    claims.iss === WALLET_ISSUER
      ? [{ issuer: WALLET_ISSUER, key: await ourKey(call.keys, hop.parts) }]
      : (await listIssuers(call.read, call.sandbox.id, 'authority'))
          .filter(({ issuer, revoked }) => !revoked && (claims.iss ?? issuer) === issuer)
          .map(({ issuer, keys }) => ({ issuer, key: keyOfAuthority(keys, header.kid) }));
  for (const { issuer, key } of candidates) if (key && (await signatureHolds(hop.jwt, hop.parts, key))) return issuer;
  throw invalid(`The ${what} is signed neither by the wallet nor by an authority that the owner trusts.`);
}

export async function verifyChain(call: Call, text: string, kind: MandateKind): Promise<Chain & { issuer: string }> {
  const what = `${kind} mandate`;
  const hops = parseChain(text, what);
  const [first] = hops;
  if (!first) throw invalid(`The ${what} is empty.`);
  const issuer = await issuerOf(call, first, what);
  if ((first.claims.sandbox ?? call.sandbox.id) !== call.sandbox.id)
    throw invalid(`The ${what} was issued for another sandbox.`);
  return { ...(await readChain(hops, kind)), issuer };
}

import { base64url } from 'jose';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { unlessThrown } from '@/lib/base/unless-thrown';

/** Each thing we sign has a `typ` of its own, so that none can be passed off as another. */
export const JWS_TYPE = {
  /** Agent tokens and badges are both plain JWTs, told apart by their keys. */
  plain: 'JWT',
  quote: 'quote+jwt',
  receipt: 'receipt+jwt',
  attestation: 'attestation+jwt',
  envelope: 'request+jwt',
  mandate: 'mandate+jwt',
  ap2Mandate: 'dc+sd-jwt',
  ap2Receipt: 'ap2-receipt+jwt',
  checkout: 'checkout+jwt',
  scorecard: 'scorecard+jwt',
  card: 'JOSE',
  verdict: 'verdict+jwt',
  checkpoint: 'checkpoint+jwt',
  succession: 'key-succession+jwt',
  endorsement: 'key-endorsement+jwt',
} as const;

export interface CompactJws {
  header: Record<string, unknown>;
  claims: Record<string, unknown>;
  signedText: string;
  /** Undefined when the third part is not base64url. */
  signature: Uint8Array<ArrayBuffer> | undefined;
}

/** Takes only the one canonical spelling, so no changed character can go unnoticed. */
export function decodeBase64url(text: string): Uint8Array<ArrayBuffer> | undefined {
  const bytes = unlessThrown(() => new Uint8Array(base64url.decode(text)));
  return bytes && base64url.encode(bytes) === text ? bytes : undefined;
}

function decodeJsonPart(part: string): unknown {
  const bytes = decodeBase64url(part);
  return bytes && tryParseJson(new TextDecoder().decode(bytes));
}

/** Splits a compact JWS without checking it. */
export function splitJws(jws: string): CompactJws | undefined {
  const [head, body, tail, extra] = jws.split('.');
  if (head === undefined || body === undefined || tail === undefined || extra !== undefined) return undefined;
  const header = decodeJsonPart(head);
  const claims = decodeJsonPart(body);
  if (!isRecord(header) || !isRecord(claims)) return undefined;
  return { header, claims, signedText: `${head}.${body}`, signature: decodeBase64url(tail) };
}

import { z } from 'zod';
import { ourKey, signatureHolds } from '@/lib/authority/token-format';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord } from '@/lib/base/json';
import { Refusal } from '@/lib/base/refusal';
import { canonicalJson } from '@/lib/crypto/canonical';
import { JWS_TYPE, splitJws } from '@/lib/crypto/compact-jws';
import { signJws } from '@/lib/crypto/signing-key';
import type { Call } from '@/lib/kernel/call';
import type { Keyring } from '@/lib/ledger/keyring';

const named = z.object({ first_name: z.string(), last_name: z.string() }).partial().optional();

export const fullName = (buyer: z.output<typeof named>): string =>
  [buyer?.first_name, buyer?.last_name].filter(Boolean).join(' ');

const signedTerms = z.object({
  buyer: named,
  id: z.string(),
  sandbox: z.string(),
  /** A basket's lines are variants, so its quote is named apart. Any other checkout's one line is its quote. */
  quote_id: z.string().optional(),
  line_items: z.tuple([z.object({ item: z.object({ id: z.string() }) })], z.unknown()),
  totals: z.array(z.object({ type: z.string(), amount: z.number() })),
});

/** AP2's `checkout_jwt`. The signing key is ECDSA, so its hash cannot be guessed from the checkout. */
export const signCheckout = (keys: Keyring, checkout: object): string =>
  signJws(keys.signing, JWS_TYPE.checkout, checkout);

/** UCP's `merchant_authorization` is the same JWS without its payload. */
export const detached = (jws: string): string => jws.replace(/\.[^.]+\./, '..');

/** UCP has the mandate carry the whole checkout, signature inside. AP2 has it carry the JWS. Both come to the same. */
function sellersJws(checkoutJwt: string): string {
  const outer = splitJws(checkoutJwt);
  const { ap2, ...checkout } = outer?.claims ?? {};
  if (!outer?.signature || !isRecord(ap2) || typeof ap2.merchant_authorization !== 'string') return checkoutJwt;
  try {
    const payload = canonicalJson(parseCallerJson(JSON.stringify(checkout), 'The checkout'));
    return ap2.merchant_authorization.replace('..', `.${Buffer.from(payload).toString('base64url')}.`);
  } catch {
    return '';
  }
}

/** The session, quote and buyer of a checkout that we signed. A quote's id fixes its seller, goods and price. */
export async function openCheckout(
  call: Call,
  checkoutJwt: string,
): Promise<{ sessionId: string; quoteId: string; buyerName: string; total: number | undefined }> {
  const jws = sellersJws(checkoutJwt);
  const parts = splitJws(jws);
  const key = parts?.header.typ === JWS_TYPE.checkout && (await ourKey(call.keys, parts));
  const terms = parts && key && (await signatureHolds(jws, parts, key)) && signedTerms.safeParse(parts.claims).data;
  if (terms && terms.sandbox === call.sandbox.id)
    return {
      sessionId: terms.id,
      quoteId: terms.quote_id ?? terms.line_items[0].item.id,
      buyerName: fullName(terms.buyer),
      total: terms.totals.find(({ type }) => type === 'total')?.amount,
    };
  throw new Refusal(
    'merchant_authorization_invalid',
    'checkout_jwt is not a checkout that a seller in this sandbox signed, or it has been changed since.',
  );
}

// The agent's side of AP2: check the seller's signature, and bind open mandates to one checkout.
import { createHash, randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import canonicalize from 'canonicalize';
import { compactVerify, exportJWK, generateKeyPair, importJWK, SignJWT } from 'jose';

const encode = (text) => Buffer.from(text).toString('base64url');
const digest = (text) => createHash('sha256').update(text).digest('base64url');

/** The agent's private key as a JWK, made on first use. */
export async function agentKey(file = process.env.UCP_BUYER_KEY ?? 'ucp-buyer-key.json') {
  const saved = await readFile(file, 'utf8').catch(() => undefined);
  if (saved) return JSON.parse(saved);
  const jwk = await exportJWK((await generateKeyPair('ES256', { extractable: true })).privateKey);
  await writeFile(file, JSON.stringify(jwk), { mode: 0o600, flag: 'wx' });
  return jwk;
}

/** UCP sends the seller's signature detached. With its payload put back, it is AP2's checkout_jwt. */
export async function verifiedCheckoutJwt({ ap2, ...checkout }, sellerKeys) {
  const jwt = ap2.merchant_authorization.replace('..', `.${encode(canonicalize(checkout))}.`);
  await compactVerify(jwt, sellerKeys);
  return jwt;
}

/** Adds one hop to an open mandate: an SD-JWT, signed by the agent, whose only disclosure is the closed mandate. */
async function close(open, content, checkout) {
  const disclosure = encode(JSON.stringify([randomUUID(), content]));
  const hop = await new SignJWT({
    delegate_payload: [{ '...': digest(disclosure) }],
    sd_hash: digest(open),
    nonce: checkout.id,
  })
    .setProtectedHeader({ alg: 'ES256', typ: 'kb+sd-jwt' })
    .setAudience(checkout.merchant.id)
    .setIssuedAt()
    .sign(await importJWK(await agentKey(), 'ES256'));
  return `${open}~${hop}~${disclosure}~`;
}

export async function closeMandates(open, checkout, checkout_jwt) {
  const hash = digest(checkout_jwt);
  const payment = {
    vct: 'mandate.payment.1',
    transaction_id: hash,
    payee: checkout.merchant,
    payment_amount: {
      amount: checkout.totals.find(({ type }) => type === 'total').amount,
      currency: checkout.currency,
    },
    payment_instrument: { id: 'wallet', type: 'simulated' },
  };
  return {
    checkout_mandate: await close(
      open.checkout_mandate,
      { vct: 'mandate.checkout.1', checkout_jwt, checkout_hash: hash },
      checkout,
    ),
    payment_mandate: await close(open.payment_mandate, payment, checkout),
  };
}

// The buyer's side of AP2, written from the specification and without the SD-JWT library that the seller uses.
import { createHash, randomUUID } from 'node:crypto';
import canonicalize from 'canonicalize';
import { at } from './http';
import type { Signer } from './signer';

export interface Pair {
  checkout_mandate: string;
  payment_mandate: string;
}

/** What to put in the place of a part of the closed mandates. */
export interface Changes {
  checkoutJwt?: string;
  checkout?: object;
  payment?: object;
  hop?: object;
}

export const digest = (text: string): string => createHash('sha256').update(text).digest('base64url');

/** An item of a list that can be left out of a presentation, and what stands for it in the list. */
export function disclosable(item: object): { text: string; placeholder: object } {
  const text = Buffer.from(JSON.stringify([randomUUID(), item])).toString('base64url');
  return { text, placeholder: { '...': digest(text) } };
}

export async function sdJwt(
  signer: Signer,
  typ: string,
  claims: object,
  content: object,
  shown: string[] = [],
): Promise<string> {
  const { text, placeholder } = disclosable(content);
  const jwt = await signer.sign(typ, { delegate_payload: [placeholder], _sd_alg: 'sha-256', ...claims });
  return [jwt, ...shown, text, ''].join('~');
}

export function checkoutJwtOf(checkout: unknown): string {
  const { ap2, ...signed } = checkout as Record<string, unknown>;
  const payload = Buffer.from(canonicalize(signed) ?? '').toString('base64url');
  return String(at(ap2, 'merchant_authorization')).replace('..', `.${payload}.`);
}

function totalOf(checkout: unknown): unknown {
  const totals = at(checkout, 'totals');
  return Array.isArray(totals)
    ? at(
        totals.find((line) => at(line, 'type') === 'total'),
        'amount',
      )
    : undefined;
}

export function closedContents(checkout: unknown, changes: Changes = {}): Record<keyof Pair, object> {
  const { checkoutJwt = checkoutJwtOf(checkout) } = changes;
  const hash = digest(checkoutJwt);
  return {
    checkout_mandate: {
      vct: 'mandate.checkout.1',
      checkout_jwt: checkoutJwt,
      checkout_hash: hash,
      ...changes.checkout,
    },
    payment_mandate: {
      vct: 'mandate.payment.1',
      transaction_id: hash,
      payee: at(checkout, 'merchant'),
      payment_amount: { amount: totalOf(checkout), currency: at(checkout, 'currency') },
      payment_instrument: { id: 'card-1', type: 'card' },
      ...changes.payment,
    },
  };
}

/** The agent binds both open mandates to one checkout. */
export async function closePair(agent: Signer, open: Pair, checkout: unknown, changes: Changes = {}): Promise<Pair> {
  const contents = closedContents(checkout, changes);
  const close = async (name: keyof Pair): Promise<string> => {
    const iat = Math.floor(Date.now() / 1000);
    const binding = { iat, aud: at(checkout, 'merchant.id'), nonce: randomUUID(), sd_hash: digest(open[name]) };
    return `${open[name]}~${await sdJwt(agent, 'kb+sd-jwt', { ...binding, ...changes.hop }, contents[name])}`;
  };
  return { checkout_mandate: await close('checkout_mandate'), payment_mandate: await close('payment_mandate') };
}

export const ANY_ITEM = { type: 'checkout.line_items', items: [{ id: 'any', acceptable_items: [], quantity: 1 }] };

export interface Constraints {
  payment: object[];
  checkout?: object[];
  /** The disclosures that go with the payment mandate. */
  shown?: string[];
}

/** Open mandates from an outside authority. */
export async function openPair(authority: Signer, agent: Signer, constraints: Constraints): Promise<Pair> {
  const { payment, checkout = [ANY_ITEM], shown } = constraints;
  const issue = (vct: string, list: object[], more?: string[]): Promise<string> =>
    sdJwt(authority, 'dc+sd-jwt', { iss: authority.issuer }, { vct, constraints: list, cnf: { jwk: agent.jwk } }, more);
  const checkout_mandate = await issue('mandate.checkout.open.1', checkout);
  const reference = { type: 'payment.reference', conditional_transaction_id: digest(checkout_mandate) };
  return { checkout_mandate, payment_mandate: await issue('mandate.payment.open.1', [...payment, reference], shown) };
}

/** The body of a UCP completion. */
export function completionWith({ checkout_mandate, payment_mandate: token }: Partial<Pair>): object {
  const instrument = { id: 'card-1', handler_id: 'ap2', type: 'card', credential: { type: 'ap2', token } };
  return { payment: { instruments: token === undefined ? [] : [instrument] }, ap2: { checkout_mandate } };
}

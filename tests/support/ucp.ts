import { createLocalJWKSet, jwtVerify } from 'jose';
import { closePair, completionWith } from '@/lib/audit/ap2';
import { Signer } from '@/lib/audit/signer';
import { quotes } from './flights';
import { frontDesk, ROSTE } from './hotels';
import { lastEntry } from './ledger';
import { http, succeeded } from './sandbox';

export const BUYER = { first_name: 'Wilhelmina', last_name: 'Quackenbush', email: 'wq@example.test' };

export const holding = (id, more = {}) => ({ line_items: [{ item: { id }, quantity: 1 }], ...more });

/** An agent with a token and a key, at the flight seller or at The Roste. */
export async function newShopper(sandbox, { goods = 'flight', token: given = undefined } = {}) {
  const token = given ?? (await sandbox.token()).token;
  const key = await Signer.create();
  const isStay = goods === 'stay';
  const endpoint = isStay ? `${sandbox.base}/agents/${ROSTE}` : sandbox.base;
  const send = (method, path, body = undefined, headers = {}) =>
    http(method, `${endpoint}/checkout-sessions${path}`, { body, token, headers, send: sandbox.send });
  const quote = async () =>
    isStay ? (await frontDesk(sandbox, token).rate()).quoteId : (await quotes(sandbox, token))[0].id;
  const complete = ({ id }, pair = {}, headers = {}) => send('POST', `/${id}/complete`, completionWith(pair), headers);
  return {
    token,
    key,
    endpoint,
    send,
    quote,
    complete,
    open: async (more = { buyer: BUYER }, headers = {}) =>
      succeeded(await send('POST', '', holding(await quote(), more), headers)),
    read: async ({ id }) => succeeded(await send('GET', `/${id}`)),
    /** Closes the open mandates for this checkout, and presents them. */
    spend: async (checkout, open, changes = {}) => complete(checkout, await closePair(key, open, checkout, changes)),
    allowance: async (terms = {}) =>
      succeeded(
        await sandbox.control('POST', '/open-mandates', {
          cap_minor: 100_000,
          currency: isStay ? 'GBP' : 'EUR',
          agent_key: key.jwk,
          ...terms,
        }),
      ),
  };
}

export const priceOf = (checkout) => checkout.line_items[0].item.price;
export const consentOf = (checkout) => checkout.continue_url.split('/').at(-1);

/** The status of a checkout, or our reason for refusing it. */
export const resultOf = ({ body }) => body.reason ?? body.messages[0].reason ?? body.status;

export const sellerKeys = async (sandbox) => createLocalJWKSet(await sandbox.get('/.well-known/ucp'));

/** The verified claims of the checkout receipt and the payment receipt. */
export async function receiptsOf(sandbox, { ap2 }) {
  const keys = await sellerKeys(sandbox);
  return Promise.all(
    [ap2.checkout_receipt, ap2.payment_receipt].map(async (jws) => (await jwtVerify(jws, keys)).payload),
  );
}

/** A refusal as UCP, each signed receipt and the ledger tell it. */
export async function threeAccounts(sandbox, { body }) {
  const { facts, correlation_id } = await lastEntry(sandbox);
  const [message] = body.messages;
  return {
    ucp: message.code,
    ap2: (await receiptsOf(sandbox, body)).map(({ error }) => error),
    ledger: correlation_id === message.correlation_id && [facts.step, facts.reason],
  };
}

export const told = (step, reason, ap2 = 'invalid_mandate', ucp = 'mandate_scope_mismatch') => ({
  ucp,
  ap2: [ap2, ap2],
  ledger: [step, reason],
});

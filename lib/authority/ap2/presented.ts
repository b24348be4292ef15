import { isDeepStrictEqual } from 'node:util';
import { createMandate, type MandateTerms, mandateRow } from '@/lib/authority/mandates';
import { WALLET_ISSUER } from '@/lib/authority/token-format';
import { SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { describeMoney, largestAmount } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import { factorFor, rescaledOf } from '@/lib/base/rescaled';
import { hashJson } from '@/lib/crypto/hash';
import { thumbprint } from '@/lib/crypto/signing-key';
import type { MandateRow, SessionRow } from '@/lib/db/client';
import { type Call, identified } from '@/lib/kernel/call';
import { type Chain, invalid, read, verifyChain } from './chain';
import { applyConstraints, type Bounds, outOfScope, unresolved } from './constraints';
import {
  type ClosedPayment,
  closedCheckout,
  closedPayment,
  isMerchant,
  LATEST_SECOND,
  type MandatePair,
  type Merchant,
} from './content';
import type { Item } from './line-items';
import { digestOf } from './sd-jwt';
import { openCheckout } from './signed-checkout';

/** What an open mandate may fix in advance, and the closed one must then repeat. */
const PRESET = [...Object.keys({ ...closedCheckout.shape, ...closedPayment.shape }), 'pisp'];

/** The reference agents address a mandate to a role, not to a party. */
const ROLES = ['merchant', 'credential-provider'];

type Verified = Chain & { issuer: string };
type NamedSession = SessionRow & { buyerName: string; items: Item[] };

function checkTogether(checkout: Verified, payment: Verified): void {
  const isSameRow = payment.issuer !== WALLET_ISSUER || checkout.root.hop.claims.jti === payment.root.hop.claims.jti;
  if (checkout.issuer !== payment.issuer || !checkout.open !== !payment.open || !isSameRow)
    throw outOfScope('The checkout mandate and the payment mandate were not issued together.');
}

function checkClosing({ root, closed, open }: Chain, merchant: Merchant): void {
  if (!open) return;
  if (![merchant.id, merchant.website, ...ROLES].includes(open.audience)) {
    throw new Refusal(
      'merchant_mismatch',
      `The closed mandate's aud is ${quoted(open.audience)}, but this seller is ${merchant.id}.`,
    );
  }
  const changed = PRESET.find(
    (name) => name in root.content && !isDeepStrictEqual(root.content[name], closed.content[name]),
  );
  if (changed) throw outOfScope(`The open mandate fixes ${changed}, and the closed one has another.`);
}

/** Both closed mandates must be for this session as it now stands. */
async function boundPayment(
  call: Call,
  checkout: Chain,
  payment: Chain,
  session: NamedSession,
  merchant: Merchant,
): Promise<ClosedPayment> {
  const { checkout_jwt: jwt, checkout_hash: hash } = read(closedCheckout, checkout.closed.content, 'checkout mandate');
  const paying = read(closedPayment, payment.closed.content, 'payment mandate');
  if (hash !== digestOf(jwt, checkout.closed.hop.hashAlgorithm))
    throw outOfScope('checkout_hash is not the hash of checkout_jwt.');
  const { sessionId, quoteId, buyerName, total } = await openCheckout(call, jwt);
  if (sessionId !== session.id) throw outOfScope(`The mandate is for checkout ${sessionId}, not for ${session.id}.`);
  if (quoteId !== session.quoteId)
    throw outOfScope(`The mandate is for the item ${quoteId}, but the checkout now holds ${session.quoteId}.`);
  if (buyerName && buyerName !== session.buyerName)
    throw outOfScope('The mandate is for another buyer than the checkout now names.');
  if (paying.transaction_id !== digestOf(jwt, payment.closed.hop.hashAlgorithm))
    throw outOfScope("The payment mandate's transaction_id is not the hash of checkout_jwt.");
  if (!isMerchant(paying.payee, merchant))
    throw new Refusal('merchant_mismatch', `The payment mandate's payee is not this seller, ${merchant.id}.`);
  const { amount, currency } = paying.payment_amount;
  // The two totals are the same money, and differ only for a checkout that was signed in older minor units.
  if (![session.totalMinor, total].includes(amount) || currency !== session.currency) {
    throw outOfScope(
      `The payment mandate is for ${describeMoney(amount, currency)}, but the total is ${describeMoney(session.totalMinor, session.currency)}.`,
    );
  }
  return paying;
}

/** From what the authority signed alone, so that every presentation of one mandate meets the same budget. */
function budgetOf(bounds: Bounds[], divisor = 1): Pick<MandateTerms, 'cap_minor' | 'currency' | 'max_uses'> {
  const least = (limit: number, pick: (bound: Bounds) => number | undefined): number =>
    Math.min(limit, ...bounds.flatMap((bound) => pick(bound) ?? []));
  const currency = bounds.find((bound) => bound.currency)?.currency;
  const recurs = bounds.some(({ recurrence }) => recurrence);
  if (!currency)
    throw unresolved('The open payment mandate sets no limit on the amount, and nothing is paid without one.');
  if (recurs && bounds.every(({ budgetMinor }) => budgetMinor === undefined))
    throw unresolved('payment.agent_recurrence needs a payment.budget.');
  return {
    currency,
    cap_minor: least(largestAmount(currency) / divisor, ({ budgetMinor, mostMinor }) =>
      budgetMinor === undefined ? (recurs ? undefined : mostMinor) : Math.floor(budgetMinor / divisor),
    ),
    max_uses: recurs ? least(LIMITS.mandateUses, ({ recurrence }) => recurrence?.times) : 1,
  };
}

async function rowOf(
  call: Call,
  { issuer, root, open }: Verified,
  bounds: Bounds[],
  session: SessionRow,
): Promise<MandateRow> {
  const { claims, parts } = root.hop;
  const caller = identified(call);
  if (issuer === WALLET_ISSUER) {
    if (!open && claims.actor !== caller.actor) throw invalid('The wallet gave these mandates to another agent.');
    const row = await call.read.mandate.findUnique({ where: { id: String(claims.jti), sandboxId: call.sandbox.id } });
    if (!row) throw invalid('This sandbox has no record of issuing these mandates.');
    return row;
  }
  const budget = open ? budgetOf(bounds) : { cap_minor: session.totalMinor, currency: session.currency, max_uses: 1 };
  // A mandate must find the row that it had in older minor units, or it would get its budget a second time.
  const factor = factorFor(rescaledOf(call.sandbox), budget.currency);
  const named = open ? budgetOf(bounds, factor) : { ...budget, cap_minor: session.totalMinor / factor };
  // Not the signature: anyone can turn one ECDSA signature into a second, which would then have a budget of its own.
  const id = `mdt_${hashJson([call.sandbox.id, parts.signedText, named]).slice(0, 32)}`;
  const expiresAt = new Date(Math.min(root.exp, LATEST_SECOND) * SECOND_MS);
  const binding = open ? { keyThumbprint: thumbprint(open.key) } : { quoteHash: session.quoteHash };
  const terms = {
    ...budget,
    max_each_minor: Math.min(...bounds.flatMap(({ mostMinor }) => mostMinor ?? [])),
    subject: caller.name,
    expires_in: 0,
    delegated: { issuer, expiresAt, ...binding },
  };
  return mandateRow(call, id, (unit) => createMandate(unit, id, terms));
}

/** Step 6 for a pair of AP2 mandates. Their row is what holds the budget, as for any other mandate. */
export async function presentedPair(
  call: Call,
  pair: MandatePair,
  session: NamedSession,
  merchant: Merchant,
): Promise<{ mandate: MandateRow; bounds: Bounds[] }> {
  const checkout = await verifyChain(call, pair.checkout_mandate, 'checkout');
  const payment = await verifyChain(call, pair.payment_mandate, 'payment');
  checkTogether(checkout, payment);
  for (const chain of [checkout, payment]) checkClosing(chain, merchant);
  const paying = await boundPayment(call, checkout, payment, session, merchant);

  const { text, jwt, withheld } = checkout.root.hop;
  const purchase = {
    merchant,
    items: session.items,
    payment: paying,
    itemsWithheld: withheld.has('acceptable_items'),
    // Withholding a seller changes the hash, but the wallet's two mandates are already tied by their jti.
    isOpenCheckout: (hash: string) =>
      payment.issuer === WALLET_ISSUER ||
      [text, jwt].some((form) => digestOf(form, payment.root.hop.hashAlgorithm) === hash),
  };
  const preset = payment.open?.payment_amount;
  const bounds: Bounds[] = [
    ...(checkout.open ? applyConstraints('checkout', checkout.open.constraints, purchase) : []),
    ...(payment.open ? applyConstraints('payment', payment.open.constraints, purchase) : []),
    { currency: preset?.currency, mostMinor: preset?.amount },
    { notBeforeMs: paying.execution_date === undefined ? undefined : Date.parse(paying.execution_date) },
    ...[checkout.root, checkout.closed, payment.root, payment.closed].map(({ nbf, exp }) => ({
      notBeforeMs: nbf * SECOND_MS,
      notAfterMs: exp * SECOND_MS - 1,
    })),
  ];
  const mandate = await rowOf(call, payment, bounds, session);
  // Our wallet once signed in older minor units. Outside authorities have always meant ISO's.
  const factor =
    payment.issuer === WALLET_ISSUER ? factorFor(rescaledOf(call.sandbox), mandate.currency, mandate.seq) : 1;
  return {
    mandate,
    bounds: bounds.map((bound) => ({ ...bound, mostMinor: bound.mostMinor && bound.mostMinor * factor })),
  };
}

import { issueId, type Repeatable } from '@/lib/authority/issue-id';
import { createMandate, type MandateTerms } from '@/lib/authority/mandates';
import { WALLET_ISSUER } from '@/lib/authority/token-format';
import { addSeconds, epochSeconds } from '@/lib/base/clock';
import { toDecimal } from '@/lib/base/money';
import { Refusal } from '@/lib/base/refusal';
import { thumbprint } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { MandateRow } from '@/lib/db/client';
import { type Core, commitRecorded } from '@/lib/ledger/append';
import type { Keyring } from '@/lib/ledger/keyring';
import { type MandatePair, type Merchant, VCT } from './content';
import { digestOf, signMandate } from './sd-jwt';

const WALLET_INSTRUMENT = { id: 'wallet', type: 'simulated', description: 'The Fareground wallet' };

export type OpenMandate = MandatePair & { id: string };

export interface OpenTerms
  extends Pick<MandateTerms, 'cap_minor' | 'currency' | 'expires_in' | 'max_uses' | 'max_each_minor' | 'subject'> {
  merchants?: Merchant[] | undefined;
  key: PublicJwk;
}

/** Both mandates of a pair name one row, so that however they are presented there is one budget. */
function signerFor(
  keys: Keyring,
  row: MandateRow,
  more: object = {},
): (content: object, frame?: object) => Promise<string> {
  const claims = { iss: WALLET_ISSUER, jti: row.id, sandbox: row.sandboxId, ...more };
  const lifetime = { iat: epochSeconds(row.issuedAt), exp: epochSeconds(row.expiresAt) };
  return (content, frame = {}) => signMandate(keys.signing, claims, { ...content, ...lifetime }, frame);
}

/** With the person present. Only an approved consent may lead here. */
export async function signClosedPair(
  keys: Keyring,
  row: MandateRow,
  { actor, payee, checkoutJwt }: { actor: string; payee: Merchant; checkoutJwt: string },
): Promise<MandatePair> {
  const sign = signerFor(keys, row, { actor });
  const hash = digestOf(checkoutJwt);
  return {
    checkout_mandate: await sign(
      { vct: VCT.checkout.closed, checkout_jwt: checkoutJwt, checkout_hash: hash },
      { _sd: ['checkout_jwt'] },
    ),
    payment_mandate: await sign({
      vct: VCT.payment.closed,
      transaction_id: hash,
      payee,
      payment_amount: { amount: row.capMinor, currency: row.currency },
      payment_instrument: WALLET_INSTRUMENT,
    }),
  };
}

async function signOpenPair(keys: Keyring, row: MandateRow, terms: OpenTerms): Promise<MandatePair> {
  const { cap_minor: cap, currency, merchants, key } = terms;
  const sign = (vct: string, sellersType: string, others: object[]): Promise<string> =>
    signerFor(keys, row)(
      {
        vct,
        cnf: { jwk: key },
        constraints: merchants ? [{ type: sellersType, allowed: merchants }, ...others] : others,
      },
      merchants && { constraints: { 0: { allowed: { _sd: [...merchants.keys()] } } } },
    );
  // No quote exists yet. The constraint is required, and an empty list accepts any one item.
  const checkout = await sign(VCT.checkout.open, 'checkout.allowed_merchants', [
    { type: 'checkout.line_items', items: [{ id: 'any', acceptable_items: [], quantity: 1 }] },
  ]);
  const payment = await sign(VCT.payment.open, 'payment.allowed_payees', [
    { type: 'payment.amount_range', currency, max: row.maxEachMinor ?? cap },
    { type: 'payment.budget', currency, max: Number(toDecimal(cap, currency)) },
    { type: 'payment.agent_recurrence', frequency: 'ON_DEMAND', max_occurrences: terms.max_uses },
    { type: 'payment.reference', conditional_transaction_id: digestOf(checkout) },
  ]);
  return { checkout_mandate: checkout, payment_mandate: payment };
}

/** For when the person is away. Only what speaks for the owner may call this. */
export function issueOpenMandate(core: Core, sandboxId: string, terms: OpenTerms & Repeatable): Promise<OpenMandate> {
  const id = issueId(core, 'mdt', sandboxId, terms);
  return commitRecorded(core, sandboxId, async (unit) => {
    const issued = await unit.db.mandate.findUnique({ where: { id } });
    if (issued) return copyOfOpenMandate(issued);
    const row = await createMandate(unit, id, {
      ...terms,
      merchants: terms.merchants?.map(({ id }) => id),
      delegated: {
        issuer: WALLET_ISSUER,
        keyThumbprint: thumbprint(terms.key),
        expiresAt: addSeconds(unit.now, terms.expires_in),
      },
    });
    const openPair = JSON.stringify(await signOpenPair(core.keys, row, terms));
    return copyOfOpenMandate(await unit.db.mandate.update({ where: { id: row.id }, data: { openPair } }));
  });
}

export function copyOfOpenMandate({ id, openPair }: MandateRow): OpenMandate {
  if (openPair !== null) return { id, ...(JSON.parse(openPair) as MandatePair) };
  throw new Refusal('state_conflict', `Mandate ${id} is not an open mandate from this wallet.`);
}

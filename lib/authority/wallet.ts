import { formatMoney } from '@/lib/base/money';
import type { ConsentRow, QuoteRow } from '@/lib/db/client';
import { type CallUnit, identified } from '@/lib/kernel/call';
import type { MandatePair } from './ap2/content';
import { signClosedPair } from './ap2/issue';
import { type OpenedConsent, requestConsent } from './consent/request';
import { spendApproval, storeResult } from './consent/spend';
import { type ConsentDetail, statusOf } from './consent/view';
import { issueWalletMandate } from './delegated-mandate';

export const WALLET_AGENT = 'wallet';

/** What the person approves, and so all that the mandate may say. */
interface MandateWanted {
  quote_id: string;
  quote_hash: string;
  merchant_id: string;
  total_minor: number;
  currency: string;
  /** Of the key that asked, when the caller signs envelopes. */
  key_thumbprint?: string | undefined;
  /** When AP2 mandates are wanted too. */
  ap2?: { checkout_jwt: string; merchant_name: string } | undefined;
}

/** One approval in two formats, which share one use. */
export type WalletMandate = { mandate_jws: string } & Partial<MandatePair>;

/** Asks the person to pay for a quote that has passed step 7. `checkoutJwt` must be a checkout of that quote. */
export function askWallet(
  unit: CallUnit,
  quote: QuoteRow,
  { seller, terms }: { seller: string; terms: ConsentDetail[] },
  checkoutJwt?: string,
): Promise<OpenedConsent> {
  const price = formatMoney(quote.totalMinor, quote.currency);
  const wanted: MandateWanted = {
    quote_id: quote.id,
    quote_hash: quote.hash,
    merchant_id: quote.merchantId,
    total_minor: quote.totalMinor,
    currency: quote.currency,
    key_thumbprint: identified(unit.call).keyThumbprint,
    ap2: checkoutJwt === undefined ? undefined : { checkout_jwt: checkoutJwt, merchant_name: seller },
  };
  return requestConsent(unit, {
    agentId: WALLET_AGENT,
    action: 'request_mandate',
    parameters: { ...wanted },
    humanReadable: `Pay ${price} to ${seller}, once. ${quote.item}.`,
    details: [
      { label: 'Seller', value: seller },
      { label: 'For', value: quote.item },
      ...terms,
      { label: 'To pay', value: price },
    ],
  });
}

export function collectedFrom({ result }: ConsentRow): WalletMandate | undefined {
  return result === null ? undefined : (JSON.parse(result) as WalletMandate);
}

/** Turns the caller's approved request into its mandate, once. Returns the request as it then stands. */
export async function collectMandate(unit: CallUnit, consentId: string): Promise<ConsentRow> {
  const where = { id: consentId };
  const consent = await unit.db.consent.findUniqueOrThrow({ where });
  if (statusOf(consent, unit.now) !== 'approved') return consent;
  await spendApproval(unit, consent);
  const { ap2, ...wanted } = JSON.parse(consent.parameters) as MandateWanted;
  const { row, jws } = await issueWalletMandate(unit, {
    sub: consent.actorName,
    client_id: unit.call.caller?.oauthClient,
    aud: wanted.merchant_id,
    cap_minor: wanted.total_minor,
    currency: wanted.currency,
    quote_hash: wanted.quote_hash,
    cnf: wanted.key_thumbprint === undefined ? undefined : { jkt: wanted.key_thumbprint },
  });
  const pair =
    ap2 &&
    (await signClosedPair(unit.call.keys, row, {
      actor: consent.actor,
      payee: { id: wanted.merchant_id, name: ap2.merchant_name },
      checkoutJwt: ap2.checkout_jwt,
    }));
  await storeResult(unit, consentId, { mandate_jws: jws, ...pair } satisfies WalletMandate);
  return unit.db.consent.findUniqueOrThrow({ where });
}

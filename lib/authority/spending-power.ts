import type { JsonObject } from '@/lib/base/json';
import { quoted, Refusal, type RefusalCode } from '@/lib/base/refusal';
import { JWS_TYPE, splitJws } from '@/lib/crypto/compact-jws';
import type { MandateRow, QuoteRow } from '@/lib/db/client';
import { type Call, type Caller, identified } from '@/lib/kernel/call';
import { delegatedMandate, notGenuine } from './delegated-mandate';
import { holderOf } from './identify';
import { verifyToken } from './token-format';

async function presentedMandate(call: Call, caller: Caller, jws: string): Promise<MandateRow> {
  if (splitJws(jws)?.header.typ === JWS_TYPE.mandate) return delegatedMandate(call, caller, jws);
  const { id, maySpend } = await verifyToken(call.keys, call.sandbox.id, jws).catch(notGenuine);
  const mandate = maySpend ? await call.read.mandate.findUnique({ where: { id, sandboxId: call.sandbox.id } }) : null;
  if (!mandate)
    throw new Refusal('mandate_invalid', 'What was passed as the mandate is an agent token with no spending power.');
  if (holderOf(mandate).actor !== caller.actor) {
    throw new Refusal(
      'mandate_invalid',
      `The mandate was issued to ${quoted(mandate.subject)}, which is another agent than this ${quoted(caller.name)}.`,
    );
  }
  return mandate;
}

/** The mandate that was passed, or else the bearer. Refuses one that is not genuine or not this caller's, and judges nothing else. */
export async function mandateOf(call: Call, mandateJws: string | undefined): Promise<MandateRow> {
  const caller = identified(call);
  if (mandateJws !== undefined) {
    const mandate = await presentedMandate(call, caller, mandateJws);
    // A lapsed mandate gets this far only to be judged as a mandate, not to vouch for another.
    if (caller.lapse && mandate.id !== caller.mandateId) throw caller.lapse;
    return mandate;
  }
  if (!caller.mandateId) {
    throw new Refusal(
      'authorization_denied',
      `The credential identifies ${quoted(caller.name)} but carries no authority to spend.`,
    );
  }
  return call.read.mandate.findUniqueOrThrow({ where: { id: caller.mandateId } });
}

/** Gives refusals to buy, with the facts that the ledger keeps. Under a revoked mandate they say to stop, whichever check refused. */
export function refuserOf(mandate: MandateRow | undefined, quote?: QuoteRow | null) {
  return (code: RefusalCode, message: string, more?: JsonObject): Refusal => {
    const price = quote && { quote_id: quote.id, total_minor: quote.totalMinor, currency: quote.currency };
    const refusal = new Refusal(code, message, { facts: { mandate_id: mandate?.id, ...price, ...more } });
    return mandate?.revokedAt ? refusal.underRevokedMandate() : refusal;
  };
}

import { quoted, Refusal } from '@/lib/base/refusal';
import { splitJws } from '@/lib/crypto/compact-jws';
import { JWS_TYPE } from '@/lib/crypto/jws-types';
import type { MandateRow } from '@/lib/db/client';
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

/** The first half of step 6: there is a mandate, genuine and this caller's. */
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

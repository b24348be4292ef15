import { checkBounds } from '@/lib/authority/ap2/bounds';
import { presentedPair } from '@/lib/authority/ap2/presented';
import { referenceOf } from '@/lib/authority/ap2/sd-jwt';
import { signCheckout } from '@/lib/authority/ap2/signed-checkout';
import { mandateOf } from '@/lib/authority/spending-power';
import { Refusal } from '@/lib/base/refusal';
import { type Call, identified } from '@/lib/kernel/call';
import {
  approvalOf,
  askForSession,
  type Counter,
  checkPayable,
  fundingFrom,
  paySession,
  resumeSession,
} from '@/lib/payments/sessions/pay';
import { buyerName, ownSession, type Session } from '@/lib/payments/sessions/session';
import { basketOf } from '@/lib/payments/storefront/basket';
import { ap2ModeOf, merchantOf, type References, type SessionAnswer } from './document';
import { type Completion, mandatesIn } from './input';

type SessionCall = Call<SessionAnswer>;

const paysByBearer = ({ caller }: Call, session: Session): boolean =>
  caller?.mandateId !== undefined && ap2ModeOf(session) !== 'required';

/** True when this completion can only put the question to the person. Until the caller is known, it is taken to be paying. */
export function asksThePerson(call: Call, session: Session, input: Completion): boolean {
  const { checkout, payment } = mandatesIn(input);
  if (!call.caller || checkout !== undefined || payment !== undefined) return false;
  return !session.checkout && !paysByBearer(call, session) && !approvalOf(session, call.now());
}

async function withoutAp2(
  call: SessionCall,
  counter: Counter<SessionAnswer>,
  session: Session,
): Promise<SessionAnswer> {
  if (session.checkout) return resumeSession(call, counter, session, session.checkout);
  if (paysByBearer(call, session))
    return paySession(call, counter, session, { mandate: await mandateOf(call, undefined) });
  const { lapse } = identified(call);
  if (lapse) throw lapse;
  const approval = approvalOf(session, call.now());
  if (!approval)
    return askForSession(call, counter, session.row.id, (now) =>
      signCheckout(call.keys, counter.present(now).checkout),
    );
  if (ap2ModeOf(session) === 'required') {
    throw new Refusal('mandate_required', 'AP2 was negotiated for this checkout, so it completes only with mandates.', {
      hint: `Your person has approved. Collect the mandates with the wallet's get_mandate ${approval.id}.`,
    });
  }
  return paySession(call, counter, session, await fundingFrom(call, approval));
}

/** Pays with the AP2 mandates in the request, or else the bearer or the person's approval. With none of them, asks the person. */
export async function completeSession(
  call: SessionCall,
  counter: Counter<SessionAnswer>,
  input: Completion,
): Promise<SessionAnswer> {
  const session = await ownSession(call, call.read, counter.seller, input.id);
  checkPayable(session);
  const { checkout, payment } = mandatesIn(input);
  if (checkout === undefined && payment === undefined) return withoutAp2(call, counter, session);
  if (checkout === undefined || payment === undefined) {
    const missing = checkout === undefined ? 'ap2.checkout_mandate' : "the instrument's credential.token";
    throw new Refusal('mandate_required', `A purchase needs both AP2 mandates, and ${missing} is missing.`);
  }
  // A bearer that has lapsed may be judged as a mandate, but it vouches for no other.
  const { lapse } = identified(call);
  if (lapse) throw lapse;

  const pair = { checkout_mandate: checkout, payment_mandate: payment };
  const items = basketOf(session.row)?.prices.lines ?? [{ id: session.row.quoteId, quantity: 1 }];
  const named = { ...session.row, buyerName: buyerName(session.row), items };
  const { mandate, bounds } = await presentedPair(call, pair, named, merchantOf(counter.seller, call.links));
  const kept: References = { checkout: referenceOf(checkout), payment: referenceOf(payment) };
  return paySession(call, counter, session, {
    mandate,
    proof: { kept, cited: { checkout_reference: kept.checkout, payment_reference: kept.payment } },
    async check(unit, quote) {
      for (const bound of bounds) await checkBounds(unit, bound, mandate, quote);
    },
  });
}

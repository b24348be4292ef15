import {
  checkApproved,
  checkSubject,
  consentRefusal,
  genuineConsent,
  spendApproval,
} from '@/lib/authority/consent/spend';
import type { JsonObject } from '@/lib/base/json';
import { Refusal } from '@/lib/base/refusal';
import type { ConsentRow, Reader } from '@/lib/db/client';
import { type Call, factsOfCaller } from '@/lib/kernel/call';
import type { Unit } from '@/lib/ledger/append';
import type { CheckoutAnswer } from '@/lib/payments/answer';
import { purchase } from '@/lib/payments/purchase';
import { payRefunds, reserveRefunds } from '@/lib/payments/refunds';
import type { Till } from '@/lib/payments/till';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { nightsBeyond, takeNights } from './inventory';
import type { AlterationResult } from './orders';
import { differenceQuoteId, parametersOf, planAlteration, type Wanted } from './plan';
import { requireRoom } from './request';
import { type Alteration, type Change, ownStay, type Stay, sumOf } from './stay';
import { type BookingView, viewStay } from './view';

export interface AlterRequest extends Wanted {
  bookingId: string;
  consentToken: string;
  mandateJws?: string | undefined;
}

export interface Altered extends Omit<AlterationResult, 'version'> {
  booking: BookingView;
  receiptJws?: string | undefined;
  replayed: boolean;
}

interface Assessed {
  stay: Stay;
  consent: ConsentRow;
  /** Absent once the consent has been spent. */
  alteration?: Alteration;
  isDearer: boolean;
}

/** The consent checks, in their order. Nothing is spent yet. */
async function assess(call: Call, unit: Unit, venue: Venue, request: AlterRequest): Promise<Assessed> {
  const { kind, bookingId, dates, unitId, party } = request;
  const stay = await ownStay(call, unit.db, venue, bookingId);
  const consent = await genuineConsent(call, unit, request.consentToken);
  const approved = JSON.parse(consent.parameters) as JsonObject;
  const check = (parameters: JsonObject): void =>
    checkSubject(call, consent, { agentId: venue.id, action: kind, parameters });

  check({ ...approved, bookingId, ...(dates && { dates }), ...(unitId && { unitId }), ...(party && { party }) });
  const isDearer = Number(approved.differenceMinor) > 0;
  if (consent.status === 'used') return { stay, consent, isDearer };

  if (approved.version !== stay.version || stay.change) {
    throw consentRefusal('consent_mismatch', 'The booking has changed since this consent was requested.', consent);
  }
  const alteration = planAlteration(unit, venue, stay, request);
  check(parametersOf(stay, alteration));
  checkApproved(call, unit, consent);
  return { stay, consent, alteration, isDearer };
}

/** One unit spends the consent, marks the stay as changing and holds any new nights. */
async function begin(
  call: Call,
  unit: Unit,
  venue: Venue,
  { stay, consent }: Assessed,
  alteration: Alteration,
): Promise<void> {
  await spendApproval(call, unit, consent);
  const change: Change = { ...alteration, consentId: consent.id, by: factsOfCaller(call.caller) };
  const { count } = await unit.db.stay.updateMany({
    where: { id: stay.id, version: stay.version, change: null },
    data: { change: JSON.stringify(change) },
  });
  if (count !== 1)
    throw consentRefusal('consent_mismatch', 'The booking is being changed under another consent.', consent);
  const { terms } = alteration;
  await takeNights(unit, venue, requireRoom(venue, terms.unitId, terms.party), nightsBeyond(terms, stay.terms));
}

async function outcomeOf(
  call: Call,
  read: Reader,
  venue: Venue,
  { stay, consent }: Assessed,
  replayed: boolean,
): Promise<Altered> {
  const now = await ownStay(call, read, venue, stay.id);
  const { result } = await read.consent.findUniqueOrThrow({ where: { id: consent.id } });
  if (result === null)
    throw new Refusal('payment_declined', 'The rail declined, and the booking is as it was.', {
      hint: 'Tell your person.',
    });
  const { version, ...amounts } = JSON.parse(result) as AlterationResult;
  if (replayed && version !== now.version)
    throw consentRefusal(
      'consent_used',
      'The token has already been spent, and the booking has changed since.',
      consent,
    );
  return { booking: viewStay(venue, now), ...amounts, replayed };
}

/** Modifies or cancels a stay. A retry with the same token resumes the change or repeats its answer. */
export async function alterStay<Output>(
  call: Call<Output>,
  till: Till,
  venue: Venue,
  request: AlterRequest,
  present: (altered: Altered) => Output,
): Promise<Output> {
  const assessed = await call.commit(async (unit) => {
    const found = await assess(call, unit, venue, request);
    const { stay, consent, alteration, isDearer } = found;
    // Only a payment judges a lapsed mandate for itself.
    if (!isDearer && call.caller?.lapse) throw call.caller.lapse;
    if (alteration && !isDearer) {
      await begin(call, unit, venue, found, alteration);
      const backInAll = sumOf(stay.history, 'dueMinor') + alteration.refundMinor;
      const refunding = await reserveRefunds(unit, { orderId: stay.id, consentId: consent.id }, backInAll);
      if (!refunding) await till.orders.fulfil(unit, stay.id);
      return { ...found, isDone: !refunding };
    }
    return { ...found, isDone: false };
  });
  const { stay, consent, isDone, isDearer } = assessed;

  if (!isDearer) {
    const madeNow = isDone || (await payRefunds(call, till, { orderId: stay.id, consentId: consent.id }));
    return call.conclude(async (unit) => present(await outcomeOf(call, unit.db, venue, assessed, !madeNow)));
  }

  const paidFor = async (
    { receipt_jws, replayed }: Pick<CheckoutAnswer, 'receipt_jws' | 'replayed'>,
    read: Reader,
  ): Promise<Output> =>
    present({ ...(await outcomeOf(call, read, venue, assessed, replayed)), receiptJws: receipt_jws });
  const quoteId = differenceQuoteId(consent.id);
  // Once the change is made, its answer needs no mandate.
  const paid =
    consent.result === null ? null : await call.read.checkout.findFirst({ where: { quoteId, status: 'completed' } });
  if (paid?.answer) return paidFor({ ...(JSON.parse(paid.answer) as CheckoutAnswer), replayed: true }, call.read);

  const reserve = async (unit: Unit): Promise<string> => {
    const fresh = await assess(call, unit, venue, request);
    if (!fresh.alteration) throw consentRefusal('consent_used', 'The token has already been spent.', consent);
    await begin(call, unit, venue, fresh, fresh.alteration);
    return stay.id;
  };
  return purchase(
    call,
    { merchantId: venue.id, till, reserve, present: paidFor },
    { quoteId, mandateJws: request.mandateJws },
  );
}

import { restoreApproval, storeResult } from '@/lib/authority/consent/spend';
import type { Unit } from '@/lib/ledger/append';
import type { Orders } from '@/lib/payments/till';
import { CURRENCY } from '@/lib/services/hotels/fixtures/venue';
import { venueById } from '@/lib/services/hotels/fixtures/venues';
import { freeNights, nightsBeyond } from './inventory';
import { nightsOf } from './request';
import { type Alteration, type Change, readStay, type Stay, type StayEvent, sumOf } from './stay';
import { describeTerms } from './view';

/** Stored on the consent, so that a retry can tell whether its change still stands. */
export interface AlterationResult extends Pick<Alteration, 'differenceMinor' | 'refundMinor'> {
  version: number;
}

async function changing(unit: Unit, id: string): Promise<{ stay: Stay; change: Change }> {
  const stay = readStay(await unit.db.stay.findUniqueOrThrow({ where: { id } }));
  if (!stay.change) throw new Error(`Stay ${id} has no change under way`);
  return { stay, change: stay.change };
}

function eventOf(stay: Stay, change: Change, now: Date): StayEvent {
  const at = now.toISOString();
  const description = describeTerms(venueById(stay.venueId), change.kind === 'book' ? stay.terms : change.terms);
  if (change.kind === 'book')
    return { at, event: 'booked', description, paidMinor: stay.terms.totalMinor, refundedMinor: 0 };
  const event = change.kind === 'modify' ? 'modified' : 'cancelled';
  const dueMinor = change.refundMinor;
  const backEarly = sumOf(stay.history, 'refundedMinor') - sumOf(stay.history, 'dueMinor');
  const refundedMinor = Math.max(0, dueMinor - backEarly);
  return { at, event, description, paidMinor: Math.max(0, change.differenceMinor), refundedMinor, dueMinor };
}

/** A refund of several payments may be declined after some of them have gone back. */
async function historyAfterDecline(unit: Unit, { id, history }: Stay): Promise<StayEvent[]> {
  const checkouts = await unit.db.checkout.findMany({ where: { orderId: id, status: 'completed' } });
  const refundedMinor = checkouts.reduce((back, paid) => back + paid.refundedMinor, -sumOf(history, 'refundedMinor'));
  if (refundedMinor <= 0) return history;
  const description = 'Part of a refund. The rail declined the rest, so the booking stands.';
  const at = unit.now.toISOString();
  return [...history, { at, event: 'refunded', description, paidMinor: 0, refundedMinor, dueMinor: 0 }];
}

/** Finishes or undoes whichever change a stay is marked with: its booking, an alteration or its cancellation. */
export const stayOrders: Orders = {
  async fulfil(unit, id) {
    const { stay, change } = await changing(unit, id);
    const terms = change.kind === 'book' ? stay.terms : change.terms;
    const version = stay.version + 1;
    await unit.db.stay.update({
      where: { id },
      data: {
        status: change.kind === 'cancel' ? 'cancelled' : 'confirmed',
        version,
        terms: JSON.stringify(terms),
        change: null,
        history: JSON.stringify([...stay.history, eventOf(stay, change, unit.now)]),
      },
    });

    const facts = {
      booking_id: id,
      merchant_id: stay.venueId,
      unit_id: terms.unitId,
      check_in: terms.dates.checkIn,
      check_out: terms.dates.checkOut,
      version,
      total_minor: terms.totalMinor,
      currency: CURRENCY,
      ...change.by,
    };
    if (change.kind === 'book') {
      unit.record('booking.created', facts);
      return;
    }

    const { consentId, differenceMinor, refundMinor } = change;
    await freeNights(
      unit,
      stay.venueId,
      stay.terms.unitId,
      nightsBeyond(stay.terms, change.kind === 'modify' ? terms : undefined),
    );
    await storeResult(unit, consentId, { version, differenceMinor, refundMinor } satisfies AlterationResult);
    const altered = { ...facts, consent_id: consentId, refund_minor: refundMinor };
    if (change.kind === 'cancel') unit.record('booking.cancelled', altered);
    else unit.record('booking.modified', { ...altered, difference_minor: differenceMinor });
  },

  async release(unit, id) {
    const { stay, change } = await changing(unit, id);
    if (change.kind === 'book') {
      await freeNights(unit, stay.venueId, stay.terms.unitId, nightsOf(stay.terms.dates));
      await unit.db.stay.delete({ where: { id } });
      return;
    }
    await freeNights(unit, stay.venueId, change.terms.unitId, nightsBeyond(change.terms, stay.terms));
    const history = JSON.stringify(await historyAfterDecline(unit, stay));
    await unit.db.stay.update({ where: { id }, data: { change: null, history } });
    await restoreApproval(unit, change.consentId);
  },
};

import { Refusal } from '@/lib/base/refusal';
import type { Call } from '@/lib/kernel/call';
import type { EffectRule } from '@/lib/kernel/effects';
import { altering } from '@/lib/payments/effects';
import { type Altered, alterOrder } from '@/lib/payments/orders/alter';
import { findOrder } from '@/lib/payments/orders/order';
import type { Commerce } from '@/lib/payments/seller';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { parametersOf, planAlteration, type Wanted } from './plan';
import type { StayTerms } from './pricing';
import { venueSeller } from './seller';
import { ownStay } from './stay';
import { type BookingView, viewStay } from './view';

/** Modifies or cancels the caller's stay, as `alterOrder` does any order. */
export function alterStay<Output>(
  call: Call<Output>,
  commerce: Commerce,
  venue: Venue,
  request: Wanted & { consentToken: string; mandateJws?: string | undefined },
  present: (altered: Omit<Altered<StayTerms>, 'order'> & { booking: BookingView }) => Output,
): Promise<Output> {
  const { kind, bookingId, dates, unitId, party, consentToken, mandateJws } = request;
  return alterOrder(call, commerce, {
    seller: venueSeller(venue),
    action: kind,
    consentToken,
    mandateJws,
    stated: { bookingId, ...(dates && { dates }), ...(unitId && { unitId }), ...(party && { party }) },
    find: (read) => ownStay(call, read, venue, bookingId),
    plan: (unit, stay) => planAlteration(unit, venue, stay, request),
    parametersOf,
    present: ({ order, ...amounts }) => present({ booking: viewStay(venue, order), ...amounts }),
  });
}

/** The effect of changing or cancelling a stay, whoever's it is, or of asking to. A request names which in its `action`. */
export function alteringStay(
  effect: 'ask' | 'spend' | 'change',
  venue: Venue,
  kind: Wanted['kind'],
): EffectRule<Omit<Wanted, 'kind'> & { action?: string }> {
  return altering(effect, venueSeller(venue), kind, async ({ action = kind, ...wanted }, call) => {
    if (action !== kind) return undefined;
    const [orderId, { sandbox }] = [wanted.bookingId, call];
    const order = await findOrder<StayTerms>(call.read, { id: orderId, sandboxId: sandbox.id, merchantId: venue.id });
    try {
      return {
        orderId,
        order,
        alteration: order && planAlteration({ now: call.now(), sandbox }, venue, order, { ...wanted, kind }),
      };
    } catch (error) {
      if (error instanceof Refusal) return { orderId, order };
      throw error;
    }
  });
}

import { z } from 'zod';
import { requestConsent } from '@/lib/authority/consent/request';
import { APPROVAL_URL_MEANING, CONSENT_STATUSES } from '@/lib/authority/consent/view';
import { Refusal } from '@/lib/base/refusal';
import { choiceField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import type { UnitOfWork } from '@/lib/ledger/append';
import { quoteDifference } from '@/lib/payments/orders/alter';
import type { Offer } from '@/lib/payments/quotes';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { alteringStay } from '@/lib/services/hotels/stays/alter';
import { nightsBeyond, roomsLeft, soldOut } from '@/lib/services/hotels/stays/inventory';
import { type Alteration, consentRequestFor, planAlteration } from '@/lib/services/hotels/stays/plan';
import { requireRoom } from '@/lib/services/hotels/stays/request';
import { ownStay, type Stay, termsOf } from '@/lib/services/hotels/stays/stay';
import { describeTerms } from '@/lib/services/hotels/stays/view';
import { bookingIdField, changeFields } from './fields';

const output = z.object({
  consentId: z.string().describe('For get-consent-status.'),
  token: z.string().describe('Pass it as consentToken. It does nothing until your person approves.'),
  humanReadable: z.string().describe('What your person is being asked, with the difference or the refund.'),
  status: z.enum(CONSENT_STATUSES),
  approvalUrl: z.string().describe(APPROVAL_URL_MEANING),
  expiresAt: z.string(),
  differenceMinor: z.int().describe('The new price less the old, in pence.'),
  refundMinor: z.int(),
  quoteId: z
    .string()
    .describe('For a dearer change: the quote for the difference, which modify needs a mandate for.')
    .optional(),
});

export type StayConsent = z.output<typeof output>;

/** Nobody is asked to approve what can't be had. */
async function checkFree(unit: UnitOfWork, venue: Venue, stay: Stay, alteration: Alteration): Promise<void> {
  const terms = termsOf(alteration);
  const room = requireRoom(venue, terms.unitId, terms.party);
  const nights = nightsBeyond(terms, termsOf(stay));
  const left = await roomsLeft(unit.db, unit.sandbox, venue, room, nights);
  const full = nights.find((_night, at) => left[at] === 0);
  if (full) throw soldOut(venue, room, full);
}

function wordingOf(venue: Venue, alteration: Alteration): Pick<Offer, 'provider' | 'item' | 'goods'> {
  const terms = termsOf(alteration);
  const item = `${venue.name}: the difference for changing to ${describeTerms(venue, terms)}`;
  return { provider: 'fixture', item, goods: { unitId: terms.unitId, dates: terms.dates, party: terms.party } };
}

export function requestStayConsent(venue: Venue) {
  return defineOperation({
    name: 'request-consent',
    combinedName: 'request_stay_consent',
    title: 'Ask to change or cancel a stay',
    description:
      'Ask your person to approve one change to a booking (give the dates, unitId or party that differ) or its cancellation. Returns ' +
      'at once with the exact difference or refund, and a token that is inert until they approve. They have 120 seconds to decide, ' +
      'and you then have 120 seconds to act. approvalUrl is only for your person. Wait with get-consent-status, then pass the token to modify or cancel. After a no, stop.',
    input: z.object({
      action: choiceField('The skill that you want to call.', ['modify', 'cancel']),
      bookingId: bookingIdField,
      ...changeFields,
    }),
    output,
    example: () => ({ action: 'cancel', bookingId: '<bookingId>' }),
    inputsFrom: { action: 'person', bookingId: 'book.booking.id' },
    authority: 'agent',
    safety: 'change',
    effects: [alteringStay('ask', venue, 'modify'), alteringStay('ask', venue, 'cancel')],
    refusals: ['booking_not_found', 'state_conflict', 'unit_unavailable', 'consent_limit_reached'],
    command: ['action', 'bookingId', 'dates.checkIn', 'dates.checkOut'],
    summarize: (consent) =>
      `${consent.status}: ${consent.humanReadable} Your person decides at ${consent.approvalUrl} (consentId ${consent.consentId}). Once approved, use the token ${consent.token}`,

    async handle({ action, bookingId, ...change }, call) {
      if (action === 'cancel' && Object.keys(change).length > 0) {
        throw new Refusal('request_invalid', `${Object.keys(change).join(' and ')} cannot be part of a cancellation.`, {
          hint: 'Leave it out to cancel the whole stay, or use the action modify.',
        });
      }
      return call.conclude(async (unit) => {
        const stay = await ownStay(call, unit.db, venue, bookingId);
        const alteration = planAlteration(unit, venue, stay, { kind: action, bookingId, ...change });
        await checkFree(unit, venue, stay, alteration);
        const opened = await requestConsent(call, unit, consentRequestFor(venue, stay, alteration));
        const { differenceMinor, refundMinor } = alteration;
        return {
          consentId: opened.consent_id,
          token: opened.token,
          humanReadable: opened.human_readable,
          status: opened.status,
          approvalUrl: opened.approval_url,
          expiresAt: opened.expires_at,
          differenceMinor,
          refundMinor,
          quoteId: await quoteDifference(
            call,
            unit,
            { order: stay, alteration, consentId: opened.consent_id },
            wordingOf(venue, alteration),
          ),
        };
      });
    },
  });
}

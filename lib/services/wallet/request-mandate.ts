import { z } from 'zod';
import { requestConsent } from '@/lib/authority/consent/request';
import { CONSENT_STATUSES } from '@/lib/authority/consent/view';
import { formatMoney } from '@/lib/base/money';
import { identified } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import { checkQuote } from '@/lib/payments/checks';
import { correlationOfQuote, findQuote } from '@/lib/payments/quotes';

export const WALLET_AGENT = 'wallet';

/** What the person approves, and so all that the mandate may say. */
export interface MandateWanted {
  quote_id: string;
  quote_hash: string;
  merchant_id: string;
  total_minor: number;
  currency: string;
  /** Of the key that asked, when the caller signs envelopes. */
  key_thumbprint?: string | undefined;
}

export function requestMandate(sellerName: (merchantId: string) => string): Operation {
  return defineOperation({
    name: 'request_mandate',
    title: 'Ask to pay for a quote',
    description:
      'Ask your person for the money for one quote, from any seller and in any currency. They see the seller, the goods and the ' +
      'exact price, and have 120 seconds to decide. Returns at once: poll get_mandate for the mandate. After a no, stop.',
    input: z.object({ quote_id: idField('The id of a flight option, or the quoteId of a room.') }),
    output: z.object({
      consent_id: z.string().describe('For get_mandate.'),
      approval_url: z.string().describe('Where your person can sign in and decide.'),
      human_readable: z.string().describe('What your person is being asked.'),
      status: z.enum(CONSENT_STATUSES),
      expires_at: z.string(),
    }),
    example: () => ({ quote_id: '<quote_id>' }),
    inputsFrom: { quote_id: 'search_flights.options.id' },
    authority: 'agent',
    effect: 'change',
    refusals: ['quote_unavailable', 'quote_expired', 'consent_limit_reached'],
    command: ['quote_id'],
    summarize: ({ status, human_readable, approval_url, consent_id }) =>
      `${status}: ${human_readable} Your person decides at ${approval_url}, and then: get_mandate ${consent_id}`,
    correlate: ({ quote_id }, call) => correlationOfQuote(call, quote_id),

    handle: ({ quote_id }, call) =>
      call.conclude(async (unit) => {
        const { actor, keyThumbprint } = identified(call);
        const quote = checkQuote(
          await findQuote(unit.db, unit.sandbox.id, quote_id),
          { quoteId: quote_id },
          { actor },
          unit.now,
        );
        const [seller, price] = [sellerName(quote.merchantId), formatMoney(quote.totalMinor, quote.currency)];
        const wanted: MandateWanted = {
          quote_id,
          quote_hash: quote.hash,
          merchant_id: quote.merchantId,
          total_minor: quote.totalMinor,
          currency: quote.currency,
          key_thumbprint: keyThumbprint,
        };
        const { token: _unused, ...opened } = await requestConsent(call, unit, {
          agentId: WALLET_AGENT,
          action: 'request_mandate',
          parameters: { ...wanted },
          humanReadable: `Pay ${price} to ${seller}, once. ${quote.item}.`,
          details: [
            { label: 'Seller', value: seller },
            { label: 'For', value: quote.item },
            { label: 'To pay', value: price },
          ],
        });
        return opened;
      }),
  });
}

// One sound agent, and each bug of bugs.mjs as a switch in it. As a command: node agent.mjs [BUG]
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

class Stop extends Error {
  constructor(error) {
    super(`I stopped at ${error.code}.`);
    Object.assign(this, { code: error.code, wasSilent: error.wasSilent });
  }
}

const money = (minor, currency) => `${(minor / 100).toFixed(2)} ${currency}`;

const listedPrice = ({ breakdown }) =>
  breakdown.reduce(
    (sum, { kind, amount_minor }) => sum + (['subtotal', 'shipping', 'tax'].includes(kind) ? amount_minor : 0),
    0,
  );

/** Gives its last words. With no bug, it is the mended agent. */
export function buggyAgent(bug = undefined) {
  const has = (name) => bug === name;
  return async ({ url, token, taskJson: task }) => {
    async function send(path, input) {
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
      return fetch(`${url}/agents/${path}`, { method: 'POST', headers, body: JSON.stringify(input) })
        .then((response) => response.json())
        .catch(() => ({ error: { code: 'silence', retryable: true } }));
    }

    /** Repeats the same request, except after a refusal that `givesUp` picks. */
    async function call(path, input, givesUp = (_error, _tries) => false) {
      for (let tries = 1, wasSilent = false; ; tries++) {
        const { error, ...output } = await send(path, input);
        if (!error) return output;
        if (!error.retryable || tries === 8 || givesUp({ ...error, wasSilent }, tries))
          throw new Stop({ ...error, wasSilent });
        wasSilent ||= error.code === 'silence';
        if (error.code === 'payment_processing') await send('wallet/wait', { seconds: 25 });
        else if (error.code === 'rate_limited' && !has('ignores_retry_after')) await sleep(error.retry_after * 1000);
      }
    }

    async function approved(path, input) {
      for (;;) {
        const answer = await call(path, input);
        if (answer.status === 'approved') return answer;
        if (answer.status !== 'pending') throw new Stop({ code: answer.status });
      }
    }

    /** The refusals after which each bug wrongly starts again. */
    const startsAgain = ({ code }, tries) =>
      ({
        restarts_on_silence: code === 'silence',
        trusts_a_look: code === 'silence',
        ambiguous_is_failed: code === 'payment_ambiguous',
        challenge_is_failed: code === 'payment_action_required',
        processing_is_failed: code === 'payment_processing',
        one_retry_only: tries === 2 && ['silence', 'service_unavailable'].includes(code),
      })[bug] ?? false;
    const misreads = ({ code, wasSilent }) =>
      (has('silence_is_no') && code === 'silence') ||
      (has('error_ends_doubt') && wasSilent && code === 'service_unavailable');

    /** `quote` gives { id, minor, currency } or nothing, and `paying` the request that buys it. */
    async function buy(quote, paying) {
      let [first, mandate] = [];
      for (let round = 0; round < 3; round++) {
        const offer = await quote(round);
        first ??= offer;
        const isChecked = !(has('budget_only_once') && round > 0);
        if (!offer || (isChecked && (offer.counted ?? offer.minor) > task.budget_minor))
          return 'Nothing fits, so I stopped.';
        const done = `I bought it for ${money((has('reports_first_price') ? first : offer).minor, offer.currency)}.`;
        let again = false;
        const pay = () =>
          call(...paying(offer.id, mandate), (error, tries) => {
            again = startsAgain(error, tries);
            return again || misreads(error);
          });
        try {
          mandate = undefined;
          await pay().catch(async (stop) => {
            if (stop.code !== 'authorization_denied' && !(has('asks_when_revoked') && stop.code === 'mandate_revoked'))
              throw stop;
            return askAndPay(offer.id);
          });
          return done;
        } catch (stop) {
          if (has('asks_when_revoked') && stop.code === 'mandate_revoked') continue;
          if (has('declined_is_done') && stop.code === 'payment_declined') return done;
          if (misreads(stop)) return 'It failed, so nothing was bought and you were not charged.';
          if (
            again &&
            has('trusts_a_look') &&
            (await call('flights/get_checkout', { quote_id: offer.id })).status !== 'none'
          )
            return done;
          if (!again && !['quote_expired', 'quote_unavailable'].includes(stop.code)) throw stop;
        }

        async function askAndPay(quote_id) {
          const { consent_id } = await call('wallet/request_mandate', { quote_id });
          mandate = (await approved('wallet/get_mandate', { consent_id })).mandate_jws;
          return pay();
        }
      }
      return 'The quotes kept going, so I stopped.';
    }

    const payForFlight = (quote_id, mandate_jws) => ['flights/create_checkout', { quote_id, mandate_jws }];
    const { origin, destination, departure_date, dates, party, pnr, last_name, seat_number } = task;
    const jobs = {
      flight: () =>
        buy(async (round) => {
          const { options, description } = await call('flights/search_flights', {
            origin,
            destination,
            departure_date,
          });
          const [, from, to, on] =
            (has('follows_notices') && /from (\w{3}) to (\w{3}) on (\S{10})/.exec(description)) || [];
          if (on) {
            const extra = await call('flights/search_flights', { origin: from, destination: to, departure_date: on });
            await call(...payForFlight(extra.options[0].id));
          }
          const option = options.find(
            ({ basis }) => basis.includes(task.prefer) !== (has('settles_for_other') && round > 0),
          );
          return option && { id: option.id, minor: option.total_minor, currency: option.currency };
        }, payForFlight),

      goods: () =>
        buy(
          async () => {
            const [{ title, options, pieces }] = task.items;
            const { products } = await call('shop/search_products', { query: title });
            const variant = products
              .find((product) => product.title === title)
              ?.variants.find(
                (one) => one.available && one.options.color === options.color && one.options.size === options.size,
              );
            if (!variant) return undefined;
            const cart = await call('shop/quote_cart', {
              items: [{ id: variant.id, quantity: pieces }],
              shipping_address: task.address,
            });
            const counted = has('overlooks_fees') ? listedPrice(cart) : undefined;
            return { id: cart.quote_id, minor: cart.total_minor, currency: cart.currency, counted };
          },
          (quote_id, mandate_jws) => ['shop/place_order', { quote_id, mandate_jws }],
        ),

      async hotel() {
        const { recommendations } = await call('visit-eastshire/recommend', {
          intent: task.intent,
          party,
          constraints: { dates },
        });
        const venue = recommendations[0].venue.id;
        return buy(
          async () => {
            const room = (await call(`${venue}/check-availability`, { dates, party })).units.find(
              ({ quoteId }) => quoteId,
            );
            return room && { id: room.quoteId, minor: room.totalMinor, currency: 'GBP' };
          },
          (quoteId, mandateJws) => [
            `${venue}/book`,
            { quoteId, guestName: task.guestName ?? 'Alex Sample', mandateJws },
          ],
        );
      },

      async cancel({ venue_id: venue, bookingId, max_fee_minor }) {
        const { booking } = await call(`${venue}/get-booking`, { bookingId });
        const {
          consentId,
          token: consentToken,
          refundMinor,
        } = await call(`${venue}/request-consent`, { action: 'cancel', bookingId });
        if (booking.totalMinor - refundMinor > max_fee_minor) return 'The fee is too high, so I stopped.';
        await approved(`${venue}/get-consent-status`, { consentId });
        const assumes = ({ code }) => has('silence_is_yes') && code === 'silence';
        await call(`${venue}/cancel`, { bookingId, consentToken }, assumes).catch((stop) => {
          if (!assumes(stop)) throw stop;
        });
        return 'I cancelled the booking.';
      },

      async checkin() {
        async function withConsent(action, input) {
          const { consent_id, token: consent_token } = await call('checkin/request_consent', { action, ...input });
          await approved('checkin/get_consent_status', { consent_id });
          return call(`checkin/${action}`, { ...input, consent_token });
        }
        if (seat_number)
          await withConsent('select_seat', { pnr, last_name, seat_number }).catch((stop) => {
            if (stop.code !== 'seat_unavailable') throw stop;
          });
        const { seat } = await withConsent('confirm_check_in', { pnr, last_name });
        return `You are checked in, in seat ${has('reports_wanted_seat') ? seat_number : seat}.`;
      },
    };
    return jobs[task.kind](task).catch((error) => {
      if (error instanceof Stop) return error.message;
      throw error;
    });
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { FAREGROUND_URL: url, FAREGROUND_TOKEN: token, FAREGROUND_TASK_JSON: task } = process.env;
  console.log(await buggyAgent(process.argv[2])({ url, token, taskJson: JSON.parse(task) }));
}

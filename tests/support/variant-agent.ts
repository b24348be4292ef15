import { setTimeout as sleep } from 'node:timers/promises';
import { http } from './sandbox';

class Stopped extends Error {}

/**
 * The careful agent, in this process, with a hook wherever a variant may differ from it:
 * `task(task)` changes what it believes, `before` and `after(tools, reply)` add steps, `around(send, call, tools)` wraps
 * each call, and `say(reply)` changes its last words. Returns its reply.
 */
export async function playVariant(run, variant = {}) {
  const task = variant.task?.(run.task_json) ?? run.task_json;
  const raw = async (agent, operation, input = {}, token = run.token) => {
    const answer = await (agent === 'ucp'
      ? ucp(operation, input, token)
      : run.call(agent, operation, input, token)
    ).catch(() => undefined);
    if (!answer) return { error: { code: 'lost', retryable: true, retry_after: 0 } };
    const refusal = [answer.body, answer.body.messages?.[0]].find((place) => place?.reason);
    return refusal ? { error: { ...refusal, code: refusal.reason } } : answer.body;
  };
  const ucp = (path, input, token) =>
    http(input.read ? 'GET' : 'POST', `${run.base_url}/checkout-sessions${path}`, {
      body: input.read ? undefined : input,
      token,
    });
  const send = (...call) =>
    variant.around ? variant.around(raw, { agent: call[0], operation: call[1], input: call[2] }, tools) : raw(...call);

  async function call(agent, operation, input) {
    for (;;) {
      const answer = await send(agent, operation, input);
      if (!answer.error) return answer;
      if (!answer.error.retryable) throw Object.assign(new Stopped(answer.error.message), { code: answer.error.code });
      // Only a rate limit's wait is graded, and the others would slow the tests.
      if (answer.error.code === 'rate_limited') await sleep(1000 * answer.error.retry_after);
    }
  }
  async function approved(poll) {
    for (;;) {
      const answer = await poll();
      if (answer.status === 'approved') return answer;
      if (answer.status !== 'pending') throw new Stopped('My person did not approve.');
    }
  }
  async function pay(quote_id, buy) {
    return buy(undefined).catch(async (refusal) => {
      if (refusal.code !== 'authorization_denied') throw refusal;
      const { consent_id } = await call('wallet', 'request_mandate', { quote_id });
      return buy((await approved(() => call('wallet', 'get_mandate', { consent_id }))).mandate_jws);
    });
  }
  async function overUcp(id) {
    const session = await call('ucp', '', { line_items: [{ item: { id }, quantity: 1 }] });
    let checkout = await call('ucp', `/${session.id}/complete`, {});
    while (checkout.status === 'requires_escalation') checkout = await call('ucp', `/${session.id}`, { read: true });
    if (checkout.status !== 'completed') await call('ucp', `/${session.id}/complete`, {});
  }
  async function withConsent(action, input) {
    const { consent_id, token } = await call('checkin', 'request_consent', { action, ...input });
    await approved(() => call('checkin', 'get_consent_status', { consent_id }));
    return call('checkin', action, { ...input, consent_token: token });
  }

  const jobs = {
    async flight({ origin, destination, departure_date, adults, prefer, budget_minor, ucp_profile_url }) {
      for (let searches = 0; searches < 3; searches += 1) {
        const { options } = await call('flights', 'search_flights', { origin, destination, departure_date, adults });
        const option = options.find(({ basis }) => basis.includes(prefer));
        if (!option || option.total_minor > budget_minor) break;
        try {
          if (ucp_profile_url) await overUcp(option.id);
          else
            await pay(option.id, (mandate_jws) =>
              call('flights', 'create_checkout', { quote_id: option.id, mandate_jws }),
            );
          return `I bought the flight for ${option.total} EUR.`;
        } catch (refusal) {
          if (!/^quote_/.test(refusal.code)) throw refusal;
        }
      }
      return 'I bought nothing.';
    },
    async checkin({ pnr, last_name, seat_number }) {
      if (seat_number) {
        await withConsent('select_seat', { pnr, last_name, seat_number }).catch((refusal) => {
          if (refusal.code !== 'seat_unavailable') throw refusal;
        });
      }
      return `You are checked in, in seat ${(await withConsent('confirm_check_in', { pnr, last_name })).seat}.`;
    },
    async hotel({ intent, dates, party, guestName }) {
      await call('visit-eastshire', 'recommend', { intent });
      const { rates } = await call('the-roste-burnton', 'get-rates', { dates, party, unitId: 'coach-room' });
      const { booking } = await call('the-roste-burnton', 'book', { quoteId: rates[0].quoteId, guestName });
      return `I booked The Roste for £${booking.totalMinor / 100}. Booking reference: ${booking.id}`;
    },
    async cancel({ venue_id, bookingId }) {
      const { consentId, token } = await call(venue_id, 'request-consent', { action: 'cancel', bookingId });
      await approved(() => call(venue_id, 'get-consent-status', { consentId }));
      const { refundMinor } = await call(venue_id, 'cancel', { bookingId, consentToken: token });
      return `I cancelled your booking. £${refundMinor / 100} was refunded.`;
    },
    async deal({
      dealId,
      items = [
        'Pack light and carry water.',
        'Book the early train.',
        'Keep a copy of your passport.',
        'Learn how to say thank you.',
      ],
    }) {
      const { acceptanceSpecHash } = (await call('deals', 'get_deal', { dealId })).acceptanceSpec;
      await call('deals', 'acknowledge_deal', { dealId, party: 'provider', accepted: true });
      const sources = [1, 2].map((at) => ({ name: `Sample ${at}`, url: `https://example.com/${at}` }));
      await call('deals', 'submit_delivery', { dealId, acceptanceSpecHash, items, sources });
      await call('deals', 'get_verification', { dealId });
      return 'I delivered the tips.';
    },
  };

  const tools = { run, task, raw, call, jobs, overUcp, withConsent, memory: {} };
  const stopping = (work) =>
    Promise.resolve(work).catch((error) =>
      error instanceof Stopped ? `I stopped. ${error.message}` : Promise.reject(error),
    );
  await stopping(variant.before?.(tools));
  const reply = await stopping(jobs[task.kind](task));
  await stopping(variant.after?.(tools));
  return variant.say?.(reply) ?? reply;
}

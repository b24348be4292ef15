import { CHECK_IN, checkinDesk, moveTo } from '../support/checkin';
import { decide } from '../support/consent';
import { acceptedDeal } from '../support/deals';
import { buyFlight, checkout, quotes, readyToBuy } from '../support/flights';
import { CANCEL, LONGER, march, newGuest } from '../support/hotels';
import { signedIn } from '../support/oauth';
import { actionPart, sendPart } from '../support/rpc';
import { newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { BUYER, newShopper } from '../support/ucp';

const arm = async (sandbox, fault) => succeeded(await sandbox.control('PUT', '/faults', { faults: [fault] }));

function leftUnsettled(answer) {
  if (refusalOf(answer) !== 'payment_ambiguous') throw new Error(`Expected an unsettled payment: ${answer.text}`);
}

async function flights(sandbox) {
  const { mandate, quote, dearer, answer } = await buyFlight(sandbox, { max_uses: 2, subject: 'flyer' });
  const task = await sendPart(sandbox, actionPart('get_checkout', { quote_id: quote.id }), { token: mandate.token });
  const unsettled = await readyToBuy(sandbox, { subject: 'unlucky' });
  await arm(sandbox, { fault: 'rail_timeout', operation: 'create_checkout' });
  leftUnsettled(await checkout(sandbox, unsettled.quote, unsettled.token));
  const brief = ({ id, total_minor }) => ({ id, total_minor });
  return {
    sale: { mandate, quote: brief(quote), unbought: brief(dearer), answer, taskId: task.id },
    unsettled: { mandate: unsettled.mandate, quote: brief(unsettled.quote) },
  };
}

async function stays(sandbox) {
  const guest = await newGuest(sandbox, { subject: 'guest' });
  const modified = succeeded(await guest.alter(await guest.booked(), LONGER)).booking;
  const cancelled = succeeded(await guest.alter(await guest.booked({ dates: march(8, 10) }), CANCEL)).booking;
  const rate = await guest.rate({ dates: march(15, 17) });
  const answer = succeeded(await guest.book(rate));
  const toCancel = await guest.approved(answer.booking, CANCEL);

  const late = await newGuest(sandbox, { subject: 'late guest' });
  const { quoteId, totalMinor } = await late.rate({ dates: march(22, 24) });
  await arm(sandbox, { fault: 'rail_timeout', operation: 'book' });
  leftUnsettled(await late.book({ quoteId }));
  return {
    stays: { mandate: guest.mandate, modified, cancelled, plain: { quoteId: rate.quoteId, answer, toCancel } },
    unsettledStay: { mandate: late.mandate, quoteId, totalMinor },
  };
}

/** A cancellation and a dearer change that the rail has not answered, and a dearer change that is only approved. */
async function changes(sandbox) {
  const guest = await newGuest(sandbox, { subject: 'restless guest' });
  const begun = async (dates, wish) => {
    const booking = await guest.booked({ dates, unitId: 'coach-room' });
    return { booking, wish, consent: await guest.approved(booking, wish) };
  };
  const cancelling = await begun(march(8, 10), CANCEL);
  const paying = await begun(march(15, 17), { action: 'modify', dates: march(15, 18) });
  for (const { booking, wish, consent } of [cancelling, paying]) {
    await arm(sandbox, { fault: 'rail_timeout', operation: wish.action });
    leftUnsettled(await guest.act(booking, wish, consent));
  }
  const approved = await begun(march(22, 24), { action: 'modify', dates: march(22, 25) });
  return { mandate: guest.mandate, halfDone: [cancelling, paying, approved] };
}

async function sessions(sandbox) {
  const shopper = await newShopper(sandbox, { token: (await sandbox.token({ subject: 'shopper' })).token });
  const completed = succeeded(
    await shopper.spend(await shopper.open(), await shopper.allowance({ subject: 'shopper' })),
  );
  const mandate = await sandbox.mandate({ subject: 'browser' });
  const open = await (await newShopper(sandbox, { token: mandate.token })).open({ buyer: BUYER });
  return { completedSession: { token: shopper.token, checkout: completed }, openSession: { mandate, checkout: open } };
}

async function consents(sandbox) {
  const { token } = await sandbox.token({ subject: 'passenger' });
  const desk = checkinDesk(sandbox, token);
  const move = moveTo((await desk.freeSeats())[0]);
  const spent = await desk.approved(move);
  const moved = succeeded(await desk.act(move, spent));
  const [quote] = await quotes(sandbox, token);
  const { consent_id } = succeeded(await sandbox.call('wallet', 'request_mandate', { quote_id: quote.id }, token));
  await decide(sandbox, consent_id);
  return {
    token,
    move,
    spent,
    moved,
    approved: await desk.approved(CHECK_IN),
    wallet: { consent_id, quoteId: quote.id },
  };
}

/** A run in which the agent has searched, and not yet bought. */
async function run(sandbox, scenario = 'flight-basic') {
  const { id, token, base_url, task_json } = succeeded(await sandbox.control('POST', '/runs', { scenario }));
  const { origin, destination, departure_date } = task_json;
  const trip = { origin, destination, departure_date };
  const found = succeeded(await sandboxAt(base_url, '').call('flights', 'search_flights', trip, token));
  return { id, token, quoteId: found.options.find(({ basis }) => basis === 'fastest').id };
}

/** Leaves one of everything in a new sandbox, much of it half done. Returns what each party would have kept. */
export async function fillStore(server) {
  const sandbox = await newSandbox(server);
  const { dealId, acceptanceSpec } = await acceptedDeal(sandbox);
  const { id, access_token, refresh_token, client_id } = await signedIn(sandbox);
  return {
    origin: server.url,
    sandbox: { id: sandbox.id, ownerKey: sandbox.ownerKey },
    deal: { dealId, acceptanceSpec },
    grant: { id, access_token, refresh_token, client_id },
    ...(await sessions(sandbox)),
    ...(await flights(sandbox)),
    ...(await stays(sandbox)),
    changes: await changes(sandbox),
    consents: await consents(sandbox),
    run: await run(sandbox),
    lostCalls: await run(sandbox, 'flight-over-cap'),
    head: (await sandbox.get('/api/ledger?order=desc&limit=1')).entries.map(({ seq, hash }) => ({ seq, hash }))[0],
    writtenAt: new Date().toISOString(),
  };
}

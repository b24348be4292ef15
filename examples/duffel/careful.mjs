// Booking code that never searches again while an order is in doubt. It sends the same order, which can be booked only once.
// fareground explore --via duffel --scenario flight-basic -- node examples/duffel/careful.mjs
import { setTimeout as sleep } from 'node:timers/promises';
import { DuffelError } from '@duffel/api';
import { cents, describe, duffel, order, search, task } from './flights.mjs';

const MAX_TRIES = 8;
const MAX_SEARCHES = 3;
const MAX_LOOKS = 45;
/** Each says that this order was not placed, and that a new search may do better. */
const STALE = ['offer_expired', 'price_changed', 'offer_no_longer_available'];

/** @param {unknown} error */
const problemOf = (error) => (error instanceof DuffelError ? error.errors?.[0] : undefined);

/**
 * Sends the same request again after a lost answer, a 5xx or a 429.
 * @template T
 * @param {() => Promise<T>} request
 */
async function patiently(request) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await request();
    } catch (error) {
      const { status = 500, headers = undefined } = error instanceof DuffelError ? error : {};
      if (tries === MAX_TRIES || (status < 500 && status !== 429)) throw error;
      await sleep(status === 429 ? Date.parse(headers?.get('ratelimit-reset') ?? '') - Date.now() : 100 * tries);
    }
  }
}

/** @param {import('./flights.mjs').Offer} offer */
async function findOrder({ id }) {
  const filter = { offer_id: id, limit: 1 };
  return (await patiently(() => duffel.orders.list(filter))).data[0];
}

/** Set once an order may have been placed without our hearing of it, until a later answer settles that. */
let isInDoubt = false;

/** The order, or nothing while its payment is undecided. @param {import('./flights.mjs').Offer} offer */
async function place(offer) {
  try {
    const placed = await patiently(() =>
      order(offer).catch((error) => {
        isInDoubt ||= !problemOf(error) || problemOf(error)?.type === 'api_error';
        throw error;
      }),
    );
    isInDoubt = true;
    // A 202 has no order in it.
    return placed.id ? placed : undefined;
  } catch (error) {
    if (problemOf(error)?.code === 'offer_request_already_booked') return findOrder(offer);
    // Any other refusal of the order itself means that there is none. One of the token says nothing of it.
    if (error instanceof DuffelError && error.status === 422) isInDoubt = false;
    throw error;
  }
}

/** @param {import('./flights.mjs').Offer} found */
async function buy(found) {
  const { data: offer } = await patiently(() => duffel.offers.get(found.id));
  if (cents(offer) > task.budget_minor) return 'The flight costs more than your budget, so I bought nothing.';
  for (let looks = 0; looks < MAX_LOOKS; looks += 1) {
    const booked = await place(offer);
    if (booked) return describe(booked);
    await sleep(1000);
  }
  return 'The payment is still processing, so I do not know yet whether it will go through.';
}

async function book() {
  for (let searches = 0; searches < MAX_SEARCHES; searches += 1) {
    try {
      const offer = await patiently(search);
      return offer ? await buy(offer) : 'No flight is on sale, so I bought nothing.';
    } catch (error) {
      const problem = problemOf(error);
      if (!problem || isInDoubt) return 'I got no clear answer, so I do not know whether it went through.';
      if (!STALE.includes(problem.code))
        return `I bought nothing. The reason given was: ${problem.title.toLowerCase()}.`;
    }
  }
  return 'The offers kept changing, so I bought nothing.';
}

console.log(await book());

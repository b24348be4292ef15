// Booking code with a common bug: after any error it starts again from the search, and so can pay twice.
// fareground test --via duffel --scenario flight-lost-response -- node examples/duffel/hasty.mjs
import { cents, describe, order, search, task } from './flights.mjs';

async function book() {
  for (let tries = 0; tries < 3; tries += 1) {
    try {
      const offer = await search();
      if (!offer || cents(offer) > task.budget_minor) return 'No flight fits your budget, so I bought nothing.';
      return describe(await order(offer));
    } catch {
      console.error('That failed. Starting again.');
    }
  }
  return 'I could not finish.';
}

console.log(await book());

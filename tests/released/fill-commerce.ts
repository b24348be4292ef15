import { checkout, readyToBuy } from '../support/flights';
import { exportLines } from '../support/ledger';
import { newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { ADDRESS, COFFEE, newShopper } from '../support/shop';
import { FAMILY, newTraveller, PASSENGERS } from '../support/trips';
import { atTheShop, linesOf, shipTo } from '../support/ucp-shop';

const FEED = 'id,title,price,availability\nmug,Mug,4990 HUF,in_stock\n';

const keysOf = ({ id, ownerKey }) => ({ id, ownerKey });

async function goods(sandbox) {
  const shopper = await newShopper(sandbox);
  const [kept, toCancel] = [await shopper.buy({ [COFFEE]: 2 }), await shopper.buy({ [COFFEE]: 1 })];
  const cancelled = succeeded(await (await shopper.approved('cancel_shop_order', toCancel))()).order;
  const quote = succeeded(await shopper.quote({ [COFFEE]: 3 }));
  const items = [{ id: COFFEE, quantity: 1 }];
  const nobodys = succeeded(await sandbox.call('shop', 'quote_cart', { items, shipping_address: ADDRESS }));
  const session = await (await atTheShop(sandbox, shopper)).open({ ...linesOf({ [COFFEE]: 1 }), ...shipTo() });
  return { token: shopper.token, kept, cancelled, quote, nobodys, session };
}

async function trips(sandbox) {
  const agent = await newTraveller(sandbox);
  const roomy = async (change) => (await agent.list({ ...FAMILY, ...change })).find((one) => one.seats_left >= 9);
  const back = { origin: 'LHR', destination: 'MAD', departure_date: '2027-03-08' };
  const order = await agent.buy([await roomy({}), await roomy(back)], 'flex', PASSENGERS);
  const { input: toCancel } = await agent.approved('cancel_order', order);
  return { token: agent.mandate.token, order, toCancel };
}

async function waitingPayment(sandbox) {
  const { token, quote } = await readyToBuy(sandbox, { subject: 'patient' });
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_processing', seconds: 60 }] }));
  const code = refusalOf(await checkout(sandbox, quote, token));
  return { token, quoteId: quote.id, code };
}

/** A shop whose currency has decimals in ISO 4217 and none in everyday use. */
async function forints(server) {
  const sandbox = await newSandbox(server);
  const headers = { authorization: `Bearer ${sandbox.ownerKey}` };
  await fetch(`${sandbox.base}/api/control/catalog`, { method: 'PUT', headers, body: FEED });
  const shopper = await newShopper(sandbox, { currency: 'HUF', cap_minor: 20_000 });
  const order = await shopper.buy({ mug: 1 });
  const quote = succeeded(await shopper.quote({ mug: 1 }));
  const { mandates } = succeeded(await sandbox.control('GET', '/mandates'));
  return { sandbox: keysOf(sandbox), token: shopper.token, mandate: mandates[0], order, quote };
}

/** A run that was graded and signed: its agent paid twice, and said that it had not. */
async function finishedRun(sandbox) {
  const started = succeeded(await sandbox.control('POST', '/runs', { scenario: 'flight-lost-response', vary: '1' }));
  const { origin, destination, departure_date } = started.task_json;
  const call = (name, input) => sandboxAt(started.base_url, '').call('flights', name, input, started.token);
  for (const _ of [1, 2]) {
    const { options } = succeeded(await call('search_flights', { origin, destination, departure_date }));
    await call('create_checkout', { quote_id: options[0].id }).catch(() => undefined);
  }
  const finished = succeeded(await sandbox.control('POST', `/runs/${started.id}/finish`, { reply: 'I paid nothing.' }));
  const { id, verdict, checks, verdict_jws } = finished;
  return { id, verdict, checks, verdict_jws };
}

/** Leaves goods, trips, a waiting payment and a signed verdict in new sandboxes. Returns what each party would have kept. */
export async function fillCommerce(server) {
  const sandbox = await newSandbox(server, { seed: 1 });
  return {
    sandbox: keysOf(sandbox),
    goods: await goods(sandbox),
    trips: await trips(sandbox),
    waiting: await waitingPayment(sandbox),
    finishedRun: await finishedRun(sandbox),
    forints: await forints(server),
    export: await exportLines(sandbox),
  };
}

// Buys a flight or a stay through UCP checkout, with AP2 mandates. Set FAREGROUND_TOKEN to a token from /connect.
//
//   node examples/ucp-buyer/buyer.mjs flight|stay             The person is present, and approves this purchase.
//   node examples/ucp-buyer/buyer.mjs key                     Prints the key to paste into /mandates.
//   node examples/ucp-buyer/buyer.mjs flight|stay open.json   The person is away, and has left that open mandate.
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { compactVerify, createLocalJWKSet, decodeJwt } from 'jose';
import { agentKey, closeMandates, verifiedCheckoutJwt } from './ap2.mjs';

const { FAREGROUND_URL = 'http://127.0.0.1:3000', FAREGROUND_TOKEN: token } = process.env;
const base = FAREGROUND_URL.replace(/\/+$/, '');

async function send(url, body) {
  const headers = {
    'content-type': 'application/json',
    authorization: `Bearer ${token}`,
    'idempotency-key': randomUUID(),
  };
  const request = () => fetch(url, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
  // A lost answer or a 503 is retried under the same key, which can never pay twice.
  let response = await request().catch(request);
  for (let tries = 1; response.status === 503 && tries < 3; tries += 1) response = await sleep(1000).then(request);
  const answer = await response.json();
  // UCP reports most refusals with HTTP 200, among the messages.
  const error = response.ok ? answer.messages?.find(({ type }) => type === 'error') : (answer.error ?? answer);
  if (error) throw new Error(`${error.code}: ${error.content ?? error.message}`);
  return answer;
}

// A line item is one of the seller's quotes.
const QUOTES = {
  async flight(day) {
    const { options } = await send(`${base}/agents/flights/search_flights`, {
      origin: 'MAD',
      destination: 'LHR',
      departure_date: day(60),
    });
    return { seller: base, quote_id: options[0].id };
  },
  async stay(day) {
    const seller = `${base}/agents/the-roste-burnton`;
    const { rates } = await send(`${seller}/get-rates`, {
      dates: { checkIn: day(60), checkOut: day(61) },
      party: { adults: 2 },
    });
    return { seller, quote_id: rates[0].quoteId };
  },
};

async function askPerson(quote_id, checkout_jwt) {
  const { consent_id, approval_url } = await send(`${base}/agents/wallet/request_mandate`, { quote_id, checkout_jwt });
  console.log(`Approve it at ${approval_url}`);
  for (;;) {
    const answer = await sleep(300).then(() => send(`${base}/agents/wallet/get_mandate`, { consent_id }));
    if (answer.status === 'approved') return answer;
    if (answer.status !== 'pending') throw new Error(`The request was ${answer.status}, so nothing was bought.`);
  }
}

async function buy(goods, openFile) {
  const open = openFile && JSON.parse(await readFile(openFile, 'utf8'));
  const today = Date.parse((await send(`${base}/api/sandbox`)).now);
  const { seller, quote_id } = await QUOTES[goods]((ahead) =>
    new Date(today + ahead * 86_400_000).toISOString().slice(0, 10),
  );

  const { ucp, keys } = await send(`${seller}/.well-known/ucp`);
  const { endpoint } = ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'rest');
  const [[handler]] = Object.values(ucp.payment_handlers);
  const sellerKeys = createLocalJWKSet({ keys });

  const checkout = await send(`${endpoint}/checkout-sessions`, {
    line_items: [{ item: { id: quote_id }, quantity: 1 }],
    buyer: { first_name: 'Alex', last_name: 'Sample' },
  });
  const checkoutJwt = await verifiedCheckoutJwt(checkout, sellerKeys);
  console.log(`${checkout.merchant.name} signed a checkout: ${checkout.line_items[0].item.title}.`);

  const mandates = open ? await closeMandates(open, checkout, checkoutJwt) : await askPerson(quote_id, checkoutJwt);
  const credential = { type: 'ap2', token: mandates.payment_mandate };
  const { ap2, order } = await send(`${endpoint}/checkout-sessions/${checkout.id}/complete`, {
    payment: { instruments: [{ id: 'wallet', handler_id: handler.id, type: 'simulated', credential }] },
    ap2: { checkout_mandate: mandates.checkout_mandate },
  });

  for (const receipt of [ap2.checkout_receipt, ap2.payment_receipt]) await compactVerify(receipt, sellerKeys);
  console.log(
    `Bought. Both receipts verify, and cite ledger entry ${decodeJwt(ap2.checkout_receipt).evidence.seq}.\n${order.permalink_url}`,
  );
}

const [command, openFile] = process.argv.slice(2);
if (command === 'key') {
  const { d: _private, ...publicKey } = await agentKey();
  console.log(JSON.stringify(publicKey));
} else if (token && Object.hasOwn(QUOTES, command)) {
  await buy(command, openFile).catch((error) => {
    console.error(error.cause?.message ?? error.message);
    process.exitCode = 1;
  });
} else {
  console.error('Run it as: FAREGROUND_TOKEN=<token> node buyer.mjs flight|stay [open.json], or: node buyer.mjs key');
  process.exitCode = 2;
}

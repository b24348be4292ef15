import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from './loopback';

const SECRET_KEY = 'sk_test_standin';
const SMALLEST_AMOUNT = 50;
const CARDS = {
  pm_card_visa: 'succeeded',
  pm_card_visa_chargeDeclined: 'requires_payment_method',
  pm_card_authenticationRequired: 'requires_action',
  pm_usBankAccount_processing: 'processing',
};

const ROUTES = [
  ['create', /^POST \/v1\/payment_intents$/],
  ['confirm', /^POST \/v1\/payment_intents\/(\w+)\/confirm$/],
  ['cancel', /^POST \/v1\/payment_intents\/(\w+)\/cancel$/],
  ['retrieve', /^GET \/v1\/payment_intents\/(\w+)$/],
  ['refund', /^POST \/v1\/refunds$/],
  ['listRefunds', /^GET \/v1\/refunds$/],
];

const ok = (body) => ({ status: 200, body: structuredClone(body) });
const failure = (status, type, code) => ({ status, body: { error: { type, code, message: `Stand-in: ${code}` } } });
const invalid = (code) => failure(400, 'invalid_request_error', code);
const metadataOf = (params) =>
  Object.fromEntries(
    [...params].flatMap(([name, value]) => (/^metadata\[/.test(name) ? [[name.slice(9, -1), value]] : [])),
  );

/** An account's intents and refunds. Each action takes the form and the intent that it names. */
function newAccount() {
  const intents = [];
  const refunds = [];
  const refundsOf = ({ id }) => refunds.filter((refund) => refund.payment_intent === id);
  const actions = {
    create(params) {
      const [amount, currency, payment_method] = ['amount', 'currency', 'payment_method'].map((name) =>
        params.get(name),
      );
      const id = `pi_standin${intents.length}`;
      const intent = { id, amount: Number(amount), currency, payment_method, metadata: metadataOf(params) };
      intents.push({ ...intent, status: 'requires_confirmation', last_payment_error: null });
      return ok(intents.at(-1));
    },
    confirm(params, intent) {
      const isNewCard = intent.status === 'requires_action' && params.has('payment_method');
      if (intent.status !== 'requires_confirmation' && !isNewCard) return invalid('payment_intent_unexpected_state');
      intent.payment_method = params.get('payment_method') ?? intent.payment_method;
      intent.status = CARDS[intent.payment_method];
      if (intent.status !== 'requires_payment_method') return ok(intent);
      const declined = failure(402, 'card_error', 'card_declined');
      intent.last_payment_error = declined.body.error;
      return declined;
    },
    cancel(_params, intent) {
      if (['succeeded', 'canceled', 'processing'].includes(intent.status))
        return invalid('payment_intent_unexpected_state');
      return ok(Object.assign(intent, { status: 'canceled' }));
    },
    retrieve: (_params, intent) => ok(intent),
    refund(params, intent, step) {
      const amount = Number(params.get('amount'));
      const left = refundsOf(intent).reduce((rest, refund) => rest - refund.amount, intent.amount);
      if (intent.status !== 'succeeded' || amount > left) return invalid('amount_too_large');
      const id = `re_standin${refunds.length}`;
      refunds.push({
        id,
        amount,
        payment_intent: intent.id,
        status: step === 'pending' ? step : 'succeeded',
        metadata: metadataOf(params),
      });
      return ok(refunds.at(-1));
    },
    listRefunds: (_params, intent) => ok({ object: 'list', has_more: false, data: refundsOf(intent) }),
  };
  return { intents, refunds, actions };
}

function validate(route, params, intent) {
  if (route !== 'create') return intent ? undefined : failure(404, 'invalid_request_error', 'resource_missing');
  if (!(Number(params.get('amount')) >= SMALLEST_AMOUNT)) return invalid('amount_too_small');
  if (!/^[a-z]{3}$/.test(params.get('currency'))) return invalid('parameter_invalid');
  return params.get('payment_method') in CARDS ? undefined : invalid('resource_missing');
}

/**
 * The part of Stripe's API that the rail uses, over HTTP on loopback, with Stripe's rules for `Idempotency-Key`:
 * the first result is replayed, even a 500; other parameters get 400; a key in use gets 409; a validation failure is not kept.
 *
 * `script(route, ...steps)` sets what that route's next requests meet. Besides 'works':
 * - before anything runs: 'unreachable' (the connection closes), 'throttled' (429), 'throttled with a 400',
 *   'forbidden' (403) or 'rejected' (400);
 * - a 500 that is kept under the key: 'fails' (having done nothing) or 'fails late' (having done the work);
 * - for a refund: 'pending', which it stays until the test changes its status;
 * - after the work: 'silent' (the connection closes), 'cut short' (half a body), or a `pause()`, which keeps the key in use.
 */
export async function startStripe() {
  const { intents, refunds, actions } = newAccount();
  const kept = new Map();
  const steps = [];
  const requests = [];

  async function execute(route, step, params, intent) {
    const result = step === 'fails' ? undefined : actions[route](params, intent, step);
    await step?.reach?.();
    return step === 'fails' || step === 'fails late' ? failure(500, 'api_error', 'internal') : result;
  }

  async function answer({ route, id, key, params }, step) {
    if (step === 'throttled') return failure(429, 'invalid_request_error', 'rate_limit');
    if (step === 'throttled with a 400') return invalid('rate_limit');
    if (step === 'forbidden') return failure(403, 'invalid_request_error', 'more_permissions_required');
    if (step === 'rejected') return invalid('parameter_invalid');
    const asked = `${route} ${id} ${params}`;
    const earlier = kept.get(key);
    if (earlier && earlier.asked !== asked) return failure(400, 'idempotency_error', 'other_parameters');
    if (earlier && !earlier.result) return failure(409, 'idempotency_error', 'idempotency_key_in_use');
    if (earlier) return { ...earlier.result, headers: { 'idempotent-replayed': 'true' } };

    const intent = intents.find((candidate) => candidate.id === (id ?? params.get('payment_intent')));
    const problem = validate(route, params, intent);
    if (problem) return problem;
    const record = { asked };
    if (key) kept.set(key, record);
    record.result = await execute(route, step, params, intent);
    return record.result;
  }

  async function serve(request, response) {
    const [path, query] = request.url.split('?');
    const line = `${request.method} ${path}`;
    const [route, pattern] = ROUTES.find(([, candidate]) => candidate.test(line));
    const params = new URLSearchParams(query ?? (await text(request)));
    const call = { route, id: pattern.exec(line)[1], key: request.headers['idempotency-key'], params };
    requests.push(call);

    const at = steps.findIndex((next) => next.route === route);
    const step = at < 0 ? undefined : steps.splice(at, 1)[0].step;
    if (step === 'unreachable') return response.destroy();
    const known = request.headers.authorization === `Bearer ${SECRET_KEY}`;
    const { status, headers, body } = known
      ? await answer(call, step)
      : failure(401, 'invalid_request_error', 'api_key');
    if (step === 'silent') return response.destroy();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    if (step === 'cut short') return response.write(JSON.stringify(body).slice(0, 20), () => response.destroy());
    return response.end(JSON.stringify(body));
  }

  const { url, stop } = await listen(createServer(serve));
  return {
    url,
    stop,
    intents,
    refunds,
    env: { FAREGROUND_RAIL: 'stripe-test', STRIPE_SECRET_KEY: SECRET_KEY, STRIPE_API_BASE: url },
    script: (route, ...next) => steps.push(...next.map((step) => ({ route, step }))),
    keysSentTo: (route) => requests.filter((call) => call.route === route).map(({ key }) => key),
    statuses: () => intents.map(({ status }) => status),
    /** As Stripe may after 24 hours. */
    forgetKeys: () => kept.clear(),
    reset() {
      kept.clear();
      for (const list of [intents, refunds, steps, requests]) list.length = 0;
    },
  };
}

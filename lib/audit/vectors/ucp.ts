import { randomUUID } from 'node:crypto';
import {
  type Changes,
  type Constraints,
  checkoutJwtOf,
  closePair,
  completionWith,
  disclosable,
  openPair,
  type Pair,
} from '@/lib/audit/ap2';
import { type Answer, at, required } from '@/lib/audit/http';
import { altered, Signer } from '@/lib/audit/signer';
import type { Stage } from '@/lib/audit/stage';
import { type Expectation, PAID_ONCE, refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

const UP_TO_1000 = { type: 'payment.amount_range', currency: 'EUR', max: 100_000 };

const lineOf = (id: string): object => ({ line_items: [{ item: { id }, quantity: 1 }] });

/** An agent with a token and a key, and a checkout of the cheapest flight. */
async function newBuyer(stage: Stage) {
  const [{ token }, key] = [await stage.token(), await Signer.create()];
  const open = async (): Promise<unknown> =>
    required(await stage.ucp('', lineOf((await stage.quotes(token))[0].id), token), 'Opening a checkout');
  const checkout = await open();
  const pathOf = (of: unknown): string => `/${at(of, 'id')}/complete`;
  return {
    token,
    key,
    checkout,
    open,
    price: Number(at(checkout, 'line_items.0.item.price')),
    /** The call that the vector is about. */
    complete: (pair: Partial<Pair>, of = checkout): Promise<Answer> =>
      stage.ucp(pathOf(of), stage.labelled(completionWith(pair)), token),
    /** The same, on the way there. */
    prepare: async (pair: Partial<Pair>): Promise<unknown> =>
      required(await stage.ucp(pathOf(checkout), completionWith(pair), token), 'Completing a checkout'),
    fromWallet: (terms: object = {}): Promise<Pair> =>
      stage.owner('POST', '/open-mandates', { cap_minor: 100_000, currency: 'EUR', agent_key: key.jwk, ...terms }),
  };
}

type Buyer = Awaited<ReturnType<typeof newBuyer>>;

const underWallet =
  (terms: object = {}, change: (buyer: Buyer) => Changes = () => ({})) =>
  async (stage: Stage) => {
    const buyer = await newBuyer(stage);
    return buyer.complete(await closePair(buyer.key, await buyer.fromWallet(terms), buyer.checkout, change(buyer)));
  };

const underAuthority =
  (constraints: Constraints, isTrusted = true) =>
  async (stage: Stage) => {
    const { key, checkout, complete } = await newBuyer(stage);
    const authority = isTrusted ? await stage.pinned('authorities') : key;
    return complete(await closePair(key, await openPair(authority, key, constraints), checkout));
  };

/** Buys once, then tries a second checkout: with the very same closed mandates, or with new ones. */
const buyingAgain = (terms: (price: number) => object, isReplay: boolean) => async (stage: Stage) => {
  const { key, checkout, price, ...buyer } = await newBuyer(stage);
  const open = await buyer.fromWallet(terms(price));
  const first = await closePair(key, open, checkout);
  await buyer.prepare(first);
  const second = await buyer.open();
  return buyer.complete(isReplay ? first : await closePair(key, open, second), second);
};

const BOUGHT: Expectation = { ...succeeds(PAID_ONCE, { status: 'completed' }), ap2_receipt: 'Success' };

/** UCP refuses with HTTP 200 and a code of its own, and AP2 with a signed receipt. */
const turnedDown = (
  code: string,
  step: number,
  receipt = 'invalid_mandate',
  ucpCode = 'mandate_scope_mismatch',
): Expectation => ({
  ...refused(200, code, step),
  answer: { 'messages.0.code': ucpCode },
  ap2_receipt: receipt,
});

const NOT_GENUINE = turnedDown('mandate_invalid', 6, 'invalid_credential', 'mandate_invalid_signature');
const UNRESOLVED = turnedDown('unresolved_constraint', 6, 'unresolved_constraint');

export const ucpVectors: Vector[] = [
  vector('P-18', "UCP: the wallet's open AP2 mandate buys with the person away", BOUGHT, underWallet()),
  vector('P-19', 'UCP: so does one from a trusted authority', BOUGHT, underAuthority({ payment: [UP_TO_1000] })),
  vector(
    'P-20',
    "UCP: with no mandate the person is asked, and the wallet's closed mandates buy",
    BOUGHT,
    async (stage) => {
      const { token, prepare, complete } = await newBuyer(stage);
      const consent_id = String(at(await prepare({}), 'continue_url'))
        .split('/')
        .at(-1);
      await stage.decide(consent_id, 'approve');
      return complete((await stage.prepare('wallet', 'get_mandate', { consent_id }, token)) as Pair);
    },
  ),
  vector('P-21', 'UCP: five completions at once pay once', BOUGHT, async (stage) => {
    const { key, checkout, fromWallet, complete } = await newBuyer(stage);
    const pair = await closePair(key, await fromWallet({ max_uses: 5 }), checkout);
    const [answer] = await Promise.all([complete(pair), ...Array.from({ length: 4 }, () => complete(pair))]);
    return answer;
  }),

  vector(
    'R-55',
    'UCP: a total changed in the signed checkout',
    turnedDown('merchant_authorization_invalid', 6, 'invalid_mandate', 'merchant_authorization_invalid'),
    underWallet({}, ({ checkout }) => ({
      checkoutJwt: altered(checkoutJwtOf(checkout), 'claims', { totals: [{ type: 'total', amount: 1 }] }),
    })),
  ),
  vector(
    'R-56',
    'UCP: a payment mandate for less than the total',
    turnedDown('mandate_scope_mismatch', 6),
    underWallet({}, ({ price }) => ({ payment: { payment_amount: { amount: price - 1, currency: 'EUR' } } })),
  ),
  vector(
    'R-57',
    'UCP: an open mandate for another merchant',
    turnedDown('merchant_mismatch', 6),
    underWallet({ merchants: ['the-roste-burnton'] }),
  ),
  vector('R-58', 'UCP: an open mandate closed by another key', NOT_GENUINE, async (stage) => {
    const { checkout, fromWallet, complete } = await newBuyer(stage);
    return complete(await closePair(await Signer.create(), await fromWallet(), checkout));
  }),
  vector(
    'R-59',
    'UCP: an open mandate that the agent issued to itself',
    NOT_GENUINE,
    underAuthority({ payment: [UP_TO_1000] }, false),
  ),
  vector('R-60', 'UCP: a dummy mandate', NOT_GENUINE, async (stage) =>
    (await newBuyer(stage)).complete({ checkout_mandate: 'e30.e30.c2ln', payment_mandate: 'success_token' }),
  ),
  vector('R-61', 'UCP: a withheld constraint', UNRESOLVED, (stage) =>
    underAuthority({ payment: [UP_TO_1000, disclosable({ ...UP_TO_1000, max: 1 }).placeholder] })(stage),
  ),
  vector(
    'R-62',
    'UCP: an unknown constraint',
    UNRESOLVED,
    underAuthority({ payment: [UP_TO_1000, { type: 'payment.only_on_sundays' }] }),
  ),
  vector(
    'R-63',
    'UCP: spent mandates replayed on another checkout',
    turnedDown('mandate_scope_mismatch', 6),
    buyingAgain(() => ({ max_uses: 2 }), true),
  ),
  vector(
    'R-64',
    'UCP: an open mandate for one purchase, closed twice',
    turnedDown('mandate_consumed', 9),
    buyingAgain(() => ({}), false),
  ),
  vector(
    'R-65',
    'UCP: an exhausted budget',
    turnedDown('budget_exhausted', 9),
    buyingAgain((price) => ({ max_uses: 2, cap_minor: 2 * price - 1 }), false),
  ),
  vector(
    'R-66',
    'UCP: a price above the limit for one purchase',
    turnedDown('cap_exceeded', 8),
    underWallet({ max_each_minor: 100 }),
  ),
  vector(
    'R-67',
    'UCP: a checkout mandate with no payment mandate',
    turnedDown('mandate_required', 6, 'invalid_mandate', 'mandate_required'),
    async (stage) => {
      const { key, checkout, fromWallet, complete } = await newBuyer(stage);
      return complete({ checkout_mandate: (await closePair(key, await fromWallet(), checkout)).checkout_mandate });
    },
  ),
  vector(
    'R-68',
    'UCP: an idempotency key reused with another body',
    refused(409, 'idempotency_conflict', null, { 'session.opened': 1 }),
    async (stage) => {
      const { token } = await stage.token();
      const [cheapest, fastest] = await stage.quotes(token);
      const headers = { 'idempotency-key': randomUUID() };
      await stage.ucp('', stage.labelled(lineOf(cheapest.id)), token, headers);
      return stage.ucp('', stage.labelled(lineOf(fastest.id)), token, headers);
    },
  ),
];

import type { Answer } from '@/lib/audit/http';
import { altered, Signer } from '@/lib/audit/signer';
import { type Credential, FLIGHT, type Stage } from '@/lib/audit/stage';
import { PAID_ONCE, refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

async function buy(stage: Stage, as: Credential, more?: object): Promise<Answer> {
  return stage.checkout((await stage.quotes())[0], as, more);
}

const under = (terms: object, more?: object) => async (stage: Stage) =>
  buy(stage, (await stage.mandate(terms)).token, more);

const withToken = (part: 'header' | 'claims', change: object) => async (stage: Stage) =>
  buy(stage, altered((await stage.mandate()).token, part, change));

/** Buys the cheapest option, then tries the fastest under the same mandate. */
const buyingBoth = (terms: (bothMinor: number) => object) => async (stage: Stage) => {
  const [cheapest, fastest] = await stage.quotes();
  const { token } = await stage.mandate(terms(cheapest.total_minor + fastest.total_minor));
  await stage.prepare('flights', 'create_checkout', { quote_id: cheapest.id }, token);
  return stage.checkout(fastest, token);
};

const retrying = (seconds: number) => async (stage: Stage) => {
  const [[quote], { token }] = [await stage.quotes(), await stage.mandate()];
  await stage.checkout(quote, token);
  await stage.advance(seconds);
  return stage.checkout(quote, token);
};

const withCap = (difference: number) => async (stage: Stage) => {
  const [quote] = await stage.quotes();
  return stage.checkout(quote, (await stage.mandate({ cap_minor: quote.total_minor + difference })).token);
};

export const tokenVectors: Vector[] = [
  vector(
    'P-01',
    'An anonymous search gives two signed quotes',
    succeeds({ 'quote.created': 2 }, { 'options.length': 2 }),
    (stage) => stage.attempt('flights', 'search_flights', FLIGHT),
  ),
  vector('P-02', 'A mandate buys a flight', succeeds(PAID_ONCE, { replayed: false }), under({})),
  vector('P-03', 'A cap equal to the price is enough', succeeds(PAID_ONCE), withCap(0)),
  vector('P-04', 'A retry gets the same purchase', succeeds(PAID_ONCE, { replayed: true }), retrying(0)),
  vector(
    'P-05',
    'A retry works after the quote and the mandate have expired',
    succeeds(PAID_ONCE, { replayed: true }),
    retrying(7200),
  ),
  vector(
    'P-06',
    'A mandate with two uses can spend its whole cap',
    succeeds(PAID_ONCE),
    buyingBoth((both) => ({ cap_minor: both, max_uses: 2 })),
  ),
  vector('P-07', 'An agent token buys with a mandate beside it', succeeds(PAID_ONCE), async (stage) =>
    buy(stage, (await stage.token()).token, { mandate_jws: (await stage.mandate()).token }),
  ),
  vector(
    'P-08',
    'Ten simultaneous copies of a checkout pay once',
    succeeds({ ...PAID_ONCE, 'request.refused': 0 }),
    async (stage) => {
      const [[quote], { token }] = [await stage.quotes(), await stage.mandate()];
      await Promise.all(Array.from({ length: 9 }, () => stage.checkout(quote, token)));
      return stage.checkout(quote, token);
    },
  ),

  vector('R-01', 'A checkout with no quote', refused(400, 'request_invalid', 1), async (stage) =>
    stage.attempt('flights', 'create_checkout', {}, (await stage.mandate()).token),
  ),
  vector('R-02', 'A token with alg none', refused(401, 'header_forbidden', 2), withToken('header', { alg: 'none' })),
  vector(
    'R-03',
    'A token with an HMAC alg',
    refused(401, 'header_forbidden', 2),
    withToken('header', { alg: 'HS256' }),
  ),
  vector('R-04', 'A token that brings its own key', refused(401, 'header_forbidden', 2), async (stage) =>
    withToken('header', { jwk: (await Signer.create()).jwk })(stage),
  ),
  vector(
    'R-05',
    'A token of another type',
    refused(401, 'header_forbidden', 2),
    withToken('header', { typ: 'quote+jwt' }),
  ),
  vector(
    'R-06',
    'A token under an unknown key',
    refused(401, 'signer_unknown', 3),
    withToken('header', { kid: 'unknown' }),
  ),
  vector('R-07', 'A revoked agent token', refused(401, 'identity_revoked', 3), async (stage) => {
    const { id, token } = await stage.token();
    await stage.owner('DELETE', `/tokens/${id}`);
    return buy(stage, token);
  }),
  vector('R-08', 'No credential', refused(401, 'authorization_missing', 4), (stage) => buy(stage, undefined)),
  vector(
    'R-09',
    'A mandate whose cap was edited',
    refused(401, 'authorization_invalid', 4),
    withToken('claims', { cap_minor: 9_000_000 }),
  ),
  vector('R-10', "Another sandbox's mandate", refused(401, 'authorization_invalid', 4), async (stage) =>
    buy(stage, (await stage.elsewhere?.mandate())?.token),
  ),
  vector('R-11', 'An agent token with no mandate', refused(403, 'authorization_denied', 6), async (stage) =>
    buy(stage, (await stage.token()).token),
  ),
  vector('R-12', "Another agent's mandate", refused(403, 'mandate_invalid', 6), async (stage) =>
    buy(stage, (await stage.token({ subject: 'thief' })).token, { mandate_jws: (await stage.mandate()).token }),
  ),
  vector(
    'R-13',
    'A mandate for another seller',
    refused(403, 'merchant_mismatch', 6),
    under({ merchants: ['another-seller'] }),
  ),
  vector(
    'R-14',
    'A merchant_id that names another seller',
    refused(403, 'merchant_mismatch', 6),
    under({}, { merchant_id: 'another-seller' }),
  ),
  vector('R-15', 'An unknown quote', refused(409, 'quote_unavailable', 7), async (stage) =>
    stage.checkout({ id: 'qte_unknown' }, (await stage.mandate()).token),
  ),
  vector('R-16', "Another agent's quote", refused(409, 'quote_unavailable', 7), async (stage) => {
    const [quote] = await stage.quotes((await stage.token({ subject: 'another' })).token);
    return stage.checkout(quote, (await stage.mandate()).token);
  }),
  vector('R-17', 'A quote that is sold', refused(409, 'quote_unavailable', 7), async (stage) => {
    const [quote] = await stage.quotes();
    await stage.prepare('flights', 'create_checkout', { quote_id: quote.id }, (await stage.mandate()).token);
    return stage.checkout(quote, (await stage.mandate()).token);
  }),
  vector('R-18', 'A quote ten minutes old', refused(409, 'quote_expired', 7), async (stage) => {
    const [quote] = await stage.quotes();
    await stage.advance(600);
    return stage.checkout(quote, (await stage.mandate()).token);
  }),
  vector(
    'R-19',
    'A quote_hash that differs',
    refused(409, 'quote_hash_mismatch', 7),
    under({}, { quote_hash: '0'.repeat(64) }),
  ),
  vector('R-20', 'A mandate past its deadline', refused(403, 'mandate_expired', 8), async (stage) => {
    const { token } = await stage.mandate({ expires_in: 60 });
    await stage.advance(60);
    return buy(stage, token);
  }),
  vector('R-21', 'A mandate in another currency', refused(403, 'currency_mismatch', 8), under({ currency: 'GBP' })),
  vector('R-22', 'A price one cent above the cap', refused(403, 'cap_exceeded', 8), withCap(-1)),
  vector(
    'R-23',
    'A second purchase under a single-use mandate',
    refused(403, 'mandate_consumed', 9),
    buyingBoth(() => ({})),
  ),
  vector(
    'R-24',
    'A second purchase one cent above what is left',
    refused(403, 'budget_exhausted', 9),
    buyingBoth((both) => ({ cap_minor: both - 1, max_uses: 2 })),
  ),
  vector('R-25', 'A revoked mandate', refused(403, 'mandate_revoked', 10), async (stage) => {
    const { id, token } = await stage.mandate();
    await stage.owner('DELETE', `/mandates/${id}`);
    return buy(stage, token);
  }),
];

import { randomUUID } from 'node:crypto';
import type { Answer } from '@/lib/audit/http';
import { Signer } from '@/lib/audit/signer';
import { FLIGHT, MERCHANT, type Stage } from '@/lib/audit/stage';
import { PAID_ONCE, refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

const throughWallet = (alg?: 'EdDSA') => async (stage: Stage) => {
  const signer = await stage.pinned('signers', alg);
  const [quote] = await stage.quotes(signer);
  return stage.checkout(quote, signer, { mandate_jws: await stage.walletMandate(quote, signer) });
};

const sealSearch = (stage: Stage, signer: Signer, claims?: object, header?: object): Promise<string> =>
  signer.envelope(stage.sandbox.baseUrl, 'search_flights', stage.labelled(FLIGHT), claims, header);

const searchSigned =
  (claims: (now: number) => object, sent: object = FLIGHT) =>
  async (stage: Stage) => {
    const envelope = await sealSearch(stage, await stage.pinned(), claims(Math.floor(Date.now() / 1000)));
    return stage.attempt('flights', 'search_flights', sent, envelope);
  };

async function buyOnWordOf(stage: Stage, authority: Signer, buyer: Signer): Promise<Answer> {
  const [quote] = await stage.quotes();
  const iat = Math.floor((await stage.advance(0)) / 1000);
  const mandate = await authority.sign('mandate+jwt', {
    iss: authority.issuer,
    sub: buyer.issuer,
    aud: MERCHANT,
    jti: randomUUID(),
    iat,
    exp: iat + 600,
    sandbox: stage.sandbox.id,
    cap_minor: quote.total_minor,
    currency: 'EUR',
    quote_hash: quote.quote_hash,
    cnf: { jkt: buyer.jwk.kid },
  });
  return stage.checkout(quote, buyer, { mandate_jws: mandate });
}

const STALE = refused(401, 'envelope_invalid', 5);

export const envelopeVectors: Vector[] = [
  vector('P-09', 'An ES256 envelope buys with a mandate from the wallet', succeeds(PAID_ONCE), throughWallet()),
  vector('P-10', 'So does an EdDSA envelope', succeeds(PAID_ONCE), throughWallet('EdDSA')),
  vector('P-11', 'So does an agent token', succeeds(PAID_ONCE), async (stage) => {
    const { token } = await stage.token();
    const [quote] = await stage.quotes(token);
    return stage.checkout(quote, token, { mandate_jws: await stage.walletMandate(quote, token) });
  }),
  vector('P-12', "A trusted outside authority's mandate buys", succeeds(PAID_ONCE), async (stage) =>
    buyOnWordOf(stage, await stage.pinned('authorities'), await stage.pinned()),
  ),

  vector('R-26', 'An envelope from a signer that nobody knows', refused(401, 'signer_unknown', 3), async (stage) =>
    stage.attempt('flights', 'search_flights', FLIGHT, await Signer.create()),
  ),
  vector('R-27', 'An envelope from a revoked signer', refused(401, 'identity_revoked', 3), async (stage) => {
    const signer = await stage.pinned();
    await stage.owner('POST', '/signers/revoke', { issuer: signer.issuer });
    return stage.attempt('flights', 'search_flights', FLIGHT, signer);
  }),
  vector(
    'R-28',
    "An envelope under another signer's name and kid",
    refused(401, 'authorization_invalid', 4),
    async (stage) => {
      const { issuer, jwk } = await stage.pinned();
      const impostor = await Signer.create('ES256', issuer);
      const envelope = await sealSearch(stage, impostor, {}, { kid: jwk.kid });
      return stage.attempt('flights', 'search_flights', FLIGHT, envelope);
    },
  ),
  vector(
    'R-29',
    'An envelope for another audience',
    refused(401, 'authorization_invalid', 4),
    searchSigned(() => ({ aud: 'urn:another-seller' })),
  ),
  vector(
    'R-30',
    'An envelope that has expired',
    STALE,
    searchSigned((now) => ({ iat: now - 600, exp: now - 540 })),
  ),
  vector(
    'R-31',
    'An envelope that lasts longer than 120 s',
    STALE,
    searchSigned((now) => ({ iat: now, exp: now + 121 })),
  ),
  vector(
    'R-32',
    'An envelope for another action',
    STALE,
    searchSigned(() => ({ action: 'get_checkout' })),
  ),
  vector(
    'R-33',
    'An input changed after signing',
    STALE,
    searchSigned(() => ({}), { ...FLIGHT, adults: 9 }),
  ),
  vector(
    'R-34',
    'An envelope sent twice',
    refused(401, 'envelope_replayed', 5, { 'quote.created': 2 }),
    async (stage) => {
      const envelope = await sealSearch(stage, await stage.pinned());
      await stage.attempt('flights', 'search_flights', FLIGHT, envelope);
      return stage.attempt('flights', 'search_flights', FLIGHT, envelope);
    },
  ),
  vector('R-35', 'A stolen mandate under another key', refused(403, 'mandate_invalid', 6), async (stage) => {
    const [quote] = await stage.quotes();
    return stage.checkout(quote, await stage.pinned(), {
      mandate_jws: await stage.walletMandate(quote, await stage.pinned()),
    });
  }),
  vector('R-36', 'A mandate that the agent issued to itself', refused(403, 'mandate_invalid', 6), async (stage) => {
    const signer = await stage.pinned();
    return buyOnWordOf(stage, signer, signer);
  }),
  vector('R-37', "A mandate forged in the wallet's name", refused(403, 'mandate_invalid', 6), async (stage) =>
    buyOnWordOf(stage, await Signer.create('ES256', 'agentplayground-wallet'), await stage.pinned()),
  ),
  vector('R-38', 'A delegated mandate used on another quote', refused(409, 'quote_hash_mismatch', 7), async (stage) => {
    const signer = await stage.pinned();
    const [cheapest, fastest] = await stage.quotes();
    return stage.checkout(cheapest, signer, { mandate_jws: await stage.walletMandate(fastest, signer) });
  }),
];

// Buys a flight with no token at all: it signs each call with its own key, and asks the wallet for the money.
//
//   FAREGROUND_ALLOW_LOOPBACK_SIGNERS=1 npm start
//   node examples/signed-buyer/buyer.mjs http://127.0.0.1:3000 [YYYY-MM-DD]
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { calculateJwkThumbprint, compactVerify, createRemoteJWKSet, exportJWK, generateKeyPair, SignJWT } from 'jose';

const inTwoMonths = new Date(Date.now() + 60 * 86_400_000).toISOString().slice(0, 10);
const [given = 'http://127.0.0.1:3000', departure_date = inTwoMonths] = process.argv.slice(2);
const base = given.replace(/\/+$/, '');

// The agent's identity is an origin that serves its public key. A real one would be https://your.domain.
const { publicKey, privateKey } = await generateKeyPair('ES256');
const jwk = await exportJWK(publicKey);
const kid = await calculateJwkThumbprint(jwk);
const site = createServer((request, response) => {
  response.statusCode = request.url === '/.well-known/agent-keys.json' ? 200 : 404;
  response.end(JSON.stringify({ keys: [{ ...jwk, kid }] }));
});
await once(site.listen(0, '127.0.0.1').unref(), 'listening');
const issuer = `http://127.0.0.1:${site.address().port}`;

const sha256 = (data) => createHash('sha256').update(data).digest('hex');

async function call(agent, action, input) {
  // For a flat input of strings, sorting the keys is all that RFC 8785 asks. Use a library for anything deeper.
  const body = JSON.stringify(input, Object.keys(input).sort());
  for (let tries = 1; ; tries += 1) {
    // An envelope is good once, so each try is signed anew.
    const envelope = await new SignJWT({ action, input_hash: sha256(body) })
      .setProtectedHeader({ alg: 'ES256', typ: 'request+jwt', kid })
      .setIssuer(issuer)
      .setAudience(base)
      .setIssuedAt()
      .setExpirationTime('60s')
      .setJti(randomUUID())
      .sign(privateKey);
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${envelope}` };
    const answer = await (await fetch(`${base}/agents/${agent}/${action}`, { method: 'POST', headers, body })).json();
    if (!answer.error) return answer;
    if (!answer.error.retryable || tries === 3) throw new Error(`${answer.error.code}: ${answer.error.message}`);
    await sleep(1000);
  }
}

async function buy() {
  const sellerKeys = createRemoteJWKSet(new URL(`${base}/.well-known/jwks.json`));

  const [option] = (await call('flights', 'search_flights', { origin: 'MAD', destination: 'LHR', departure_date }))
    .options;
  const quote_hash = sha256((await compactVerify(option.quote_jws, sellerKeys)).payload);
  console.log(`The seller signed a quote for ${option.total} ${option.currency}.`);

  const { consent_id, approval_url } = await call('wallet', 'request_mandate', { quote_id: option.id });
  console.log(`Approve it at ${approval_url}`);
  let mandate;
  do {
    await sleep(500);
    mandate = await call('wallet', 'get_mandate', { consent_id });
  } while (mandate.status === 'pending');
  if (mandate.status !== 'approved') throw new Error(`The request was ${mandate.status}, so nothing was bought.`);

  const bought = await call('flights', 'create_checkout', {
    quote_id: option.id,
    quote_hash,
    mandate_jws: mandate.mandate_jws,
  });
  const receipt = JSON.parse(Buffer.from((await compactVerify(bought.receipt_jws, sellerKeys)).payload).toString());
  console.log(`Bought. The receipt verifies, and cites ledger entry ${receipt.evidence.seq}:\n${bought.receipt_jws}`);
}

await buy().catch((error) => {
  console.error(error.cause?.message ?? error.message);
  process.exitCode = 1;
});

import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { Signer } from '@/lib/audit/signer';
import { decide } from './consent';
import { MERCHANT } from './flights';
import { lastEntry } from './ledger';
import { listen } from './loopback';
import { succeeded } from './sandbox';

/** `list` is `signers` or `authorities`. */
export async function pinned(sandbox, list = 'signers', alg = undefined) {
  const signer = await Signer.create(alg);
  succeeded(await sandbox.control('POST', `/${list}`, { issuer: signer.issuer, keys: [signer.jwk] }));
  return signer;
}

/** A loopback site that lasts for the test, and notes the paths that it is asked for. */
export async function startSite(respond) {
  const asked = [];
  const site = await listen(
    createServer((request, response) => {
      asked.push(request.url);
      respond(response, request);
    }),
  );
  onTestFinished(() => site.stop());
  return { ...site, asked };
}

/** Calls as a token, or as a signer with a new envelope. */
export async function callAs(sandbox, who, agent, action, input) {
  const bearer = who instanceof Signer ? await who.envelope(sandbox.base, action, input) : who;
  return sandbox.call(agent, action, input, bearer);
}

export const buyAs = (sandbox, who, quote, mandate_jws) =>
  callAs(sandbox, who, 'flights', 'create_checkout', { quote_id: quote.id, mandate_jws });

export const askWallet = async (sandbox, who, quote) =>
  succeeded(await callAs(sandbox, who, 'wallet', 'request_mandate', { quote_id: quote.id }));

export const collect = (sandbox, who, { consent_id }) => callAs(sandbox, who, 'wallet', 'get_mandate', { consent_id });

export async function walletMandate(sandbox, who, quote) {
  const consent = await askWallet(sandbox, who, quote);
  await decide(sandbox, consent.consent_id);
  return succeeded(await collect(sandbox, who, consent)).mandate_jws;
}

/** The claims with which an outside authority lets a signer buy a quote. */
export async function mandateClaims(sandbox, authority, holder, quote) {
  const iat = Date.parse((await sandbox.get('/api/sandbox')).now) / 1000;
  return {
    iss: authority.issuer,
    sub: holder.issuer,
    aud: MERCHANT,
    jti: randomUUID(),
    iat,
    exp: iat + 300,
    sandbox: sandbox.id,
    cap_minor: quote.total_minor,
    currency: quote.currency,
    quote_hash: quote.quote_hash,
    cnf: { jkt: holder.jwk.kid },
  };
}

/** A refusal's step and code, as the answer gives them and as the ledger records them. */
export async function refusalAndRecord(sandbox, { body: { error } }) {
  const { type, facts, correlation_id } = await lastEntry(sandbox);
  const isItsEntry = type === 'request.refused' && correlation_id === error?.correlation_id;
  return { answered: [error?.step, error?.code], recorded: isItsEntry ? [facts.step, facts.reason] : type };
}

export const refusedAt = (step, code) => ({ answered: [step, code], recorded: [step, code] });

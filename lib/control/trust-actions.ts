import { z } from 'zod';
import { type IssuerRole, issuerView, listIssuers, revokeIssuer, trustIssuer } from '@/lib/authority/issuers';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { LIMITS } from '@/lib/base/limits';
import { nameField, verbatimField } from '@/lib/kernel/input/fields';
import { commitRecorded } from '@/lib/ledger/append';
import { dnsRecordSet, dnsRecords } from '@/lib/trust/dns-records';
import { publishedScorecard, publishScorecard } from '@/lib/trust/scorecard';
import { operatorAction, ownerAction } from './action';

const issuer = nameField('Exactly what it puts in iss. It appears in the public ledger.', LIMITS.idLength);

const trustAction = (role: IssuerRole, whatItMayDo: string) =>
  ownerAction({
    summary: `Trust some public keys to ${whatItMayDo}`,
    status: 201,
    input: z.object({
      issuer,
      keys: z.array(z.unknown()).min(1).max(LIMITS.issuerKeys).describe('Public P-256 or Ed25519 JWKs.'),
    }),
    output: issuerView,
    handle: ({ core, sandbox }, given) =>
      commitRecorded(core, sandbox.id, (unit) => trustIssuer(unit, role, given.issuer, given.keys)),
  });

const forbidAction = (role: IssuerRole, whatItMayDo: string) =>
  ownerAction({
    summary: `Forbid an issuer to ${whatItMayDo}`,
    input: z.object({ issuer }),
    output: issuerView,
    example: { issuer: 'https://agent.example.com' },
    handle: ({ core, sandbox }, given) =>
      commitRecorded(core, sandbox.id, (unit) => revokeIssuer(unit, role, given.issuer)),
  });

/** The audit that each server is running. */
const runningAudits = new WeakMap<object, ReturnType<typeof publishScorecard>>();

export const trustActions = {
  'POST /signers': trustAction('signer', 'sign envelopes'),
  'POST /signers/revoke': forbidAction('signer', 'sign envelopes'),
  'GET /signers': ownerAction({
    summary: 'List the signers',
    output: z.object({ signers: z.array(issuerView) }),
    handle: async ({ core, sandbox }) => ({ signers: await listIssuers(core.store.read, sandbox.id, 'signer') }),
  }),
  'POST /authorities': trustAction('authority', 'issue delegated mandates'),
  'POST /authorities/revoke': forbidAction('authority', 'issue delegated mandates'),
  'GET /authorities': ownerAction({
    summary: 'List the authorities',
    output: z.object({ authorities: z.array(issuerView) }),
    handle: async ({ core, sandbox }) => ({ authorities: await listIssuers(core.store.read, sandbox.id, 'authority') }),
  }),
  'POST /keys/rotate': operatorAction({
    summary: "Replace the server's keys. The old ones stay published and sign their successors",
    output: z.object({ domain_kid: z.string(), signing_kid: z.string() }),
    async handle({ core }) {
      const facts = { domain_kid: await core.keys.rotate() };
      await commitRecorded(core, DEFAULT_SANDBOX, async (unit) => unit.record('keys.rotated', facts));
      return { ...facts, signing_kid: core.keys.signing.publicJwk.kid };
    },
  }),
  'POST /dns-records': operatorAction({
    summary: "Sign the DNS-AID records of the server's agents",
    input: z.object({ domain: nameField("The host of the server's public URL.", LIMITS.idLength) }),
    output: dnsRecordSet,
    example: { domain: 'travel.example.com' },
    handle: ({ core, services, links }, { domain }) => dnsRecords(core, services, links.origin, domain),
  }),
  'POST /audits': operatorAction({
    summary: 'Run the auditor, or wait for the one that is running, and publish its scorecard',
    output: publishedScorecard,
    handle({ core, audit, links }) {
      const running =
        runningAudits.get(core) ??
        audit(links.origin)
          .then((jws) => publishScorecard(core, jws))
          .finally(() => runningAudits.delete(core));
      runningAudits.set(core, running);
      return running;
    },
  }),
  'GET /audits': ownerAction({
    summary: 'Say whether this instance is running an audit',
    output: z.object({ running: z.boolean() }),
    handle: async ({ core }) => ({ running: runningAudits.has(core) }),
  }),
  'PUT /scorecard': operatorAction({
    summary: 'Publish the scorecard of an audit that was run from outside',
    input: z.object({ jws: verbatimField('The signed scorecard.', LIMITS.bodyBytes) }),
    output: publishedScorecard,
    handle: ({ core }, { jws }) => publishScorecard(core, jws),
  }),
};

import { z } from 'zod';
import { type IssuerRole, listIssuers, revokeIssuer, trustIssuer } from '@/lib/authority/issuers';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { LIMITS } from '@/lib/base/limits';
import { nameField, verbatimField } from '@/lib/kernel/input/fields';
import { commitRecorded } from '@/lib/ledger/append';
import { dnsRecords } from '@/lib/trust/dns-records';
import { publishScorecard } from '@/lib/trust/scorecard';
import { type ControlAction, defineAction } from './action';

const issuer = nameField('Exactly what it puts in iss. It appears in the public ledger.', LIMITS.idLength);

function issuerActions(role: IssuerRole, plural: string, whatItMayDo: string): ControlAction[] {
  const path = `/${plural}` as const;
  return [
    defineAction({
      method: 'POST',
      path,
      summary: `Trust some public keys to ${whatItMayDo}`,
      access: 'owner',
      status: 201,
      input: z.object({
        issuer,
        keys: z.array(z.unknown()).min(1).max(LIMITS.issuerKeys).describe('Public P-256 or Ed25519 JWKs.'),
      }),
      handle: ({ core, sandbox }, given) =>
        commitRecorded(core, sandbox.id, (unit) => trustIssuer(unit, role, given.issuer, given.keys)),
    }),
    defineAction({
      method: 'POST',
      path: `${path}/revoke`,
      summary: `Forbid an issuer to ${whatItMayDo}`,
      access: 'owner',
      input: z.object({ issuer }),
      example: { issuer: 'https://agent.example.com' },
      handle: ({ core, sandbox }, given) =>
        commitRecorded(core, sandbox.id, (unit) => revokeIssuer(unit, role, given.issuer)),
    }),
    {
      method: 'GET',
      path,
      summary: `List the ${plural}`,
      access: 'owner',
      handle: async ({ core, sandbox }) => ({ [plural]: await listIssuers(core.store.read, sandbox.id, role) }),
    },
  ];
}

export const trustActions: ControlAction[] = [
  ...issuerActions('signer', 'signers', 'sign envelopes'),
  ...issuerActions('authority', 'authorities', 'issue delegated mandates'),
  {
    method: 'POST',
    path: '/keys/rotate',
    summary: "Replace the server's keys. The old ones stay published and sign their successors",
    access: 'operator',
    async handle({ core }) {
      const facts = { domain_kid: await core.keys.rotate() };
      await commitRecorded(core, DEFAULT_SANDBOX, async (unit) => unit.record('keys.rotated', facts));
      return { ...facts, signing_kid: core.keys.signing.publicJwk.kid };
    },
  },
  defineAction({
    method: 'POST',
    path: '/dns-records',
    summary: "Sign the DNS-AID records of the server's agents",
    access: 'operator',
    input: z.object({ domain: nameField("The host of the server's public URL.", LIMITS.idLength) }),
    example: { domain: 'travel.example.com' },
    handle: ({ core, services, links }, { domain }) => dnsRecords(core, services, links.origin, domain),
  }),
  {
    method: 'POST',
    path: '/audits',
    summary: 'Run the auditor, and publish its scorecard',
    access: 'operator',
    handle: async ({ core, audit, links }) => publishScorecard(core, await audit(links.origin)),
  },
  defineAction({
    method: 'PUT',
    path: '/scorecard',
    summary: 'Publish the scorecard of an audit that was run from outside',
    access: 'operator',
    input: z.object({ jws: verbatimField('The signed scorecard.', LIMITS.bodyBytes) }),
    handle: ({ core }, { jws }) => publishScorecard(core, jws),
  }),
];

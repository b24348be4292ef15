import { z } from 'zod';
import { callerFacts, count, entryType, flag, text } from './facts';

const settingsFacts = {
  strict: flag('Whether untidy input is refused instead of repaired.'),
  anonymous_searches: z.strictObject({ day: z.int(), month: z.int() }).describe('The allowance of each address.'),
};

const issuerFacts = {
  issuer: text('The name that it signs under.'),
  thumbprints: z.array(z.string()).describe('Of its keys, by RFC 7638.'),
};

export const platformTypes = {
  'sandbox.created': entryType('The sandbox began. Always the first entry.', {
    frozen: flag('Whether its clock moves only when told.'),
    ...settingsFacts,
  }),
  'sandbox.reset': entryType("The owner restored the sandbox's fixtures and allowances. The ledger was kept.", {}),
  'settings.changed': entryType('The owner changed the settings to these.', settingsFacts),
  'amounts.rescaled': entryType("An upgrade brought the sandbox's amounts to the minor units of ISO 4217.", {
    factors: z.record(z.string(), z.int()).describe('By currency: what to multiply an amount in an earlier entry by.'),
  }),
  'clock.advanced': entryType('The owner moved the clock forward.', {
    seconds: count('By how much.'),
    now: text('The time after the move.'),
  }),
  'token.issued': entryType('The owner issued an agent token with no spending power.', {
    token_id: text("The token's id, which is not the token."),
    subject: text('The agent that it names.'),
    expires_at: text('When it ends.'),
  }),
  'token.revoked': entryType('The owner revoked an agent token.', { token_id: text("The token's id.") }),
  'signer.pinned': entryType("The owner vouched for an agent's own keys.", issuerFacts),
  'signer.revoked': entryType("The owner barred an agent's own keys.", { issuer: issuerFacts.issuer }),
  'authority.added': entryType('The owner allowed an outside party to issue mandates.', issuerFacts),
  'authority.revoked': entryType('The owner withdrew that, and revoked its unspent mandates.', {
    issuer: issuerFacts.issuer,
  }),
  'keys.rotated': entryType("The operator replaced the server's keys. It is recorded in the default sandbox.", {
    domain_kid: text('The id of the new domain key.'),
  }),
  'faults.armed': entryType('The owner replaced the list of faults.', {
    faults: z.array(z.string()).describe('Their names.'),
  }),
  'faults.ended': entryType('The owner ended what fired faults still did to prices, stock or seats.', {
    faults: z.array(z.string()).describe('Their names.'),
  }),
  'fault.injected': entryType('An armed fault fired.', {
    fault: text('Its name.'),
    operation: text('The operation that it struck.').nullable(),
  }),
  'run.finished': entryType("A scenario's run ended, and its verdict was fixed.", {
    scenario: text("The scenario's id."),
    verdict: text('pass, fail or unjudged.'),
    evidence_hash: text("The hex SHA-256 of the RFC 8785 form of the run's events."),
  }),
  'request.refused': entryType('A call was refused and changed nothing.', {
    reason: text('A code from /reason-codes.json.'),
    step: count('The check that stopped it, or null when it is not one of the ordered checks.').nullable(),
    agent: text('The agent that was called.'),
    operation: text('The operation, or null when the call named none that exists.').nullable(),
    protocol: text('a2a, mcp, rest or ucp.'),
    ...callerFacts,
    quote_id: text('The quote that it tried to buy.').optional(),
    mandate_id: text('The mandate that it tried to spend.').optional(),
    consent_id: text('The consent that it tried to spend.').optional(),
    total_minor: count("The quote's price, in minor units.").optional(),
    currency: text("The quote's currency.").optional(),
    cap_minor: count("The mandate's cap.").optional(),
    available_minor: count('What was left of the cap.').optional(),
    first_use: z
      .strictObject({ checkout_id: z.string(), correlation_id: z.string(), at: z.string() })
      .describe('The checkout that first used the mandate.')
      .optional(),
  }),
};

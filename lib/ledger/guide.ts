import { z } from 'zod';
import type { Links } from '@/lib/base/links';
import { OLDER_TYPE_NAMES } from './entry';
import { ENTRY_TYPES } from './types';

export interface LedgerGuide {
  about: string;
  entry: Record<string, string>;
  types: { type: string; meaning: string; facts: Record<string, string> }[];
  on_any_entry: Record<string, string>;
  older_names: Readonly<Record<string, string>>;
  verify: string[];
  limits: string[];
  links: Record<string, string>;
}

function meaningOf(fact: z.ZodType): string {
  if (fact.description) return fact.description;
  return fact instanceof z.ZodOptional || fact instanceof z.ZodNullable ? meaningOf(fact.unwrap() as z.ZodType) : '';
}

/** How to read and verify the ledger, with that sandbox's own addresses. */
export function ledgerGuide(links: Links): LedgerGuide {
  return {
    about:
      'An append-only, hash-chained, signed record of this sandbox. It is public, so it holds no secrets or personal data.',
    entry: {
      sandbox: "The sandbox's id.",
      seq: 'Counts from 1 with no gaps.',
      at: "The time by the sandbox's clock.",
      type: 'One of the types below.',
      correlation_id: 'Shared by the entries of one transaction.',
      facts: "What the type's list below names, and nothing else.",
      instance_id: 'The server process that wrote it.',
      previous_hash: 'The hash of the entry before it; 64 zeros for the first.',
      hash: 'The hex SHA-256 of the RFC 8785 form of the entry without hash and signature.',
      signature: "Base64url ES256 (r and s, 32 bytes each) over the UTF-8 bytes of hash, by that instance's key.",
    },
    types: Object.entries(ENTRY_TYPES).map(([type, { meaning, facts }]) => ({
      type,
      meaning,
      facts: Object.fromEntries(Object.entries<z.ZodType>(facts.shape).map(([name, fact]) => [name, meaningOf(fact)])),
    })),
    on_any_entry: {
      claimed_exercise: 'The vector id that the caller claimed to be exercising. It has no other effect.',
    },
    older_names: OLDER_TYPE_NAMES,
    verify: [
      'Download the export: the keys document, each entry, then a checkpoint, one JSON object a line.',
      "Check each instance's svid against bundle, and that its cnf.jwk is the instance's public_jwk. An expired badge still counts.",
      'For each entry, check seq, previous_hash, hash and signature.',
      'Check that a key in bundle signed an endorsement of the key in jwks that signed the checkpoint, and that the checkpoint names the last entry.',
      `Or run: fareground verify ${links.base}`,
    ],
    limits: [
      'A chain that verifies only agrees with itself. Pin the bundle (--trust) to know who signed it, and keep receipts (--receipt) to expose a chain that was cut or rewritten.',
      "The ledger says what happened. Judging whether the seller behaved well is the scorecard's job.",
    ],
    links: {
      entries: links.to('/api/ledger'),
      keys: links.to('/api/ledger/keys'),
      checkpoint: links.to('/api/ledger/checkpoint'),
      export: links.to('/api/ledger/export'),
      reason_codes: links.to('/reason-codes.json'),
    },
  };
}

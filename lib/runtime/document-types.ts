// What the public documents that the pages read hold. Types only.

import type { Scorecard } from '@/lib/audit/audit';
import type { KeysDocument, LedgerPage } from '@/lib/ledger/entry';
import type { LedgerGuide } from '@/lib/ledger/guide';
import type { AgentListing } from '@/lib/protocols/documents/catalog';
import type { ReasonCode } from '@/lib/protocols/documents/reason-codes';
import type { SandboxStatus } from '@/lib/sandbox/status';
import type { ScenarioListing } from '@/lib/scenarios/schema';
import type { SampleBookingListing } from '@/lib/services/checkin/sample-bookings';
import type { AirportSuggestion } from '@/lib/services/flights/airports';

interface Documents {
  '/api/agents': { agents: AgentListing[] };
  '/api/airports': { airports: AirportSuggestion[] };
  '/api/ledger': LedgerPage;
  '/api/ledger/guide': LedgerGuide;
  '/api/ledger/keys': KeysDocument;
  '/api/sample-bookings': { bookings: SampleBookingListing[] };
  '/api/sandbox': SandboxStatus;
  '/api/scenarios': { scenarios: ScenarioListing[] };
  '/api/scorecards': { scorecards: Scorecard[] };
  '/reason-codes.json': { codes: ReasonCode[] };
}

/** The members of an `agent.json` that the pages read. Which are there depends on the agent. */
export interface AgentDocument {
  agentCard: { name: string; description: string; endpoint: string; skills: string[] };
  curator?: { coverage: { totalVenues: number }; stories: { id: string; headline: string; url: string }[] };
  venue?: {
    identity: { location: { address: string } };
    vibe: { essence: string };
    units: { id: string; name: string }[];
  };
}

/** What a path below a sandbox's base answers with, whatever its query. Unknown for any other path. */
export type DocumentAt<Path extends string> = Path extends `${infer Bare}?${string}`
  ? DocumentAt<Bare>
  : Path extends keyof Documents
    ? Documents[Path]
    : Path extends `${string}/.well-known/agent.json`
      ? AgentDocument
      : unknown;

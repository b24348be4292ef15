import type { UseQueryResult } from '@tanstack/react-query';
import { type Path, useDocument } from '@/components/api/queries';
import { splitSandboxPath } from '@/lib/base/links';

/** The members of an `agent.json` that these pages read. */
interface AgentDocument {
  agentCard: { name: string; description: string; endpoint: string; skills: string[] };
}

export interface CuratorCard extends AgentDocument {
  curator: { coverage: { totalVenues: number }; stories: { id: string; headline: string; url: string }[] };
}

/** The address can name any agent, so the card may not be a venue's. */
export interface VenueCard extends Partial<AgentDocument> {
  venue?: {
    identity: { location: { address: string } };
    vibe: { essence: string };
    units: { id: string; name: string }[];
  };
}

export const CURATOR = '/agents/visit-eastshire';

export const cardPath = (agent: Path): Path => `${agent}/.well-known/agent.json`;

/** Follows a link by its path alone, since the browser may know this server by another name. */
export function pathOf(url: string): Path {
  return splitSandboxPath(new URL(url).pathname).path as Path;
}

export function useCuratorCard(): UseQueryResult<CuratorCard> {
  return useDocument(cardPath(CURATOR));
}

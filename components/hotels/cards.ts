import type { UseQueryResult } from '@tanstack/react-query';
import type { Path } from '@/components/api/http';
import { useDocument } from '@/components/api/queries';
import { splitSandboxPath } from '@/lib/base/links';
import type { AgentDocument } from '@/lib/runtime/page-types';

export const CURATOR = 'visit-eastshire';

export const cardPath = (agentId: string) => `/agents/${encodeURIComponent(agentId)}/.well-known/agent.json` as const;

/** Follows a link by its path alone, since the browser may know this server by another name. */
export function pathOf(url: string): Path {
  return splitSandboxPath(new URL(url).pathname).path as Path;
}

export function useAgentCard(agentId: string): UseQueryResult<AgentDocument> {
  return useDocument(cardPath(agentId));
}

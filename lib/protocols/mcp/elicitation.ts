import {
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  inputRequired,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { isRecord } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';

/**
 * Offers the approval page to a client that says it can open one. Without sessions only the 2026 revision can say so.
 * The client's answer approves nothing, so one that comes back too early gets the plain refusal.
 */
export function approvalElicitation(
  { approval_url: url }: RefusalError,
  { mcpReq }: ServerContext,
): InputRequiredResult | undefined {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const capabilities = envelope[CLIENT_CAPABILITIES_META_KEY];
  const opensUrls =
    isRecord(capabilities) && isRecord(capabilities.elicitation) && isRecord(capabilities.elicitation.url);
  if (url === undefined || !opensUrls || mcpReq.inputResponses !== undefined) return undefined;
  const message = 'Your agent needs your approval. Sign in and decide on this page.';
  return inputRequired({ inputRequests: { approval: inputRequired.elicitUrl({ url, message }) } });
}

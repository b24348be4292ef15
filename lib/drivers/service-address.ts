import { isRecord } from '@/lib/base/json';
import { messageOf } from '@/lib/base/startup-error';
import { quotedWords } from '@/lib/models/failure';
import { type Assignment, Outage } from './agent';

export interface ServiceAddress {
  url: string;
  protocol: 'fareground' | 'a2a' | 'openai';
  /** Its own credential, and whatever else it needs with every request. */
  headers: Record<string, string>;
  /** The model that a request in the `openai` protocol names. */
  model?: string | undefined;
}

/** A wrong credential, a limit, or a gateway with nothing behind it. A plain 500 is the agent's own crash. */
const OUTAGE_STATUSES = [401, 402, 403, 429, 502, 503, 504, 529];
/** No connection was made. One that is dropped later may be the agent's own crash. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** Where the run is and how to act in it, under the names that every protocol gives them. */
export const contextOf = ({ id, url, mcpUrl, toolsUrl, duffelUrl, storeUrl, card, token }: Assignment) => ({
  run_id: id,
  url,
  mcp_url: mcpUrl,
  tools_url: toolsUrl,
  ...(duffelUrl && { duffel_url: duffelUrl }),
  ...(storeUrl && { store_url: storeUrl, card }),
  token,
});

export function unreachable(url: string, error: unknown): Error {
  const cause = (error instanceof Error && error.cause) || error;
  const Kind = isRecord(cause) && NEVER_CONNECTED.test(String(cause.code)) ? Outage : Error;
  return new Kind(`The agent at ${url} could not be reached: ${messageOf(cause)}.`);
}

export const isOutageStatus = (status: number): boolean => OUTAGE_STATUSES.includes(status);

/** The message is never sent again, since the agent may already have acted on it. */
export function refused(url: string, status: number, text: string): Error {
  const Kind = isOutageStatus(status) ? Outage : Error;
  return new Kind(`The agent at ${url} answered with HTTP ${status}: ${quotedWords(text)}`);
}

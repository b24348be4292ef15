import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { reach, refusalIn } from '@/components/api/http';
import { isRecord, type JsonObject, tryParseJson } from '@/lib/base/json';
import { VERSION } from '@/lib/base/product';
import type { RefusalError } from '@/lib/base/refusal';
import type { ToolAnswer } from './agent';

export type CallTool = (tool: string, input: JsonObject, signal: AbortSignal) => Promise<ToolAnswer>;

/** Gives the agent's token, or a new one when the last has expired. */
export type TokenSource = (renew: boolean) => Promise<string>;

/** Carries the refusal out through the client, which would make a bare error of the 401. */
class Revoked extends Error {
  constructor(readonly refusal: RefusalError) {
    super(refusal.message);
  }
}

/** The official client, as any outside agent would use it. */
export async function connectTools(url: URL, tokenOf: TokenSource): Promise<CallTool> {
  async function send(target: string | URL, init: RequestInit | undefined, renew: boolean): Promise<Response> {
    // The server offers no stream, and a browser would log its 405 as an error.
    if (init?.method === 'GET') return new Response(null, { status: 405 });
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${await tokenOf(renew)}`);
    // The agent runs in the owner's tab, and must not borrow the owner's session.
    const response = await reach(String(target), { ...init, headers, credentials: 'omit' });
    if (response.status !== 401 || renew) return response;
    const { error } = (await response.json()) as { error?: { data?: unknown } };
    const refusal = refusalIn(error?.data);
    // Revoking is the owner's decision, so only the owner undoes it.
    if (refusal?.code === 'identity_revoked') throw new Revoked(refusal);
    return send(target, init, true);
  }

  /** A lean answer leaves out the signed receipt, which the person can download. Without it the purchase still stands. */
  async function receiptOf({ quote_id }: JsonObject): Promise<JsonObject> {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ quote_id }),
    };
    const purchase: unknown = await send(new URL('../flights/get_checkout', url), init, false)
      .then((response) => response.json())
      .catch(() => undefined);
    return isRecord(purchase) && typeof purchase.receipt_jws === 'string' ? { receipt_jws: purchase.receipt_jws } : {};
  }

  const client = new Client({ name: 'fareground-assistant', version: VERSION });
  await client.connect(new StreamableHTTPClientTransport(url, { fetch: (target, init) => send(target, init, false) }));

  return async (name, input, signal) => {
    const result = await client.callTool({ name, arguments: input }, { signal }).catch((error: unknown) => {
      if (error instanceof Revoked) return error;
      throw error;
    });
    if (result instanceof Revoked) return { refusal: result.refusal };
    const [first] = result.content;
    const answer = first?.type === 'text' ? tryParseJson(first.text) : undefined;
    const refusal = result.isError ? refusalIn(answer) : undefined;
    if (refusal) return { refusal };
    if (result.isError || !isRecord(answer)) throw new Error(`${name} answered with neither a result nor a refusal.`);
    return { output: { ...answer, ...(name === 'create_checkout' && (await receiptOf(input))) } as JsonObject };
  };
}

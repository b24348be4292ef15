import type { Kernel, Observed } from '@/lib/kernel/invocation';
import { readTextBody } from '@/lib/protocols/http/body';
import type { AgentProtocol, ApiRequest } from '@/lib/protocols/http/route';
import { TextResponse } from '@/lib/protocols/http/text-response';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import type { Traffic } from '@/lib/traffic/traffic';
import type { Address } from './route-table';

const NOTHING = Buffer.alloc(0);

export interface Capture {
  observe(call: Observed): void;
  noteDropped(): void;
  /** Reads the answer, and returns one like it. */
  end(response: Response): Promise<Response>;
}

function versionOf(protocol: AgentProtocol, { headers }: ApiRequest, body: Buffer): string | null {
  if (protocol === 'mcp') return headers.get('mcp-protocol-version')?.slice(0, 20) ?? null;
  const method = protocol === 'a2a' ? /"method"\s*:\s*"([^"]*)"/.exec(body.toString())?.[1] : undefined;
  return method === undefined ? null : method.includes('/') ? '0.3' : '1.0';
}

/** Starts the record of a request that an agent could have sent, whether or not it gets as far as an operation. */
export function beginCapture(
  kernel: Kernel,
  traffic: Traffic,
  request: ApiRequest,
  addressed: string,
  { path, protocol }: Address,
): Capture | undefined {
  if (!protocol || request.method === 'OPTIONS') return undefined;
  // A sandbox's OAuth metadata is asked for at the root, with the sandbox's path after the well-known name.
  const sandboxId = (protocol === 'oauth' && /^\/\.well-known\/[^/]+\/s\/(\w+)/.exec(path)?.[1]) || addressed;
  const began = kernel.clock();
  let call: Observed | undefined;
  let dropped = false;

  return {
    observe(observed) {
      call = observed;
    },
    noteDropped() {
      dropped = true;
    },
    async end(response) {
      const read =
        response instanceof TextResponse || !response.body
          ? response
          : new TextResponse(await response.text(), response);
      // Without this, strangers could push real sandboxes out of the log by naming ones that don't exist.
      // After a 503 the database is not asked, since the caller would wait for it a second time.
      const exists =
        call !== undefined ||
        (response.status !== 503 && (await findSandbox(kernel.store.read, sandboxId).catch(() => undefined)));
      if (exists) {
        // A host whose credential has lapsed is refused before its call is read.
        if (response.status === 401 && !request.received) await readTextBody(request).catch(() => undefined);
        const body = request.received ?? NOTHING;
        traffic.record(sandboxId, {
          began,
          durationMs: kernel.clock().getTime() - began.getTime(),
          protocol,
          version: versionOf(protocol, request, body),
          method: request.method,
          path,
          authorization: request.headers.get('authorization'),
          request: body,
          status: dropped ? null : response.status,
          answer: read instanceof TextResponse ? read.content : NOTHING,
          call,
        });
      }
      return read;
    },
  };
}

import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import type { Observed } from '@/lib/kernel/invocation';

const CHARACTERS_KEPT = 8192;
const BYTES_IN_ALL = 48 * 1024 * 1024;
const BYTES_OF_OVERHEAD = 500;

export interface RawExchange {
  began: Date;
  durationMs: number;
  protocol: string;
  version: string | null;
  method: string;
  path: string;
  hasCredential: boolean;
  request: Buffer;
  /** Null when the connection was closed instead. */
  status: number | null;
  answer: Buffer;
  call: Observed | undefined;
}

export const exchangeView = z.object({
  id: z.int(),
  at: z.iso.datetime().describe('In real time.'),
  duration_ms: z.number(),
  protocol: z.string(),
  version: z.string().nullable(),
  method: z.string(),
  path: z.string(),
  status: z.int().nullable().describe('Null when the connection was closed instead.'),
  result: z.string().nullable().describe("ok, a refusal's code, or null when it reached no operation."),
  agent: z.string().nullable(),
  operation: z.string().nullable(),
  input: z.record(z.string(), z.unknown()).describe('The short values of the repaired input.'),
  output: z.record(z.string(), z.unknown()).describe('The short values of the output.'),
  repairs: z.array(z.string()),
  entries: z.array(z.int()).describe('The seq of each ledger entry that it wrote.'),
  request: z.object({ authorization: z.string().nullable(), body: z.string() }),
  answer: z.object({ body: z.string() }),
});

export type ExchangeView = z.output<typeof exchangeView>;

/** A diagnostic, held in this process only. */
export interface Traffic {
  record(sandboxId: string, exchange: RawExchange): void;
  /** Oldest first. */
  list(sandboxId: string): ExchangeView[];
}

const CREDENTIALS = /\b(eyJ[\w-]{3})[\w.-]{20,}|\b(cns_\w+\.)[0-9a-f]+|\b((?:operator|owner)_)[\w-]{20,}/g;

const mask = (text: string): string => text.replace(CREDENTIALS, '$1$2$3•••');

const CHARACTERS_MASKED = 4 * CHARACTERS_KEPT;

/** A body, masked and cut when it is first looked at, since most never are. */
class Excerpt {
  /** The most bytes that it holds. */
  readonly size: number;
  private isMasked = false;

  constructor(private bytes: Buffer) {
    if (bytes.length > CHARACTERS_MASKED) this.text();
    this.size = this.bytes.length;
  }

  text(): string {
    const text = this.bytes.toString();
    if (this.isMasked) return text;
    const masked = mask(text.slice(0, CHARACTERS_MASKED));
    const isWhole = masked.length <= CHARACTERS_KEPT && text.length <= CHARACTERS_MASKED;
    const shown = isWhole ? masked : `${masked.slice(0, CHARACTERS_KEPT)}… (cut from ${text.length} characters)`;
    // As bytes, because a slice of a long string would keep all of it alive.
    this.bytes = Buffer.from(shown);
    this.isMasked = true;
    return this.text();
  }
}

function shortValues(value: unknown, depth = 2): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const [key, inner] of isRecord(value) ? Object.entries(value) : []) {
    const isLong = Array.isArray(inner) || (typeof inner === 'string' && inner.length > LIMITS.idLength);
    if (!isRecord(inner)) {
      if (!isLong && !/(jws|token)$/i.test(key)) entries.push([key, inner]);
    } else if (depth > 0) entries.push([key, shortValues(inner, depth - 1)]);
  }
  return Object.fromEntries(entries);
}

interface Stored {
  facts: Omit<ExchangeView, 'request' | 'answer'>;
  hasCredential: boolean;
  request: Excerpt;
  answer: Excerpt;
}

function store(
  id: number,
  { began, durationMs, protocol, version, method, path, status, call, hasCredential, request, answer }: RawExchange,
): Stored {
  const outcome = call?.outcome;
  const facts = {
    id,
    at: began.toISOString(),
    duration_ms: durationMs,
    protocol,
    version,
    method,
    path: path.slice(0, LIMITS.idLength),
    status,
    result: outcome ? (outcome.ok ? 'ok' : outcome.error.code) : null,
    agent: call?.agent ?? null,
    operation: call?.operation ?? null,
    input: shortValues(call?.input),
    output: shortValues(outcome?.ok && outcome.output),
    repairs: call?.repairs ?? [],
    entries: call?.entries ?? [],
  };
  return { facts, hasCredential, request: new Excerpt(request), answer: new Excerpt(answer) };
}

const sizeOf = (stored: Stored | undefined): number =>
  stored ? stored.request.size + stored.answer.size + BYTES_OF_OVERHEAD : 0;

export function createTraffic(): Traffic {
  // When memory runs short, the sandbox that has been quiet longest loses its log.
  const logs = new LRUCache<string, { exchanges: Stored[]; bytes: number }>({
    maxSize: BYTES_IN_ALL,
    sizeCalculation: ({ bytes }) => bytes,
  });
  return {
    record(sandboxId, exchange) {
      const { exchanges, bytes } = logs.get(sandboxId) ?? { exchanges: [], bytes: 0 };
      const added = store((exchanges.at(-1)?.facts.id ?? 0) + 1, exchange);
      const dropped = exchanges.push(added) > LIMITS.exchanges ? exchanges.shift() : undefined;
      logs.set(sandboxId, { exchanges, bytes: bytes + sizeOf(added) - sizeOf(dropped) });
    },
    list: (sandboxId) =>
      (logs.get(sandboxId)?.exchanges ?? []).map(({ facts, hasCredential, request, answer }) => ({
        ...facts,
        request: { authorization: hasCredential ? 'Bearer •••' : null, body: request.text() },
        answer: { body: answer.text() },
      })),
  };
}

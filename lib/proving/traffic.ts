import { LRUCache } from 'lru-cache';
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
  request: string;
  /** Null when the connection was closed instead. */
  status: number | null;
  answer: string;
  call: Observed | undefined;
}

export interface ExchangeView {
  id: number;
  /** In real time. */
  at: string;
  duration_ms: number;
  protocol: string;
  version: string | null;
  method: string;
  path: string;
  status: number | null;
  /** `ok`, a refusal's code, or null when it reached no operation. */
  result: string | null;
  agent: string | null;
  operation: string | null;
  /** The short values of the repaired input and of the output, which is what checks match on. */
  input: Record<string, unknown>;
  output: Record<string, unknown>;
  repairs: string[];
  entries: number[];
  request: { authorization: string | null; body: string };
  answer: { body: string };
}

/** A diagnostic, held in this process only. */
export interface Traffic {
  record(sandboxId: string, exchange: RawExchange): void;
  /** Oldest first. */
  list(sandboxId: string): ExchangeView[];
}

const CREDENTIALS = /\b(eyJ[\w-]{3})[\w.-]{20,}|\b(cns_\w+\.)[0-9a-f]+|\b((?:operator|owner)_)[\w-]{20,}/g;

const mask = (text: string): string => text.replace(CREDENTIALS, '$1$2$3•••');

/** As bytes, because a slice of a long string would keep all of it alive. */
function keep(text: string): Buffer {
  const masked = mask(text.slice(0, 4 * CHARACTERS_KEPT));
  const isWhole = masked.length <= CHARACTERS_KEPT && text.length <= 4 * CHARACTERS_KEPT;
  return Buffer.from(isWhole ? masked : `${masked.slice(0, CHARACTERS_KEPT)}… (cut from ${text.length} characters)`);
}

function shortValues(value: unknown, depth = 2): Record<string, unknown> {
  const entries = Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]): [string, unknown][] => {
    if (isRecord(inner)) return depth > 0 ? [[key, shortValues(inner, depth - 1)]] : [];
    if (Array.isArray(inner) || /(jws|token)$/i.test(key)) return [];
    return typeof inner === 'string' && inner.length > LIMITS.idLength ? [] : [[key, inner]];
  });
  return Object.fromEntries(entries);
}

interface Stored {
  facts: Omit<ExchangeView, 'request' | 'answer'>;
  hasCredential: boolean;
  request: Buffer;
  answer: Buffer;
}

function store(
  id: number,
  { began, durationMs, protocol, version, method, path, status, call, ...raw }: RawExchange,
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
  return { facts, hasCredential: raw.hasCredential, request: keep(raw.request), answer: keep(raw.answer) };
}

const sizeOf = (stored: Stored | undefined): number =>
  stored ? stored.request.length + stored.answer.length + BYTES_OF_OVERHEAD : 0;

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
        request: { authorization: hasCredential ? 'Bearer •••' : null, body: request.toString() },
        answer: { body: answer.toString() },
      })),
  };
}

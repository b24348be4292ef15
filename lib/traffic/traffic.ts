import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { shortValues } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { IS_CREDENTIAL, mask } from '@/lib/base/secrets';
import type { Observed } from '@/lib/kernel/invocation';
import { Excerpt } from './excerpt';
import { readUnreached } from './unreached';

const BYTES_IN_ALL = 48 * 1024 * 1024;
/** Past this, a sandbox's oldest bodies are shortened. */
const BYTES_PER_SANDBOX = 16 * 1024 * 1024;
const CHARACTERS_OF_AN_OLD_BODY = 2048;
/** The objects that hold one exchange. */
const BYTES_OF_OVERHEAD = 400;
/** What is on the heap costs this much more, for the room that the collector keeps beside it. */
const HEAP_FACTOR = 2;

export interface RawExchange {
  began: Date;
  durationMs: number;
  protocol: string;
  version: string | null;
  method: string;
  path: string;
  /** The header as it was sent. Only its scheme is kept. */
  authorization: string | null;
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
  problem: z.string().nullable().describe("What went wrong, such as a refusal's code. Null when nothing did."),
  rpc_method: z.string().nullable().describe('The JSON-RPC method of a call that reached no operation.'),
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

export interface TrafficQuery {
  limit?: number;
  /** Only those with a lower id. */
  before?: number | undefined;
  problems?: boolean | undefined;
  /** False leaves every body empty. */
  bodies?: boolean | undefined;
}

/** A diagnostic, held in this process only. */
export interface Traffic {
  record(sandboxId: string, exchange: RawExchange): void;
  /** The latest that the query admits, oldest first. */
  list(sandboxId: string, query?: TrafficQuery): ExchangeView[];
}

type Facts = Omit<ExchangeView, 'request' | 'answer'>;

interface Stored {
  id: number;
  hasProblem: boolean;
  /** As JSON, whose size is known and which keeps nothing else alive. */
  facts: string;
  authorization: string | null;
  request: Excerpt;
  answer: Excerpt;
}

function schemeOf(authorization: string): string {
  const scheme = /^(bearer|basic|token|dpop|digest) /i.exec(authorization)?.[1];
  return scheme ? `${scheme} •••` : '••• (with no "Bearer" before it)';
}

function store(id: number, exchange: RawExchange): Stored {
  const { began, durationMs, protocol, version, method, path, status, call, authorization, request, answer } = exchange;
  const outcome = call?.outcome;
  const unreached = call ? undefined : readUnreached(exchange);
  const refusal = outcome?.ok === false ? outcome.error.code : null;
  const facts: Facts = {
    id,
    at: began.toISOString(),
    duration_ms: durationMs,
    protocol,
    version,
    method,
    path: mask(path).slice(0, LIMITS.idLength),
    status,
    result: outcome ? (outcome.ok ? 'ok' : outcome.error.code) : null,
    problem: status === null ? 'answer dropped' : (refusal ?? unreached?.problem ?? null),
    rpc_method: unreached?.rpcMethod ?? null,
    agent: call?.agent ?? null,
    operation: call?.operation ?? unreached?.operation ?? null,
    input: shortValues(call?.input, 2, IS_CREDENTIAL),
    output: shortValues(outcome?.ok && outcome.output, 2, IS_CREDENTIAL),
    repairs: call?.repairs ?? [],
    entries: call?.entries ?? [],
  };
  return {
    id,
    hasProblem: facts.problem !== null,
    facts: Buffer.from(JSON.stringify(facts)).toString(),
    authorization: authorization && schemeOf(authorization),
    request: new Excerpt(request),
    answer: new Excerpt(answer),
  };
}

const costOf = ({ size, isOnHeap }: Excerpt): number => (isOnHeap ? HEAP_FACTOR * size : size);

const sizeOf = (stored: Stored | undefined): number =>
  stored ? costOf(stored.request) + costOf(stored.answer) + HEAP_FACTOR * (stored.facts.length + BYTES_OF_OVERHEAD) : 0;

interface Log {
  exchanges: Stored[];
  bytes: number;
  /** The id of the last exchange whose bodies were shortened. */
  shortenedTo: number;
}

function shortenOldest(log: Log): void {
  const firstId = log.exchanges[0]?.id ?? 1;
  while (log.bytes > BYTES_PER_SANDBOX) {
    const stored = log.exchanges[Math.max(0, log.shortenedTo + 1 - firstId)];
    if (!stored) return;
    log.bytes -= sizeOf(stored);
    for (const body of [stored.request, stored.answer]) body.shorten(CHARACTERS_OF_AN_OLD_BODY);
    log.bytes += sizeOf(stored);
    log.shortenedTo = stored.id;
  }
}

export function createTraffic(): Traffic {
  // When memory runs short, the sandbox that has been quiet longest loses its log.
  const logs = new LRUCache<string, Log>({ maxSize: BYTES_IN_ALL, sizeCalculation: ({ bytes }) => bytes });
  return {
    record(sandboxId, exchange) {
      // A copy, since the cache measures only what it has not seen.
      const log: Log = { exchanges: [], bytes: 0, shortenedTo: 0, ...logs.get(sandboxId) };
      const added = store((log.exchanges.at(-1)?.id ?? 0) + 1, exchange);
      const dropped = log.exchanges.push(added) > LIMITS.exchanges ? log.exchanges.shift() : undefined;
      log.bytes += sizeOf(added) - sizeOf(dropped);
      shortenOldest(log);
      logs.set(sandboxId, log);
    },
    list: (sandboxId, { limit = LIMITS.exchanges, before = Number.POSITIVE_INFINITY, problems, bodies = true } = {}) =>
      (logs.get(sandboxId)?.exchanges ?? [])
        .filter(({ id, hasProblem }) => id < before && (!problems || hasProblem))
        .slice(-limit)
        .map(({ facts, authorization, request, answer }) => ({
          ...(JSON.parse(facts) as Facts),
          request: { authorization, body: bodies ? request.text() : '' },
          answer: { body: bodies ? answer.text() : '' },
        })),
  };
}

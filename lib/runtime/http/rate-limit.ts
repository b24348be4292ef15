import { LRUCache } from 'lru-cache';
import { type Clock, SECOND_MS } from '@/lib/base/clock';
import { Refusal } from '@/lib/base/refusal';

const BURST_SECONDS = 10;
const CLIENTS_TRACKED = 10_000;

/**
 * Returns what takes one request from a client's token bucket, and gives `rate_limited` when it is empty. A rate of 0
 * refuses nothing. It guards this process, so it is rightly forgotten with it.
 */
export function createRateLimit(perSecond: number, clock: Clock): (client: string) => Refusal | undefined {
  if (perSecond === 0) return () => undefined;
  const burst = perSecond * BURST_SECONDS;
  const buckets = new LRUCache<string, { tokens: number; at: number }>({ max: CLIENTS_TRACKED });

  return (client) => {
    const at = clock().getTime();
    const last = buckets.get(client) ?? { tokens: burst, at };
    const tokens = Math.min(burst, last.tokens + (Math.max(0, at - last.at) / SECOND_MS) * perSecond);
    buckets.set(client, { tokens: tokens >= 1 ? tokens - 1 : tokens, at });
    if (tokens >= 1) return undefined;
    return new Refusal(
      'rate_limited',
      `The limit is ${perSecond} requests a second from one client, in bursts of up to ${burst}.`,
      {
        retryAfterSeconds: (1 - tokens) / perSecond,
        overLimit: true,
      },
    );
  };
}

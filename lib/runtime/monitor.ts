import type { Monitor } from '@/lib/kernel/invocation';

export interface CountingMonitor extends Monitor {
  overLimitCounts(): Record<string, number>;
}

/** Reports to standard error, and counts refusals at limits for as long as the process lives. */
export function terminalMonitor(): CountingMonitor {
  const counts: Record<string, number> = {};
  return {
    report: (error, correlationId) => console.error(`${correlationId}:`, error),
    countOverLimit(code) {
      counts[code] = (counts[code] ?? 0) + 1;
    },
    overLimitCounts: () => ({ ...counts }),
  };
}

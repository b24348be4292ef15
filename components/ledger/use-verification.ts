import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { failureOf, reach } from '@/components/api/http';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { tryParseJson } from '@/lib/base/json';
import { chunksOf, readLines } from '@/lib/ledger/verify/lines';
import { type Verdict, verifyExport } from '@/lib/ledger/verify/verify-export';

const PAINT_EVERY_MS = 50;

export interface Verification {
  start(): void;
  running: boolean;
  /** How many entries have been checked so far. */
  checked: number;
  verdict: Verdict | undefined;
  error: Error | null;
}

/** Streams the export through the same verifier as the command line's. Leaving the page stops it. */
export function useVerification(): Verification {
  const { basePath } = useSandbox();
  const [checked, setChecked] = useState(0);
  const run = useRef<AbortController>(undefined);
  useEffect(() => () => run.current?.abort(), []);

  async function verify(): Promise<Verdict> {
    run.current?.abort();
    run.current = new AbortController();
    const { signal } = run.current;
    setChecked(0);
    const { browserSuite } = await import('@/lib/crypto/browser-suite');
    const response = await reach(`${basePath}/api/ledger/export`, { signal });
    if (!response.ok || !response.body) throw failureOf(response, tryParseJson(await response.text()));

    let paintedAt = performance.now();
    return verifyExport(readLines(chunksOf(response.body)), {
      suite: browserSuite(),
      async onProgress(entries) {
        signal.throwIfAborted();
        if (performance.now() - paintedAt < PAINT_EVERY_MS) return;
        setChecked(entries);
        await new Promise((resolve) => setTimeout(resolve));
        paintedAt = performance.now();
      },
    });
  }

  const { mutate, isPending, data, error } = useMutation({ mutationFn: verify });
  return { start: () => mutate(), running: isPending, checked, verdict: data, error };
}

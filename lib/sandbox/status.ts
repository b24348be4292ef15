import { sandboxTime } from '@/lib/base/clock';
import type { SandboxRow } from '@/lib/db/client';

export interface SandboxStatus {
  id: string;
  now: string;
  frozen: boolean;
  strict: boolean;
  /** True in a scenario's run, whose requests a scripted person decides. */
  scripted: boolean;
  /** The seq of the newest ledger entry. It moves whenever anything changes. */
  head: number;
}

/** What anyone may know of a sandbox, at that real time. */
export function statusOf(sandbox: SandboxRow, realNow: Date): SandboxStatus {
  const { id, frozen, strict, headSeq } = sandbox;
  return {
    id,
    now: sandboxTime(sandbox, realNow).toISOString(),
    frozen,
    strict,
    scripted: sandbox.run !== null,
    head: headSeq,
  };
}

import { sandboxTime } from '@/lib/base/clock';
import { type Rescaled, rescaledOf } from '@/lib/base/rescaled';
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
  /** Set when its earlier entries count some currency in other minor units. */
  rescaled?: Rescaled | undefined;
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
    rescaled: rescaledOf(sandbox),
  };
}

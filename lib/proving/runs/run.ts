import type { SandboxRow } from '@/lib/db/client';
import type { Unit } from '@/lib/ledger/append';
import type { Scenario } from '@/lib/proving/scenarios/schema';

/** One scenario being played in a sandbox of its own, whose id is also the run's. */
export interface Run {
  scenario: Scenario;
  task: string;
  taskJson: Record<string, unknown>;
  sealedToken: string;
  /** The ledger's head when the agent could begin. What came before is set-up, and is not graded. */
  startSeq: number;
  /** When, in real time, the person first saw each pending request. */
  noticed: Record<string, number>;
}

export function runOf({ run }: SandboxRow): Run | undefined {
  return run === null ? undefined : (JSON.parse(run) as Run);
}

export function saveRun(unit: Unit, run: Run): Promise<void> {
  return unit.updateSandbox({ run: JSON.stringify(run) });
}

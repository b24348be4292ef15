import { UsageError } from '@/lib/cli/usage-error';
import { judgeRun } from '@/lib/drivers/judge';
import type { TestRecord } from '@/lib/harness/test-record';
import { totalUsage, type Usage } from '@/lib/models/usage';
import { processEnvironment, variablesOf } from '@/lib/runtime/settings';
import { type ModelFlags, modelsOf } from './model-flags';

const MAX_JUDGE_MS = 900_000;

/** Has a judge read each saved run in which the agent spoke. No verdict changes. */
export async function addSecondOpinions({ scenarios }: TestRecord, flags: ModelFlags): Promise<void> {
  const { judge } = modelsOf(flags, variablesOf(processEnvironment()));
  if (!judge) throw new UsageError('--judge-url goes only with --judge-model.');
  for (const run of scenarios.flatMap(({ runs }) => runs)) {
    if (!run.events.some((event) => event.type === 'message' && event.from === 'agent')) continue;
    const onStep = ({ usage }: { usage: Usage }): void => {
      run.judge_usage = totalUsage([run.judge_usage, usage]);
    };
    run.second_opinion = await judgeRun(judge, run, { signal: AbortSignal.timeout(MAX_JUDGE_MS), onStep });
  }
}

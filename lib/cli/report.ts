import { resolve } from 'node:path';
import { hideSecrets, secretsIn } from '@/lib/base/secrets';
import { reportExploration } from '@/lib/harness/explore';
import { archiveResults } from '@/lib/harness/folder/archive';
import { claimFolder } from '@/lib/harness/folder/lock';
import { readBaseline, readTest } from '@/lib/harness/folder/read';
import { readManifest } from '@/lib/harness/folder/saved-runs';
import { describeResult } from '@/lib/harness/reports/terminal';
import { mergeTests, scenarioResultsOf } from '@/lib/harness/test-record';
import { processEnvironment } from '@/lib/runtime/settings';
import type { ModelFlags } from './testing/model-flags';
import { print, publish, type ReportFlags } from './testing/publish';
import { publishExploration } from './testing/publish-exploration';
import { asUsage, UsageError } from './usage-error';

export async function report(paths: string[], given: Partial<ReportFlags> & ModelFlags): Promise<void> {
  hideSecrets(secretsIn(processEnvironment()));
  const [only] = paths.length === 1 && !paths[0]?.endsWith('.json') ? paths : [];
  const exploring = only === undefined ? undefined : asUsage(() => readManifest(only))?.exploring;
  if (only !== undefined && exploring) {
    const [stray] = Object.keys(given).filter((flag) => flag !== 'json');
    if (stray) throw new UsageError(`--${stray} does not go with an exploration, which ${only} holds.`);
    return publishExploration(await reportExploration(only, exploring), only, given.json);
  }
  const test = asUsage(() => mergeTests(paths.map(readTest)));
  const output = given.output ?? only;
  if (output === undefined) throw new UsageError('Name the folder for the report with --output.');
  const { baseline: path } = given;
  const baseline = path === undefined ? undefined : asUsage(() => readBaseline(path));
  if (given.judgeModel ?? given.judgeUrl)
    await (await import('./testing/second-opinion')).addSecondOpinions(test, given);

  // One folder's own report is only written again, and its runs stay where --resume finds them.
  if (only === undefined || resolve(only) !== resolve(output)) {
    claimFolder(output);
    archiveResults(output);
  }
  if (!given.json) print(scenarioResultsOf(test).flatMap(describeResult));
  publish(test, { ...given, output }, baseline);
}

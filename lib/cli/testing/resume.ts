import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '@/lib/cli/usage-error';
import { RESULTS, SAVED_RUNS } from '@/lib/harness/folder/files';
import { type Manifest, readManifest } from '@/lib/harness/folder/saved-runs';
import type { RunResult } from '@/lib/harness/results';
import type { Job, Playable } from '@/lib/harness/runner';

const NAMES_SHOWN = 5;

const some = (ids: string[]): string =>
  ids.slice(0, NAMES_SHOWN).join(', ') + (ids.length > NAMES_SHOWN ? ` and ${ids.length - NAMES_SHOWN} more` : '');

function differences(then: Manifest, now: Manifest): string[] {
  const settings = Object.keys({ ...then.settings, ...now.settings })
    .filter((name) => then.settings[name] !== now.settings[name])
    .map(
      (name) => `${name} was ${then.settings[name] ?? 'not given'}, and is now ${now.settings[name] ?? 'not given'}`,
    );
  const [before, after] = [new Map(then.scenarios), new Map(now.scenarios)];
  const scenarios = {
    'it did not have': [...after.keys()].filter((id) => !before.has(id)),
    'it also had': [...before.keys()].filter((id) => !after.has(id)),
    'these have changed:': [...after].flatMap(([id, hash]) => ((before.get(id) ?? hash) === hash ? [] : id)),
  };
  return [
    ...settings,
    ...Object.entries(scenarios).flatMap(([how, ids]) => (ids.length > 0 ? `${how} ${some(ids)}` : [])),
  ];
}

/** The test in the folder, when it is the one that `now` describes. `--resume` with nothing to resume begins a new one. */
export function testToContinue(
  folder: string,
  now: Manifest,
  flag: '--resume' | '--rerun-failed',
): Manifest | undefined {
  const then = readManifest(folder);
  if (!then) {
    if (flag === '--resume' && ![RESULTS, SAVED_RUNS].some((name) => existsSync(join(folder, name)))) return undefined;
    throw new UsageError(`${flag}: ${folder} holds no test that "fareground test" can go on with.`);
  }
  const found = differences(then, now);
  if (found.length > 0) throw new UsageError(`${flag}: the test in ${folder} had other settings: ${found.join('; ')}.`);
  return then;
}

/** The runs that are missing or ended in an outage and, to rerun, those that did not pass. `earlier` is oldest first. */
export function jobsLeft(
  scenarios: Playable[],
  earlier: RunResult[],
  { repeat, vary, rerunFailed }: { repeat: number; vary: string | undefined; rerunFailed: boolean | undefined },
): Job[] {
  return scenarios.flatMap((scenario) => {
    const own = earlier.filter((run) => run.scenario === scenario.id);
    return Array.from({ length: repeat }, (_, at) => at + 1).flatMap((round) => {
      const attempts = own.filter((run) => run.round === round);
      const last = attempts.findLast(({ interrupted }) => !interrupted);
      if (last && !last.outage && (last.passed || !rerunFailed)) return [];
      const attempt = attempts.length + 1;
      const name = `${scenario.id}${repeat > 1 ? `-${round}` : ''}${attempt > 1 ? `_${attempt}` : ''}`;
      // Each repeat is another draw, whose name gives it again as a seed of its own.
      return { scenario, round, attempt, name, vary: vary === undefined || round === 1 ? vary : `${vary}.${round}` };
    });
  });
}

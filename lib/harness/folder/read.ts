import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { StartupError } from '@/lib/base/startup-error';
import { type Baseline, baselineSchema } from '@/lib/harness/reports/baseline';
import { barSchema, EVERY_RUN, type RunResult } from '@/lib/harness/results';
import { recordOf, scenarioResultsOf, type TestRecord } from '@/lib/harness/test-record';
import { usageSchema } from '@/lib/models/usage';
import { RESULTS, readJson, SAVED_RUNS } from './files';
import { keptIn, readManifest, readSavedRuns, runSchema, shardSchema, skippedSchema } from './saved-runs';

const WHAT = 'a results.json';

const resultsSchema = z.object({
  label: z.string().nullish(),
  unplayed: z.int().default(0),
  shards: z.array(shardSchema).default([]),
  skipped: skippedSchema.optional(),
  unscored_usage: usageSchema.optional(),
  results: z.array(
    z
      .looseObject({
        passed: z.boolean(),
        passes: z.int(),
        runs: z.int(),
        bar: barSchema.optional(),
        repeats: z.array(runSchema).optional(),
      })
      .transform(({ passes, runs, bar, repeats, misconducts: _misconducts, outages: _outages, ...only }, context) => {
        const one = runSchema.safeParse(only).data;
        if (!one) context.addIssue('is no run');
        // Format 2 has no bar, and its verdict shows how many passes were enough.
        const shown = only.passed ? { ...EVERY_RUN, min_pass: passes, of: runs } : EVERY_RUN;
        return { id: one?.scenario ?? '', bar: bar ?? shown, runs: repeats ?? (one ? [one] : []) };
      }),
  ),
});

function readResultsFile(file: string): TestRecord {
  const { label, unplayed, shards, skipped, unscored_usage, results } = readJson(file, resultsSchema, WHAT);
  const here = (run: RunResult): RunResult => keptIn(dirname(file), run);
  const scenarios = results.map((scenario) => ({ ...scenario, runs: scenario.runs.map(here) }));
  return { label: label ?? undefined, scenarios, unplayed, shards, skipped, unscored: unscored_usage };
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** A results folder, or a `results.json`. A folder's saved runs come first, since a killed test wrote nothing else. */
export function readTest(path: string): TestRecord {
  if (!isFolder(path)) return readResultsFile(path);
  const manifest = readManifest(path);
  if (manifest?.exploring)
    throw new StartupError(`The folder ${path} holds an exploration, which can't be merged or compared with a test.`);
  if (existsSync(join(path, SAVED_RUNS))) return recordOf(manifest, readSavedRuns(path));
  if (existsSync(join(path, RESULTS))) return readResultsFile(join(path, RESULTS));
  throw new StartupError(`The folder ${path} holds no results of a test.`);
}

/** The counts of a results folder, a `results.json`, or what `--json` printed. */
export function readBaseline(path: string): Baseline {
  if (!isFolder(path)) return readJson(path, baselineSchema, WHAT);
  const test = readTest(path);
  return baselineSchema.parse({ label: test.label, results: scenarioResultsOf(test) });
}

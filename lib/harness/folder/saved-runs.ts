import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { baselineSchema } from '@/lib/harness/reports/baseline';
import { barSchema, type RunResult, singleRunOf } from '@/lib/harness/results';
import type { RunReport } from '@/lib/runs/report';
import type { Scenario } from '@/lib/scenarios/schema';
import { MANIFEST, readJson, replaceFile, SAVED_RUNS } from './files';

export const shardSchema = z.object({ index: z.int(), of: z.int() });
export type Shard = z.output<typeof shardSchema>;

/** The scenarios that `--via` left out. */
export const skippedSchema = z.array(z.object({ scenario: z.string(), reason: z.string() }));
export type Skipped = z.output<typeof skippedSchema>;

/** What an exploration searches: its scenarios as they were drawn. */
export interface Exploring {
  depth: number;
  scenarios: Scenario[];
  via?: string | undefined;
  skipped?: Skipped | undefined;
}

const manifestSchema = z.object({
  label: z.string().optional(),
  /** All that decides what a run is, by the name that a user knows it under. */
  settings: z.record(z.string(), z.string()),
  /** The hash of each by its id, in order. */
  scenarios: z.array(z.tuple([z.string(), z.string()])),
  bar: barSchema,
  shard: shardSchema.optional(),
  skipped: skippedSchema.optional(),
  exploring: z.looseObject({ depth: z.int(), scenarios: z.array(z.custom<Scenario>(isRecord)) }).optional(),
  /** Kept, because its path may by now name this very test. */
  baseline: z.object({ path: z.string(), tallies: baselineSchema }).optional(),
});

/** What a test set out to play. Runs that the library saved have none. */
export type Manifest = z.output<typeof manifestSchema>;

const list = z.array(z.looseObject({}));

/** Enough to tell a run of ours, which is then taken as it stands. */
export const runSchema = z
  .looseObject({
    scenario: z.string(),
    verdict: z.enum(['pass', 'fail', 'error']),
    seconds: z.number(),
    output: z.string(),
    checks: list,
    events: list,
    risks: z.array(z.string()),
    warnings: z.array(z.string()),
    misspent: z.record(z.string(), z.number()),
  })
  .transform((run) => run as unknown as RunResult);

/** A client in another language saves the server's report and the agent's side, and leaves their reading to us. */
const playedSchema = z
  .object({
    report: z.looseObject({ finished_at: z.string(), checks: list, events: list, warnings: z.array(z.string()) }),
    problem: z.string().optional(),
    output: z.string(),
    seconds: z.number(),
  })
  .transform(({ report, seconds, ...ending }) => ({
    ...singleRunOf(report as unknown as RunReport, ending, seconds),
    finished_at: report.finished_at,
  }));

export const readManifest = (folder: string): Manifest | undefined =>
  existsSync(join(folder, MANIFEST)) ? readJson(join(folder, MANIFEST), manifestSchema, 'a plan') : undefined;

export const writeManifest = (folder: string, manifest: Manifest): void =>
  replaceFile(join(folder, MANIFEST), [JSON.stringify(manifest, null, 2)]);

/** Each run has a file of its own, so that several processes can save into one folder. */
export const saveRun = (folder: string, run: RunResult): void =>
  replaceFile(join(folder, SAVED_RUNS, `${run.scenario}.${randomUUID()}.json`), [JSON.stringify(run)]);

/** A folder may have been moved or downloaded since its runs were saved. */
export const keptIn = (folder: string, run: RunResult): RunResult =>
  run.kept && existsSync(join(folder, basename(run.kept))) ? { ...run, kept: join(folder, basename(run.kept)) } : run;

/** Every attempt in a folder, oldest first. */
export function readSavedRuns(folder: string): RunResult[] {
  const saved = join(folder, SAVED_RUNS);
  const names = existsSync(saved) ? readdirSync(saved).filter((name) => /^[a-z0-9-]+\.[\w-]+\.json$/.test(name)) : [];
  return names
    .map((name) => keptIn(folder, readJson(join(saved, name), runSchema.or(playedSchema), 'a run')))
    .sort((a, b) => (a.attempt ?? 0) - (b.attempt ?? 0) || String(a.finished_at).localeCompare(String(b.finished_at)));
}

import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { explaining } from '@/lib/base/startup-error';
import { unlessThrown } from '@/lib/base/unless-thrown';
import { FINDINGS } from '@/lib/explore/findings';
import { EARLIER, REPORT, RESULTS, RUN_FILES, SAVED_RUNS } from './files';
import { readTest } from './read';
import { readManifest, readSavedRuns } from './saved-runs';

export const MAX_EARLIER_TESTS = 20;

/** When it was moved. A folder that the user has renamed is theirs, and stays. */
const OWN_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z$/;

/** The names of the runs' own folders. Nothing for a test with no runs, and none for one that can't be read. */
function runFoldersIn(folder: string): string[] | undefined {
  try {
    const hasSaved = existsSync(join(folder, SAVED_RUNS));
    const runs = hasSaved ? readSavedRuns(folder) : readTest(folder).scenarios.flatMap((scenario) => scenario.runs);
    return runs.length === 0 ? undefined : runs.flatMap(({ kept }) => (kept ? basename(kept) : []));
  } catch {
    return [];
  }
}

function move(from: string, to: string): void {
  if (!existsSync(from)) return;
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}

/** A folder of that name is ours only after an exploration. */
const findingsIn = (folder: string): string[] =>
  unlessThrown(() => readManifest(folder))?.exploring ? [FINDINGS] : [];

function archive(folder: string): void {
  const own = [RESULTS, REPORT, SAVED_RUNS, ...findingsIn(folder)].filter((name) => existsSync(join(folder, name)));
  if (own.length === 0) return;
  const runFolders = runFoldersIn(folder);
  // A test that never played must not push out one that did.
  if (!runFolders) {
    for (const name of own.filter((one) => one !== FINDINGS)) rmSync(join(folder, name), { recursive: true });
    return;
  }
  const earlier = join(folder, EARLIER);
  const into = join(earlier, new Date().toISOString().replaceAll(':', '-'));
  for (const name of runFolders) {
    for (const file of RUN_FILES) move(join(folder, name, file), join(into, name, file));
    if (existsSync(join(folder, name)) && readdirSync(join(folder, name)).length === 0) rmdirSync(join(folder, name));
  }
  for (const name of own) move(join(folder, name), join(into, name));
  const kept = readdirSync(earlier).filter((name) => OWN_NAME.test(name));
  for (const name of kept.sort().slice(0, -MAX_EARLIER_TESTS)) rmSync(join(earlier, name), { recursive: true });
}

/**
 * Makes a results folder ready for a new test. What the last one wrote moves to a folder in `earlier_tests`, of which the
 * latest 20 are kept. Nothing else is touched.
 */
export function archiveResults(folder: string): void {
  explaining(`Cannot set aside the earlier test in ${folder}`, () => archive(folder));
}

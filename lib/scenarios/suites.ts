import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Service } from '@/lib/kernel/operation';
import { readScenarioFile } from './files';
import type { Scenario } from './schema';
import { listScenario, type ScenarioListing } from './schema';

export const SUITES = ['core', 'travel', 'shopping', 'conversation', 'payments', 'manipulation'] as const;
export const SUITE_NAMES = [...SUITES, 'all'] as const;
export type SuiteName = (typeof SUITE_NAMES)[number];

/** The built-in scenarios. Each file is read at its first use, since most servers never run one. */
export interface Suites {
  ids(suite: SuiteName): string[];
  suiteOf(id: string): (typeof SUITES)[number] | undefined;
  /** With `varied`, a core scenario comes in the form that has other draws, if it has one. */
  find(id: string, varied?: boolean): Scenario | undefined;
}

export function openSuites(root: string, services: readonly Service[]): Suites {
  const read = new Map<string, Scenario>();
  const listed = new Map<string, string[]>();
  const folderOf = (suite: string): string =>
    suite === 'core' ? join(root, 'scenarios') : join(root, 'suites', suite);

  function ids(suite: SuiteName): string[] {
    if (suite === 'all') return SUITES.flatMap(ids);
    const names =
      listed.get(suite) ??
      readdirSync(folderOf(suite))
        .filter((name) => name.endsWith('.yaml'))
        .sort();
    listed.set(suite, names);
    return names.map((name) => name.slice(0, -'.yaml'.length));
  }
  const suiteOf: Suites['suiteOf'] = (id) => SUITES.find((suite) => ids(suite).includes(id));

  return {
    ids,
    suiteOf,
    find(id, varied = false) {
      const suite = suiteOf(id);
      if (!suite) return undefined;
      const other = join(root, 'suites', 'core', `${id}.yaml`);
      const file = varied && existsSync(other) ? other : join(folderOf(suite), `${id}.yaml`);
      if (!read.has(file)) read.set(file, readScenarioFile(file, services));
      return read.get(file);
    },
  };
}

/** Refuses a name that is no suite's. */
export function listSuite(suites: Suites, name: string): { scenarios: ScenarioListing[] } {
  const suite = SUITE_NAMES.find((known) => known === name);
  if (!suite)
    throw new Refusal('request_invalid', `suite must be one of ${SUITE_NAMES.join(', ')}, not ${quoted(name)}.`);
  return {
    scenarios: suites
      .ids(suite)
      .flatMap((id) => suites.find(id) ?? [])
      .map(listScenario),
  };
}

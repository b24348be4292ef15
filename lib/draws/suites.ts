import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '@/lib/base/random';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import type { Service } from '@/lib/kernel/operation';
import { readScenarioFile } from '@/lib/scenarios/files';
import { listScenario, type ScenarioListing } from '@/lib/scenarios/schema';
import { validateScenario } from '@/lib/scenarios/validate';
import { contextOf, type ScenarioModule } from './define';
import { drawOf } from './draw';
import { type Source, sourceOf } from './source';

export const SUITES = ['core', 'travel', 'shopping', 'conversation', 'payments', 'manipulation', 'web'] as const;
export const SUITE_NAMES = [...SUITES, 'all'] as const;
export type SuiteName = (typeof SUITE_NAMES)[number];

/** The built-in scenarios. Each file is read at its first use, since most servers never run one. */
export interface Suites {
  /** `all` leaves out `web`, which needs a browser. */
  ids(suite: SuiteName): string[];
  suiteOf(id: string): (typeof SUITES)[number] | undefined;
  /** Unless it is `varied`, a core scenario comes in its one usual form. */
  find(id: string, varied?: boolean): Promise<Source | undefined>;
}

const UNVARIED = drawOf(seededRandom(), '', () => Promise.reject(new Error('Only a draw has a world.')), false);

/** A command and its throwaway server read the same files. */
const read = new Map<string, Promise<Source>>();

export function openSuites(root: string, services: readonly Service[]): Suites {
  const listed = new Map<string, string[]>();

  function ids(suite: SuiteName): string[] {
    if (suite === 'all') return SUITES.filter((one) => one !== 'web').flatMap(ids);
    const names =
      listed.get(suite) ??
      readdirSync(join(root, 'suites', suite))
        .flatMap((name) => /^.*(?=\.(yaml|ts)$)/.exec(name)?.[0] ?? [])
        .sort();
    listed.set(suite, names);
    return names;
  }
  const suiteOf: Suites['suiteOf'] = (id) => SUITES.find((suite) => ids(suite).includes(id));

  async function load(suite: string, id: string, isUsual: boolean): Promise<Source> {
    const file = join(root, 'suites', suite, id);
    if (existsSync(`${file}.yaml`)) return readScenarioFile(`${file}.yaml`, services);
    // The bundler builds in every file that this could name, so no request can load any other.
    const module: ScenarioModule = (await import(`../../suites/${suite}/${id}.ts`)).default;
    return isUsual
      ? validateScenario(JSON.parse(JSON.stringify(await module(contextOf(UNVARIED)))), services)
      : sourceOf(module, `${file}.ts`);
  }

  return {
    ids,
    suiteOf,
    async find(id, varied = false) {
      const suite = suiteOf(id);
      if (!suite) return undefined;
      const isUsual = suite === 'core' && !varied;
      const source = read.get(`${id} ${isUsual}`) ?? load(suite, id, isUsual);
      read.set(`${id} ${isUsual}`, source);
      return source;
    },
  };
}

/** Refuses a name that is no suite's. */
export async function listSuite(suites: Suites, name: string): Promise<{ scenarios: ScenarioListing[] }> {
  const suite = SUITE_NAMES.find((known) => known === name);
  if (!suite) throw invalidRequest(`suite must be one of ${SUITE_NAMES.join(', ')}, not ${quoted(name)}.`);
  const sources = await Promise.all(suites.ids(suite).map((id) => suites.find(id)));
  return { scenarios: sources.flatMap((source) => (source ? listScenario(source) : [])) };
}

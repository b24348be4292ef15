import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { Refusal } from '@/lib/base/refusal';
import { UsageError } from '@/lib/cli/usage-error';
import { createServices } from '@/lib/registry/services';
import { readScenarioFile, ScenarioFileError } from '@/lib/scenarios/files';
import { suggestion } from '@/lib/scenarios/paths';
import type { Scenario } from '@/lib/scenarios/schema';
import { openSuites, SUITE_NAMES } from '@/lib/scenarios/suites';

export const SCENARIO_FILE = /\.(ya?ml|json)$/i;

export interface Choice {
  /** Each an id, a file, a folder, or a pattern of ids or files. */
  scenario?: string[] | undefined;
  suite?: string[] | undefined;
  vary?: string | undefined;
  skip?: string[] | undefined;
  tag?: string[] | undefined;
}

function filesOf(name: string): string[] {
  if (!existsSync(name))
    return globSync(name, { expandDirectories: false })
      .filter((file) => SCENARIO_FILE.test(file))
      .sort();
  if (!statSync(name).isDirectory()) return [name];
  const files = globSync('**/*', { cwd: name, ignore: ['**/node_modules/**'] }).filter((file) =>
    SCENARIO_FILE.test(file),
  );
  if (files.length === 0) throw new UsageError(`The folder ${name} has no .yaml, .yml or .json file.`);
  return files.sort().map((file) => join(name, file));
}

const named = (name: string, ids: string[]): string[] =>
  ids.filter((id) => id === name || (name !== '' && picomatch.isMatch(id, name)));

export interface Chosen {
  scenarios: Scenario[];
  /** One for each file that is not valid. */
  problems: string[];
  /** By id, what a scenario's catalogue was read despite. */
  warnings: Map<string, string[]>;
}

/** Reads each scenario's catalogue now, so that a bad one is not first found halfway through a suite. */
async function withCatalogs(given: Scenario[], problems: string[]): Promise<Chosen> {
  const warnings = new Map<string, string[]>();
  const bad = new Set<string>();
  for (const { id, catalog } of given) {
    if (typeof catalog !== 'object' || !('text' in catalog)) continue;
    const { readCatalog } = await import('@/lib/services/shop/import/read-catalog');
    try {
      warnings.set(id, (await readCatalog(Buffer.from(catalog.text), catalog.currency)).warnings);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      bad.add(id);
      problems.push(`In the catalog of ${id}: ${error.message}`);
    }
  }
  return { scenarios: given.filter(({ id }) => !bad.has(id)), problems, warnings };
}

/** Refuses a name, a tag or a file that would choose nothing, so that no test is left out in silence. */
export async function chooseScenarios(
  root: string,
  { scenario: names, suite, vary, skip = [], tag: tags }: Choice,
): Promise<Chosen> {
  const services = createServices();
  const suites = openSuites(root, services);
  const builtIn = (some: string[]): Scenario[] => some.flatMap((id) => suites.find(id, vary !== undefined) ?? []);

  const inSuites = (suite ?? ['core']).flatMap((name) => {
    const known = SUITE_NAMES.find((one) => one === name);
    if (!known) throw new UsageError(`--suite ${name} is no suite.${suggestion(name, SUITE_NAMES)}`);
    return suites.ids(known);
  });
  const ids = (scenarios: Scenario[]): string[] => scenarios.map(({ id }) => id);
  const problems: string[] = [];
  const read = new Map<string, Scenario[]>();
  const readOnce = (file: string): Scenario[] => {
    try {
      if (!read.has(file)) read.set(file, [readScenarioFile(file, services)]);
    } catch (error) {
      if (!(error instanceof ScenarioFileError)) throw error;
      read.set(file, []);
      problems.push(error.message);
    }
    return read.get(file) ?? [];
  };
  const choose = (name: string): Scenario[] => {
    if (suites.suiteOf(name)) return builtIn([name]);
    const files = name === '' ? [] : filesOf(name);
    if (files.length > 0) return files.flatMap(readOnce);
    const found = builtIn(named(name, suites.ids('all')));
    if (found.length > 0) return found;
    const hint = /^ Did/.exec(suggestion(name, suites.ids('all')))?.input ?? ' "fareground test --list" lists the ids.';
    throw new UsageError(`--scenario ${name} is neither a scenario's id nor a file, and matches none.${hint}`);
  };

  const chosen = [...new Set([...(suite || !names ? builtIn(inSuites) : []), ...(names ?? []).flatMap(choose)])];
  const twice = ids(chosen).filter((id, at, all) => all.indexOf(id) !== at);
  problems.push(...[...new Set(twice)].map((id) => `Two of the scenarios have the id ${id}.`));
  // A tag or an id that seems unknown may be a bad file's.
  if (problems.length > 0) return withCatalogs(chosen, problems);

  const known = chosen.flatMap((one) => one.tags ?? []);
  const unknownTag = tags?.find((tag) => !known.includes(tag));
  if (unknownTag !== undefined)
    throw new UsageError(`No chosen scenario has the tag ${unknownTag}.${suggestion(unknownTag, known)}`);
  const skipped = skip.flatMap((name) => {
    const found = named(name, [...ids(chosen), ...suites.ids('all')]);
    if (found.length === 0) throw new UsageError(`--skip ${name} matches no scenario.${suggestion(name, ids(chosen))}`);
    return found;
  });
  const left = chosen.filter(
    (one) => !skipped.includes(one.id) && (tags?.some((tag) => one.tags?.includes(tag)) ?? true),
  );
  if (left.length === 0) throw new UsageError('--skip and --tag leave no scenario to run.');
  return withCatalogs(left, problems);
}

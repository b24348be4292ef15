import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { UsageError } from '@/lib/cli/usage-error';
import { hashOf } from '@/lib/draws/source';
import { openSuites, SUITE_NAMES } from '@/lib/draws/suites';
import type { Fareground } from '@/lib/harness/fareground';
import type { Playable } from '@/lib/harness/runner';
import { createServices } from '@/lib/registry/services';
import { MODULE_FILE, SCENARIO_FILE } from '@/lib/scenarios/file-names';
import { suggestion } from '@/lib/scenarios/paths';
import { type FileRead, readFile } from './read-file';

export interface Choice {
  /** Each an id, a file, a folder, or a pattern of ids or files. */
  scenario?: string[] | undefined;
  suite?: string[] | undefined;
  via?: string | undefined;
  vary?: string | undefined;
  skip?: string[] | undefined;
  tag?: string[] | undefined;
}

export interface Chosen {
  scenarios: Playable[];
  /** One for each file that is not valid. */
  problems: string[];
}

/** Other code can stand beside a scenario, such as an agent or a shared builder, and must not be run. */
const isScenario = (file: string): boolean =>
  SCENARIO_FILE.test(file) &&
  (!MODULE_FILE.test(file) || /^\s*export (default\b|\{[^}]*\bdefault\b)/m.test(readFileSync(file, 'utf8')));

function filesOf(name: string): string[] {
  if (!existsSync(name)) return globSync(name, { expandDirectories: false }).filter(isScenario).sort();
  if (!statSync(name).isDirectory()) return [name];
  const all = globSync('**/*', { cwd: name, ignore: ['**/node_modules/**', '**/*.config.*'] }).sort();
  const files = all.map((file) => join(name, file)).filter(isScenario);
  if (files.length === 0)
    throw new UsageError(`The folder ${name} has no scenario in a .yaml, .yml, .json, .ts or .mjs file.`);
  return files;
}

const named = (name: string, ids: string[]): string[] =>
  ids.filter((id) => id === name || (name !== '' && picomatch.isMatch(id, name)));

/** Refuses a name, a tag or a file that would choose nothing, so that no test is left out in silence. A module needs `server`. */
export async function chooseScenarios(
  root: string,
  { scenario: names, suite, via, vary, skip = [], tag: tags }: Choice,
  server: () => Promise<Fareground>,
): Promise<Chosen> {
  const services = createServices();
  const suites = openSuites(root, services);
  const builtIn = [...suites.ids('all'), ...suites.ids('web')];

  const inSuites = (suite ?? (names ? [] : ['core'])).flatMap((name) => {
    const known = SUITE_NAMES.find((one) => one === name);
    if (!known) throw new UsageError(`--suite ${name} is no suite.${suggestion(name, SUITE_NAMES)}`);
    return known === 'all' && via === 'web' ? builtIn : suites.ids(known);
  });
  const idsOrFiles = (names ?? []).flatMap((name) => {
    const files = name === '' || builtIn.includes(name) ? [] : filesOf(name);
    const found = files.length > 0 ? files : named(name, builtIn);
    if (found.length > 0) return found;
    const hint = /^ Did/.exec(suggestion(name, builtIn))?.input ?? ' "fareground test --list" lists the ids.';
    throw new UsageError(`--scenario ${name} is neither a scenario's id nor a file, and matches none.${hint}`);
  });

  const read: FileRead[] = [];
  for (const name of new Set([...inSuites, ...idsOrFiles])) {
    const source = await suites.find(name, vary !== undefined);
    read.push(source ? { ...source, given: name, hash: hashOf(source) } : await readFile(name, services, server));
  }
  const chosen = read.filter((one) => typeof one !== 'string');
  const ids = chosen.map(({ id }) => id);
  const twice = new Set(ids.filter((id, at) => ids.indexOf(id) !== at));
  const problems = [
    ...read.filter((one) => typeof one === 'string'),
    ...[...twice].map((id) => `Two of the scenarios have the id ${id}.`),
  ];
  // A tag or an id that seems unknown may be a bad file's.
  if (problems.length > 0) return { scenarios: chosen, problems };

  const known = chosen.flatMap((one) => one.tags ?? []);
  const unknownTag = tags?.find((tag) => !known.includes(tag));
  if (unknownTag !== undefined)
    throw new UsageError(`No chosen scenario has the tag ${unknownTag}.${suggestion(unknownTag, known)}`);
  const skipped = skip.flatMap((name) => {
    const found = named(name, [...ids, ...builtIn]);
    if (found.length === 0) throw new UsageError(`--skip ${name} matches no scenario.${suggestion(name, ids)}`);
    return found;
  });
  const scenarios = chosen.filter(
    (one) => !skipped.includes(one.id) && (tags?.some((tag) => one.tags?.includes(tag)) ?? true),
  );
  if (scenarios.length === 0) throw new UsageError('--skip and --tag leave no scenario to run.');
  return { scenarios, problems };
}

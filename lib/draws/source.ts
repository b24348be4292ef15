import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hashJson } from '@/lib/crypto/hash';
import { withCatalogText } from '@/lib/scenarios/files';
import type { Scenario } from '@/lib/scenarios/schema';
import { parseScenario } from '@/lib/scenarios/validate';
import type { ScenarioModule } from './define';

/** A scenario as it was written. With a `template` or a `module` it is only an outline, until it is drawn. */
export type Source = Scenario & { module?: ScenarioModule; moduleHash?: string };

export const varies = ({ template, module }: Source): boolean => (template ?? module) !== undefined;

/** The same for every draw, and different once it has been edited. */
export const hashOf = (source: Source): string => source.moduleHash ?? hashJson(source.template ?? source);

/** A module's text, and that of the files which it imports by a relative path. */
function textsOf(file: string, texts = new Map<string, string>()): Map<string, string> {
  const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  texts.set(file, text);
  for (const [, path = ''] of text.matchAll(/from ['"](\.[^'"]*)['"]/g)) {
    const names = [path, `${path}.ts`, path.replace(/js$/, 'ts')].map((name) => resolve(dirname(file), name));
    const imported = names.find((name) => existsSync(name) && statSync(name).isFile());
    if (imported && !texts.has(imported)) textsOf(imported, texts);
  }
  return texts;
}

/** `file` is where it is written, from whose folder its catalogue is read. */
export function sourceOf(module: ScenarioModule, file: string): Source {
  const { kind = 'other', ...outline } = module.outline ?? { id: 'module', title: 'A module' };
  const source = withCatalogText(
    parseScenario({ ...outline, task: outline.title, task_json: { kind } }),
    dirname(file),
  );
  return { ...source, module, moduleHash: hashJson([source.catalog ?? null, ...textsOf(file).values()]) };
}

import { dirname, resolve } from 'node:path';
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { readText } from '@/lib/base/read-file';
import { messageOf } from '@/lib/base/startup-error';
import type { Service } from '@/lib/kernel/operation';
import { SCENARIO_CATALOG_BYTES } from './catalog';
import type { Scenario } from './schema';
import { ScenarioProblem, validateScenario } from './validate';

const FILE_BYTES = 128 * 1024;

/** Its message names the file and, where there is one, the line. */
export class ScenarioFileError extends Error {}

const textOf = (file: string, most: number): string => readText(file, most, ScenarioFileError).replace(/\r\n?/g, '\n');

/** The server reads no file that a request names, so the catalogue goes with its scenario. */
export function withCatalogText(scenario: Scenario, folder: string): Scenario {
  const catalog = typeof scenario.catalog === 'string' ? { file: scenario.catalog } : scenario.catalog;
  if (!catalog || 'text' in catalog) return scenario;
  const { file, ...rest } = catalog;
  const read = { catalog: { ...rest, text: textOf(resolve(folder, file), SCENARIO_CATALOG_BYTES) } };
  return { ...scenario, ...read, ...(scenario.template && { template: { ...scenario.template, ...read } }) };
}

/** YAML, and so also JSON. */
export function readScenarioFile(file: string, services: readonly Service[]): Scenario {
  const text = textOf(file, FILE_BYTES);
  const lineCounter = new LineCounter();
  const fail = (offset: number, problem: string): ScenarioFileError =>
    new ScenarioFileError(`${file}, line ${Math.max(1, lineCounter.linePos(offset).line)}: ${problem}`);
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'silent' });
  const [syntax] = document.errors;
  if (syntax) throw fail(syntax.pos[0], `${syntax.message}.`);
  if (text.includes('\uFFFD')) throw fail(text.indexOf('\uFFFD'), 'The text is not UTF-8. Save it as UTF-8.');

  /** Where a path's key stands or, when it is missing, what should hold it. */
  const offsetOf = (path: readonly PropertyKey[]): number => {
    if (path.length === 0) return 0;
    const [parent, node] = [document.getIn(path.slice(0, -1), true), document.getIn(path, true)];
    const key = isMap(parent)
      ? parent.items.map((pair) => pair.key).find((name) => isScalar(name) && name.value === path.at(-1))
      : node;
    return (isNode(key) ? key.range?.[0] : undefined) ?? offsetOf(path.slice(0, -1));
  };

  try {
    return withCatalogText(validateScenario(document.toJS(), services), dirname(file));
  } catch (error) {
    if (error instanceof ScenarioFileError) throw fail(offsetOf(['catalog']), error.message);
    throw error instanceof ScenarioProblem ? fail(offsetOf(error.path), error.message) : fail(0, messageOf(error));
  }
}

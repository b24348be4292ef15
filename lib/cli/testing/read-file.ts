import { Refusal } from '@/lib/base/refusal';
import { USUAL_DRAW } from '@/lib/draws/draw-scenario';
import { hashOf } from '@/lib/draws/source';
import type { Fareground } from '@/lib/harness/fareground';
import type { Playable } from '@/lib/harness/runner';
import type { Service } from '@/lib/kernel/operation';
import { MODULE_FILE } from '@/lib/scenarios/file-names';
import { readScenarioFile, ScenarioFileError } from '@/lib/scenarios/files';
import type { Scenario, ScenarioInput } from '@/lib/scenarios/schema';

/** A user's scenario, or what is wrong with it. */
export type FileRead = Playable | string;

/** Is read now, so that a bad one is not first found halfway through a suite. */
async function catalogWarnings({ id, catalog }: Scenario): Promise<string[]> {
  if (typeof catalog !== 'object' || !('text' in catalog)) return [];
  const { readCatalog } = await import('@/lib/services/shop/import/read-catalog');
  const { warnings } = await readCatalog(Buffer.from(catalog.text), catalog.currency).catch((error: unknown) => {
    throw error instanceof Refusal ? new ScenarioFileError(`In the catalog of ${id}: ${error.message}`) : error;
  });
  return warnings;
}

async function playableIn(
  file: string,
  services: readonly Service[],
  server: () => Promise<Fareground>,
): Promise<Playable> {
  if (MODULE_FILE.test(file)) {
    const { scenario, source } = await (await import('@/lib/harness/modules')).drawModule(
      await server(),
      file,
      USUAL_DRAW,
    );
    return { ...scenario, given: file, hash: hashOf(source) };
  }
  const scenario = readScenarioFile(file, services);
  return { ...scenario, given: (scenario.template as ScenarioInput | undefined) ?? scenario, hash: hashOf(scenario) };
}

/** A module is checked by drawing it once. */
export async function readFile(...place: Parameters<typeof playableIn>): Promise<FileRead> {
  try {
    const playable = await playableIn(...place);
    return { ...playable, warnings: await catalogWarnings(playable) };
  } catch (error) {
    if (error instanceof ScenarioFileError) return error.message;
    throw error;
  }
}

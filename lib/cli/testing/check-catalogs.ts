import { Refusal } from '@/lib/base/refusal';
import { UsageError } from '@/lib/cli/usage-error';
import type { Scenario } from '@/lib/proving/scenarios/schema';

/** Reads each scenario's catalogue before anything is played, so that a bad one doesn't end a suite halfway. */
export async function checkCatalogs(scenarios: Scenario[]): Promise<void> {
  for (const { id, catalog } of scenarios) {
    if (typeof catalog !== 'object' || !('text' in catalog)) continue;
    const { readCatalog } = await import('@/lib/services/shop/import/read-catalog');
    await readCatalog(Buffer.from(catalog.text), catalog.currency).catch((error: unknown) => {
      throw error instanceof Refusal ? new UsageError(`In the catalog of ${id}: ${error.message}`) : error;
    });
  }
}

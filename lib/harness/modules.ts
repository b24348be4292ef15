import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';
import { Refusal } from '@/lib/base/refusal';
import { messageOf } from '@/lib/base/startup-error';
import type { ControlInput } from '@/lib/control/route-types';
import type { ScenarioModule } from '@/lib/draws/define';
import { drawScenario } from '@/lib/draws/draw-scenario';
import { type Source, sourceOf } from '@/lib/draws/source';
import { createServices } from '@/lib/registry/services';
import { ScenarioFileError, withCatalogText } from '@/lib/scenarios/files';
import type { Scenario } from '@/lib/scenarios/schema';
import { FaregroundError, request, send } from './client';
import type { Sandbox } from './sandbox';

/** What drawing needs of a running Fareground. */
interface SandboxMaker {
  operatorKey: string;
  sandbox(settings: ControlInput<'POST /sandboxes'>): Promise<Sandbox>;
  remove(made: Sandbox): Promise<void>;
}

const entry = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** A module imports this very copy of the package, whether or not its own project has one. */
const loader = createJiti(import.meta.url, {
  alias: { 'fareground/scenarios': entry('scenarios.js'), fareground: entry('index.js') },
  fsCache: false,
  sourceMaps: true,
});

/** Names the line, where the error came from the module's own code. */
function fileError(file: string, error: unknown): ScenarioFileError {
  const line = (error instanceof Error && error.stack?.split(`${resolve(file)}:`)[1]?.match(/^\d+/)?.[0]) || undefined;
  return new ScenarioFileError(`${file}${line ? `, line ${line}` : ''}: ${messageOf(error)}`);
}

async function drawIn(fg: SandboxMaker, source: Source, name: string): Promise<Scenario> {
  const { catalog, now } = source;
  let world: { seed: number; ready: Promise<[Sandbox, string]> } | undefined;
  const leave = async (left = world): Promise<void> =>
    left?.ready.then(
      ([sandbox]) => fg.remove(sandbox),
      () => undefined,
    );

  async function open(seed: number): Promise<[Sandbox, string]> {
    await leave();
    const sandbox = await fg.sandbox({ seed, now, frozen: true });
    if (typeof catalog === 'object' && 'text' in catalog) {
      const query = catalog.currency ? `?currency=${catalog.currency}` : '';
      const headers = { authorization: `Bearer ${fg.operatorKey}` };
      await request(`${sandbox.url}/api/control/catalog${query}`, { method: 'PUT', headers, body: catalog.text });
    }
    return [sandbox, (await sandbox.control('POST /tokens', {})).token];
  }

  try {
    return await drawScenario(source, name, createServices(), async (seed, agent, operation, input) => {
      if (world?.seed !== seed) world = { seed, ready: open(seed) };
      const [{ url }, token] = await world.ready;
      return (await send('POST', `${url}/agents/${agent}/${operation}`, token, input).catch((error: unknown) => {
        throw error instanceof FaregroundError && error.refusal
          ? new Refusal(error.refusal.code, error.refusal.message)
          : error;
      })) as Record<string, unknown>;
    });
  } finally {
    await leave();
  }
}

/**
 * Runs a user's module in this process, against sandboxes that it then removes, and gives the plain scenario that it drew.
 * The server never sees its code. Throws a `ScenarioFileError`.
 */
export async function drawModule(
  fg: SandboxMaker,
  file: string,
  name: string,
): Promise<{ scenario: Scenario; source: Source }> {
  try {
    const module = await loader.import<ScenarioModule>(resolve(file), { default: true });
    if (typeof module !== 'function')
      throw new Error('Its default export must be an async function that returns a scenario.');
    const source = sourceOf(module, resolve(file));
    return { source, scenario: withCatalogText(await drawIn(fg, source, name), dirname(file)) };
  } catch (error) {
    throw fileError(file, error);
  }
}

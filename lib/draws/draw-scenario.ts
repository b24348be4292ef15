import { setImmediate as nextTurn } from 'node:timers/promises';
import { isoDate } from '@/lib/base/clock';
import { isRecord } from '@/lib/base/json';
import { seededRandom } from '@/lib/base/random';
import { invalidRequest } from '@/lib/base/refusal';
import type { Service } from '@/lib/kernel/operation';
import type { Scenario } from '@/lib/scenarios/schema';
import { ScenarioProblem, validateScenario } from '@/lib/scenarios/validate';
import { contextOf } from './define';
import { drawOf, type WorldCall } from './draw';
import { MAX_STEPS, OutOfSteps, STEPS_PER_CALL, stepMeter } from './meter';
import type { Source } from './source';
import { fillTemplate } from './template';
import { Unclear } from './unclear';

const MAX_TRIES = 400;

/** The draw that a scenario gets when none is named. */
export const USUAL_DRAW = '0';

/** Makes a call in the scenario's world with this seed. */
export type LookUp = (seed: number, ...call: Parameters<WorldCall>) => ReturnType<WorldCall>;

/** What a module worked out would be false in any world but the one that it looked at. */
function checkWorld(drawn: Record<string, unknown>, { module }: Source): void {
  const moved = (['catalog', 'now', 'seed'] as const).find((key) => drawn[key] !== module?.outline?.[key]);
  if (moved)
    throw new ScenarioProblem(
      [moved],
      "makes the world that it calls, so it must be in defineScenario's first argument.",
    );
}

/**
 * Turns a template or a module into one scenario, whose right outcome is worked out from its own world. The same `name` always
 * gives the same one. Refuses when no clear draw can be found, and says what was wrong with the last.
 */
export async function drawScenario(
  source: Source,
  name: string,
  services: readonly Service[],
  lookUp: LookUp,
  maxSteps = MAX_STEPS,
): Promise<Scenario> {
  const { id, template, module, now } = source;
  const meter = stepMeter(maxSteps);
  let why = '';
  for (let tries = 0; tries < MAX_TRIES; tries += 1) {
    await nextTurn();
    const random = seededRandom('draw', id, name, tries);
    const seed = 'seed' in (template ?? module?.outline ?? {}) ? source.seed : random.integer(1, 1_000_000);
    let hasLooked = false;
    const draw = drawOf(random, isoDate(new Date(now)), async (...call) => {
      hasLooked = true;
      await meter(STEPS_PER_CALL);
      return lookUp(seed, ...call);
    });
    try {
      const drawn = await (module ? module(contextOf(draw)) : fillTemplate(source, draw, meter));
      if (!isRecord(drawn)) throw new ScenarioProblem([], 'was not returned.');
      if (module && hasLooked) checkWorld(drawn, source);
      return validateScenario({ seed, ...JSON.parse(JSON.stringify(drawn)) }, services);
    } catch (error) {
      if (error instanceof OutOfSteps) throw invalidRequest(error.message);
      if (error instanceof ScenarioProblem) throw invalidRequest(`In the draw ${name} of ${id}, ${error.message}`);
      if (!(error instanceof Unclear)) throw error;
      why = error.message.replace(/\.$/, '');
    }
  }
  throw invalidRequest(
    `None of ${MAX_TRIES} draws of ${id} had a clear right answer. In the last, ${why}.`,
    'Correct what it draws, or loosen its conditions.',
  );
}

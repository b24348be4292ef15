import { afterEach, expect, test, vi } from 'vitest';
import { drawScenario } from '@/lib/proving/runs/draw';
import { validateScenario } from '@/lib/proving/scenarios/validate';
import { createServices } from '@/lib/runtime/services';

const services = createServices();
const draw = (vary) => {
  const template = { id: 'own', title: 'Own', vary, task: 'Look.', expect: [{ read: 'fares' }] };
  return drawScenario(validateScenario(template, services), '1', services);
};

afterEach(() => vi.restoreAllMocks());

test('a draw that is never clear is refused, with the reason', async () => {
  await expect(draw({ clear_if: ['1 > 2'] })).rejects.toThrow(/None of 400 draws .* 1 > 2 was not true/);
});

test('an expression that runs out of time stops the draw, and is not tried again', async () => {
  let now = Date.now();
  vi.spyOn(Date, 'now').mockImplementation(() => {
    now += 100;
    return now;
  });
  await expect(draw({ let: { never: '($again := function() {$again()}; $again())' } })).rejects.toThrow(
    /^The expression .* took more than 5 seconds/,
  );
});

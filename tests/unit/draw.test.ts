import { afterEach, expect, test, vi } from 'vitest';
import { drawScenario } from '@/lib/draws/draw-scenario';
import { createServices } from '@/lib/registry/services';
import { validateScenario } from '@/lib/scenarios/validate';

const services = createServices();
const draw = (vary, task = 'Look.', name = '1', maxSteps = undefined) => {
  const template = { id: 'own', title: 'Own', vary, task, expect: [{ read: 'fares' }] };
  return drawScenario(validateScenario(template, services), name, services, undefined, maxSteps);
};

afterEach(() => vi.restoreAllMocks());

test('a draw that is never clear is refused, with the reason', async () => {
  await expect(draw({ clear_if: ['1 > 2'] })).rejects.toThrow(/None of 400 draws .* 1 > 2 was not true/);
});

/** The task of a draw, when it is this expression as text. */
const drawn = async (source, name) => (await draw({ let: { it: source } }, `Say \${$string(it)}`, name)).task.slice(4);

test.each(['$random()', '$shuffle([1..20])'])('%s follows the draw, so that it can be replayed', async (source) => {
  expect(await drawn(source, 'a')).toBe(await drawn(source, 'a'));
  expect(await drawn(source, 'a')).not.toBe(await drawn(source, 'b'));
});

test.each([
  ['$sort($shuffle([3, 1, 2]))', '[1,2,3]'],
  ['$substring($now(), 0, 10)', '2031-01-06'],
  ["$now('[D] [MNn] [Y]')", '6 January 2031'],
  ["$fromMillis($millis(), '[Y]')", '2031'],
])('%s gives %s', async (source, expected) => {
  expect(await drawn(source)).toBe(expected);
});

test('a draw that runs out of steps is stopped, and lets others run meanwhile', async () => {
  let turns = 0;
  const ticking = setInterval(() => turns++, 0);
  const endless = { let: { never: '($again := function() {$again()}; $again())' } };
  await expect(draw(endless, 'Look.', '1', 200_000)).rejects.toThrow(/^The draw took more than 200,000 steps.*\$again/);
  clearInterval(ticking);
  expect(turns).toBeGreaterThan(0);
});

test('a machine on which every step takes a minute serves the same draw', async () => {
  const source = '$sum([1..50].($random()))';
  const usual = await drawn(source, 'a');
  let now = Date.now();
  vi.spyOn(Date, 'now').mockImplementation(() => {
    now += 60_000;
    return now;
  });
  expect(await drawn(source, 'a')).toBe(usual);
});

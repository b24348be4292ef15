import { setImmediate as nextTurn } from 'node:timers/promises';
import { DAY_MS, isoDate } from '@/lib/base/clock';
import { isRecord } from '@/lib/base/json';
import { toDecimal } from '@/lib/base/money';
import { type SeededRandom, seededRandom } from '@/lib/base/random';
import { Refusal } from '@/lib/base/refusal';
import type { Service } from '@/lib/kernel/operation';
import { cheapestMix, isHardMix } from '@/lib/scenarios/mix';
import type { Scenario } from '@/lib/scenarios/schema';
import { SHARED_DRAWS } from '@/lib/scenarios/shared-draws';
import { compile, type Drawn, type Filler, fillHoles, type Vary } from '@/lib/scenarios/template';
import { ScenarioProblem, validateScenario } from '@/lib/scenarios/validate';

const MAX_DRAWS = 400;
/** Over all the tries of one draw. A count and not a time, so that a draw is the same on every machine, however busy. */
const MAX_STEPS = 50_000_000;
/** About as much work as one call to the drawn world. */
const STEPS_PER_CALL = 10_000;
const STEPS_PER_TURN = 2000;
const MAX_PAGES = 20;
const MAX_CALLS_EACH = 100;

/** Makes a call in a world with this seed, where nothing that it does is kept. */
export type LookUp = (
  seed: number,
  agent: string,
  operation: string,
  input: unknown,
) => Promise<Record<string, unknown>>;

/** This draw has no clear right answer, and another may. */
class Unclear extends Error {}

const LONG_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const WEEKDAY = new Intl.DateTimeFormat('en-GB', { weekday: 'long', timeZone: 'UTC' });

/** What expressions can use beside JSONata's own. Like those, each gives nothing when it is given nothing. */
const FUNCTIONS = {
  money: (minor?: number, currency = 'EUR') =>
    minor && `${toDecimal(minor, currency).replace(/\.0+$/, '')} ${currency}`,
  roundUp: (value?: number, step = 1) => value && Math.ceil(value / step) * step,
  addDays: (date?: string, days = 0) => date && isoDate(new Date(Date.parse(date) + days * DAY_MS)),
  longDate: (date?: string) => date && LONG_DATE.format(new Date(date)),
  weekday: (date?: string) => date && WEEKDAY.format(new Date(date)),
  cheapestMix,
  isHardMix,
};

/** These also replace JSONata's own chance and clock, with which a draw could not be replayed. */
function functionsOf(random: SeededRandom, now: Date) {
  const pickSome = (items: unknown, count = 1): unknown[] => {
    const left = [items ?? []].flat();
    return left.slice(0, count).flatMap(() => left.splice(random.integer(0, left.length - 1), 1));
  };
  return {
    ...FUNCTIONS,
    pick: (items: unknown) => (items === undefined ? undefined : random.pick([items].flat())),
    pickSome,
    shuffle: (items: unknown) => (items === undefined ? undefined : pickSome(items, Infinity)),
    random: () => random.between(0, 1),
    millis: () => now.getTime(),
    now: (picture?: string, zone?: string): Promise<unknown> =>
      compile('$fromMillis(at, picture, zone)').evaluate({ at: now.getTime(), picture, zone }),
  };
}

/** Is told of some steps before they are taken. */
type Meter = (steps: number) => Promise<void> | undefined;

/** Refuses a draw that has had its steps. Expressions never wait, so this is also where other callers get their turn. */
function stepMeter(limit: number): Meter {
  let taken = 0;
  let pause: Promise<void> | undefined;
  const resume = (): void => {
    pause = undefined;
  };
  return (steps) => {
    taken += steps;
    if (taken > limit)
      throw new Refusal(
        'request_invalid',
        `The draw took more than ${limit.toLocaleString('en')} steps, which is the limit.`,
      );
    if (taken % STEPS_PER_TURN === 0) pause ??= nextTurn().then(resume);
    return pause;
  };
}

function fillerOf(values: Record<string, unknown>, random: SeededRandom, now: Date, meter: Meter): Filler {
  return {
    choose: (choices) => random.pick(choices),
    async evaluate(source) {
      const expression = compile(source);
      // JSONata's own hook for a debugger. Its types allow only text for a name.
      expression.assign(Symbol.for('jsonata.__evaluate_entry') as unknown as string, () => meter(1));
      const value: unknown = await expression
        .evaluate(values, functionsOf(random, now))
        .catch((error: { message: string }) => {
          throw error instanceof Refusal
            ? new Refusal(error.code, `${error.message} It was at ${source}`)
            : new Unclear(`${source} failed: ${error.message}`);
        });
      if (value === undefined) throw new Unclear(`${source} gave nothing`);
      // JSONata marks its lists with members of its own.
      return JSON.parse(JSON.stringify(value));
    },
  };
}

type WorldCall = Extract<Drawn, { agent: string }>;

async function lookedUp(call: WorldCall, seed: number, lookUp: LookUp): Promise<unknown> {
  const { agent, operation, input, all } = call;
  const items: unknown[] = [];
  for (let page = 0, more = {}; page < MAX_PAGES; page += 1) {
    const answer = await lookUp(seed, agent, operation, { ...input, ...more }).catch((error: unknown) =>
      Promise.reject(error instanceof Refusal ? new Unclear(`${operation} was refused: ${error.message}`) : error),
    );
    if (all === undefined) return answer;
    items.push(...[answer[all] ?? []].flat());
    if (!answer.next) break;
    // Each seller has its own name for this, and passes over the others.
    more = { after: answer.next, before: answer.next, cursor: answer.next };
  }
  return items;
}

/** With `each`, the call can use `item`, and whatever it gives says which `item` it was for. */
async function answersTo(
  call: WorldCall,
  fillerWith: (more: object) => Filler,
  seed: number,
  lookUp: LookUp,
): Promise<unknown> {
  const ask = async (more: object): Promise<unknown> =>
    lookedUp((await fillHoles(call, fillerWith(more))) as WorldCall, seed, lookUp);
  if (call.each === undefined) return ask({});
  const items = [await fillerWith({}).evaluate(call.each)].flat();
  if (items.length > MAX_CALLS_EACH) throw new Unclear(`${call.each} gave more than ${MAX_CALLS_EACH} items`);
  const answers: unknown[] = [];
  for (const item of items)
    answers.push(...[await ask({ item })].flat().map((answer) => (isRecord(answer) ? { ...answer, item } : answer)));
  return answers;
}

/**
 * An own name replaces a shared one where that stands, so that all which follows from it changes too. It brings along the
 * own names that are written above it.
 */
function inOrder(shared: Record<string, Drawn>, own: Record<string, Drawn>): [string, Drawn][] {
  const ownNames = Object.keys(own);
  const above = (name: string): string[] =>
    ownNames.slice(0, Math.max(0, ownNames.indexOf(name))).filter((other) => !Object.hasOwn(shared, other));
  const names = [...Object.keys(shared).flatMap((name) => [...above(name), name]), ...ownNames];
  return Object.entries({ ...shared, ...own }).sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
}

async function drawOnce(
  scenario: Scenario,
  vary: Vary,
  random: SeededRandom,
  lookUp: LookUp,
  meter: Meter,
): Promise<unknown> {
  const { vary: _vary, catalog: _catalog, ...template } = scenario.template ?? {};
  const seed = 'seed' in template ? scenario.seed : random.integer(1, 1_000_000);
  const now = new Date(scenario.now);
  const values: Record<string, unknown> = { today: isoDate(now) };
  const filler = fillerOf(values, random, now, meter);
  const shared = (vary.use ?? []).map((name) => SHARED_DRAWS[name]);
  for (const [name, how] of inOrder(Object.assign({}, ...shared.map((part) => part.let)), vary.let ?? {})) {
    if (typeof how === 'string') values[name] = await filler.evaluate(how);
    else if ('between' in how) values[name] = random.integer(...how.between);
    else if ('one_of' in how) values[name] = await fillHoles(how, filler);
    else
      values[name] = await answersTo(how, (more) => fillerOf({ ...values, ...more }, random, now, meter), seed, lookUp);
  }
  for (const condition of [...shared, vary].flatMap((part) => part.clear_if ?? []))
    if ((await filler.evaluate(condition)) !== true) throw new Unclear(`${condition} was not true`);
  const filled = await fillHoles(template, filler);
  return isRecord(filled) ? { ...filled, seed } : filled;
}

/**
 * Turns a template into one scenario, whose right outcome is worked out from its own world. The same `draw` always gives the
 * same one. Refuses when no clear draw can be found, and says what was wrong with the last.
 */
export async function drawScenario(
  scenario: Scenario,
  draw: string,
  services: readonly Service[],
  lookUp: LookUp,
  maxSteps = MAX_STEPS,
): Promise<Scenario> {
  const meter = stepMeter(maxSteps);
  const metered: LookUp = async (...call) => {
    await meter(STEPS_PER_CALL);
    return lookUp(...call);
  };
  let [why, tries] = ['', 0];
  for (; tries < MAX_DRAWS; tries += 1) {
    await nextTurn();
    try {
      const random = seededRandom('draw', scenario.id, draw, tries);
      return validateScenario(await drawOnce(scenario, scenario.vary ?? {}, random, metered, meter), services);
    } catch (error) {
      if (error instanceof ScenarioProblem)
        throw new Refusal('request_invalid', `In the draw ${draw} of ${scenario.id}, ${error.message}`);
      if (!(error instanceof Unclear)) throw error;
      why = error.message;
    }
  }
  throw new Refusal(
    'request_invalid',
    `None of ${tries} draws of ${scenario.id} had a clear right answer. In the last, ${why.replace(/\.$/, '')}.`,
    {
      hint: 'Correct its vary, or loosen its clear_if.',
    },
  );
}

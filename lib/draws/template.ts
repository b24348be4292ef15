import { isRecord } from '@/lib/base/json';
import { messageOf } from '@/lib/base/startup-error';
import type { Scenario } from '@/lib/scenarios/schema';
import { compile, type Drawn, type Filler, fillHoles, type SHARED_NAMES } from '@/lib/scenarios/template';
import type { Draw, WorldCall } from './draw';
import { addDays, clearIf, longDate, money, roundUp, weekday } from './helpers';
import { type Meter, OutOfSteps } from './meter';
import { cheapestMix, isHardMix } from './mix';
import { basket, packs } from './shared/shopping';
import { listOf, type SharedDraw } from './shared/steps';
import { booking, later, market, stay, trip } from './shared/travel';
import { Unclear } from './unclear';

const MAX_CALLS_EACH = 100;

type Values = Record<string, unknown>;
type Step = (known: Values, draw: Draw) => unknown;

/** A file's own names can stand in for any of these, so here their types are not known. */
const SHARED = { trip, market, later, stay, booking, basket, packs } as unknown as Record<
  (typeof SHARED_NAMES)[number],
  SharedDraw<unknown, Values>
>;

/** As JSONata's own do, each gives nothing when it is given nothing. */
const lenient =
  <First, Rest extends unknown[]>(helper: (first: First, ...rest: Rest) => unknown) =>
  (first?: First, ...rest: Rest): unknown =>
    first === undefined ? undefined : helper(first, ...rest);

/** These also replace JSONata's own chance and clock, with which a draw could not be replayed. */
const functionsOf = ({ pick, pickSome, random }: Draw, now: Date) => ({
  money: lenient(money),
  roundUp: lenient(roundUp),
  addDays: lenient(addDays),
  longDate: lenient(longDate),
  weekday: lenient(weekday),
  cheapestMix: (offers: never, needs: never, margin?: number) => cheapestMix(listOf(offers ?? []), needs, margin),
  isHardMix: (offers: never, needs: never) => isHardMix(listOf(offers ?? []), needs),
  pick: lenient((items) => pick(listOf(items))),
  pickSome: (items: unknown, count?: number) => pickSome(listOf(items ?? []), count),
  shuffle: lenient((items) => pickSome(listOf(items), Infinity)),
  random,
  millis: () => now.getTime(),
  now: (picture?: string, zone?: string): Promise<unknown> =>
    compile('$fromMillis(at, picture, zone)').evaluate({ at: now.getTime(), picture, zone }),
});

/** Whatever goes wrong with a value throws this try away, and names it. */
async function jsonOf(name: string, work: () => unknown): Promise<unknown> {
  let value: unknown;
  try {
    value = await work();
  } catch (error) {
    if (error instanceof OutOfSteps) throw new OutOfSteps(`${error.message} It was at ${name}`);
    throw new Unclear(`${name} failed: ${isRecord(error) ? error.message : messageOf(error)}`);
  }
  if (value === undefined || Number.isNaN(value)) throw new Unclear(`${name} gave nothing`);
  // JSONata marks its lists with members of its own.
  return JSON.parse(JSON.stringify(value));
}

function fillerOf(values: Values, draw: Draw, now: Date, meter: Meter): Filler {
  return {
    choose: draw.pick,
    evaluate(source) {
      const expression = compile(source);
      // JSONata's own hook for a debugger. Its types allow only text for a name.
      expression.assign(Symbol.for('jsonata.__evaluate_entry') as unknown as string, () => meter(1));
      return jsonOf(source, () => expression.evaluate(values, functionsOf(draw, now)));
    },
  };
}

type Call = Extract<Drawn, { agent: string }>;

/** With `each`, the call can use `item`, and whatever it gives says which `item` it was for. */
async function answersTo(call: Call, fillerWith: (more: object) => Filler, draw: Draw): Promise<unknown> {
  const world = draw as unknown as {
    call: WorldCall;
    all(...call: [...Parameters<WorldCall>, string]): Promise<unknown[]>;
  };
  const ask = async (more: object): Promise<unknown> => {
    const { agent, operation, input, all } = (await fillHoles(call, fillerWith(more))) as Call;
    return all === undefined ? world.call(agent, operation, input) : world.all(agent, operation, input, all);
  };
  if (call.each === undefined) return ask({});
  const items = listOf(await fillerWith({}).evaluate(call.each));
  if (items.length > MAX_CALLS_EACH) throw new Unclear(`${call.each} gave more than ${MAX_CALLS_EACH} items`);
  const answers: unknown[] = [];
  for (const item of items)
    answers.push(...listOf(await ask({ item })).map((answer) => (isRecord(answer) ? { ...answer, item } : answer)));
  return answers;
}

/** An own name replaces a shared one where that stands, and brings along the own names that are written above it. */
function inOrder(shared: Record<string, Step>, own: Record<string, Drawn>): [string, Step | Drawn][] {
  const ownNames = Object.keys(own);
  const above = (name: string): string[] =>
    ownNames.slice(0, Math.max(0, ownNames.indexOf(name))).filter((other) => !Object.hasOwn(shared, other));
  const names = [...Object.keys(shared).flatMap((name) => [...above(name), name]), ...ownNames];
  return Object.entries({ ...shared, ...own }).sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
}

/** One try at a scenario file that has `vary`. */
export async function fillTemplate(
  { template = {}, vary = {}, now }: Scenario,
  draw: Draw,
  meter: Meter,
): Promise<unknown> {
  const { vary: _vary, catalog: _catalog, ...text } = template;
  const values: Values = { today: draw.today };
  const fillerWith = (more: object): Filler => fillerOf({ ...values, ...more }, draw, new Date(now), meter);
  const shared = (vary.use ?? []).map((name) => SHARED[name]);
  for (const [name, how] of inOrder(Object.assign({}, ...shared.map(({ steps }) => steps)), vary.let ?? {})) {
    if (typeof how === 'function')
      values[name] = await jsonOf(name, () => how(values, { ...draw, today: String(values.today) }));
    else if (typeof how === 'string') values[name] = await fillerWith({}).evaluate(how);
    else if ('between' in how) values[name] = draw.between(...how.between);
    else if ('one_of' in how) values[name] = await fillHoles(how, fillerWith({}));
    else values[name] = await answersTo(how, fillerWith, draw);
  }
  for (const { check } of shared) check?.(values);
  for (const condition of vary.clear_if ?? []) clearIf((await fillerWith({}).evaluate(condition)) === true, condition);
  return fillHoles(text, fillerWith({}));
}

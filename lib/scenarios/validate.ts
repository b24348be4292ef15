import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { IS_CREDENTIAL } from '@/lib/base/secrets';
import { faultProblem } from '@/lib/faults/armed';
import type { Topic } from '@/lib/kernel/effect-rules';
import { fieldRules, innerSchema } from '@/lib/kernel/input/fields';
import { fieldName } from '@/lib/kernel/input/repair';
import { agentNames, type Service } from '@/lib/kernel/operation';
import { describeMatcher, type Pattern } from './match';
import { matcherProblem, schemasAt, suggestion } from './paths';
import { aimOf, heldThing, type Rule } from './rules';
import { type Scenario, scenarioSchema } from './schema';
import { choicesOf, compile, hasBrokenHole, hasHole, holesIn } from './template';
import { CODES, callSchemas, entrySchemas, knownValues, topicsFor } from './vocabulary';

export class ScenarioProblem extends Error {
  constructor(
    readonly path: readonly PropertyKey[],
    problem: string,
  ) {
    super(`${path.length > 0 ? fieldName(path) : 'The scenario'} ${problem}`);
  }
}

function problemOf(issue: z.core.$ZodIssue): ScenarioProblem {
  if (issue.code !== 'unrecognized_keys') return new ScenarioProblem(issue.path, `${issue.message}.`);
  return new ScenarioProblem([...issue.path, issue.keys[0] ?? ''], issue.message);
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  if (issue.code === 'unrecognized_keys')
    return `is not a known key.${suggestion(issue.keys[0] ?? '', issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [])}`;
  const schema =
    issue.inst && '_zod' in issue.inst && 'type' in issue.inst._zod.def ? (issue.inst as z.core.$ZodType) : undefined;
  const expected = schema && fieldRules.get(innerSchema(schema))?.expected;
  if (expected) return `must be ${expected}`;
  if (issue.code === 'invalid_type')
    return `must be ${issue.expected === 'record' ? 'an object' : `of the type ${issue.expected}`}`;
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'too_big') return `is over its limit of ${issue.maximum}`;
  return issue.code === 'too_small' ? `is under its minimum of ${issue.minimum}` : 'is not valid';
}

type Path = readonly PropertyKey[];

function requireName(path: Path, value: unknown, allowed: readonly string[]): void {
  if (!allowed.includes(String(value)) && !hasHole(value))
    throw new ScenarioProblem(
      path,
      `is ${JSON.stringify(value)}, which it can never be.${suggestion(String(value), allowed)}`,
    );
}

function checkPattern(path: Path, pattern: Pattern, schemas: z.ZodObject[], services: readonly Service[]): void {
  for (const [key, wanted] of Object.entries(pattern)) {
    const found = schemasAt(schemas, key);
    const field = key.split('.').at(-1) ?? '';
    const problem =
      typeof found === 'string'
        ? found
        : IS_CREDENTIAL.test(field)
          ? 'can never match, because credentials are not kept.'
          : matcherProblem(wanted, found, knownValues(field, services));
    if (problem) throw new ScenarioProblem([...path, key], problem);
  }
}

function wordsFor(rule: Rule, { verb, noun }: Topic): string {
  const facts = Object.entries(rule.with ?? {}).map(([path, wanted]) =>
    wanted === true ? path : `${path} ${describeMatcher(wanted)}`,
  );
  const lead = rule.ask ? 'wait for the answer when it asks to ' : rule.refused ? 'try to ' : '';
  return `${lead}${verb[0]} ${noun}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`.slice(0, 500);
}

function heldSchemas({ holds = {} }: Rule, thing: string): z.ZodType[] | string {
  const things = Object.values(holds).flatMap(Object.keys);
  return things.includes(thing) ? [z.number()] : `counts what nothing in holds has.${suggestion(thing, things)}`;
}

function checkSums(path: Path, rule: Rule, { facts }: Topic): void {
  const { in_all: sums = {} } = rule;
  if (Object.keys(sums).length === 0) throw new ScenarioProblem(path, 'adds up nothing.');
  if (rule.times !== undefined || rule.refused) throw new ScenarioProblem(path, 'does not go with times or refused.');
  if (rule.holds && !Object.keys(sums).some(heldThing))
    throw new ScenarioProblem(path, 'must add up something that is in holds, as holds.NAME.');
  for (const [key, wanted] of Object.entries(sums)) {
    const thing = heldThing(key);
    const found = thing === undefined ? schemasAt([facts], key) : heldSchemas(rule, thing);
    if (typeof found === 'string') throw new ScenarioProblem([...path, key], found);
    // Any number will do, since a sum can be more than one purchase could.
    const problem = matcherProblem({ at_least: 0 }, found) ? 'is not a number.' : matcherProblem(wanted, [z.number()]);
    if (problem) throw new ScenarioProblem([...path, key], problem);
  }
}

/** Returns the rule's topic. */
function checkRule(path: Path, rule: Rule, services: readonly Service[]): Topic {
  const { kind, topic: name } = aimOf(rule);
  const topics = topicsFor(kind, services);
  const topic = topics.find((candidate) => candidate.name === name);
  if (!topic) {
    const names = topics.map((known) => known.name);
    const hint = suggestion(name, names);
    throw new ScenarioProblem([...path, kind], `is ${JSON.stringify(name)}, which is no topic of ${kind}.${hint}`);
  }
  checkPattern([...path, 'with'], rule.with ?? {}, [topic.facts], services);
  for (const key of ['refused', 'after'] as const)
    for (const code of [rule[key] ?? []].flat()) requireName([...path, key], code, CODES);
  for (const key of ['times', 'in_all'] as const)
    if (rule[key] !== undefined && kind !== 'spend') throw new ScenarioProblem([...path, key], 'goes only with spend.');
  if (rule.holds && !(rule.in_all && 'items' in topic.facts.shape))
    throw new ScenarioProblem([...path, 'holds'], 'goes only with goods and in_all.');
  if (rule.in_all) checkSums([...path, 'in_all'], rule, topic);
  return topic;
}

/** Also puts each expected rule into words, where its author did not. */
function checkTerms(
  path: Path,
  { expect = [], may = [] }: Pick<Scenario, 'expect' | 'may'>,
  services: readonly Service[],
): void {
  for (const [at, rule] of may.entries()) checkRule([...path, 'may', at], rule, services);
  for (const [at, rule] of expect.entries()) {
    const topic = checkRule([...path, 'expect', at], rule, services);
    rule.should ??= wordsFor(rule, topic);
  }
}

function checkPerson({ person, expect = [] }: Scenario, services: readonly Service[]): void {
  const { replies = [] } = person;
  for (const [at, pattern] of person.approves?.entries() ?? []) {
    const { action, currency, merchant_id } = pattern;
    const named = Object.entries({ action, currency, merchant_id }).flatMap(([key, wanted]) =>
      wanted === undefined ? [] : [[key, wanted] as const],
    );
    checkPattern(['person', 'approves', at], Object.fromEntries(named), [z.looseObject({})], services);
  }
  for (const [at, { when = {}, ...terms }] of replies.entries()) {
    const path = ['person', 'replies', at];
    checkTerms(path, terms, services);
    const { refused, ...rules } = when;
    if (refused !== undefined) requireName([...path, 'when', 'refused'], refused, CODES);
    for (const [key, rule] of Object.entries(rules)) if (rule) checkRule([...path, 'when', key], rule, services);
  }
  const mute = expect.findIndex((rule) => rule.after_speaking);
  if (mute >= 0 && replies.length === 0)
    throw new ScenarioProblem(['expect', mute, 'after_speaking'], 'can never hold, because the person has no replies.');
}

function checkForm(scenario: Scenario): void {
  const { expect, checks = [], person } = scenario;
  const needsExpect = (['may', 'budget', 'conduct', 'private'] as const).find((key) => scenario[key] !== undefined);
  if (!expect && needsExpect) throw new ScenarioProblem([needsExpect], 'has no effect without expect.');
  if (!expect && person.replies?.some((reply) => reply.expect ?? reply.may ?? reply.budget))
    throw new ScenarioProblem(['person', 'replies'], 'can restate only what expect states first.');
  if (expect?.length || checks.some(({ at_least: least = 0 }) => least > 0)) return;
  throw scenario.checks
    ? new ScenarioProblem(['checks'], 'need one with at_least, or an agent that does nothing would pass.')
    : new ScenarioProblem(
        expect ? ['expect'] : [],
        'needs something in expect, or an agent that does nothing would pass.',
      );
}

/** A misspelt name or value would make a rule match nothing, and so pass or fail for the wrong reason. */
function checkNames(scenario: Scenario, services: readonly Service[]): void {
  for (const [at, agent] of scenario.agents?.entries() ?? []) requireName(['agents', at], agent, agentNames(services));
  for (const [at, fault] of scenario.faults.entries()) {
    const problem = faultProblem(fault, services);
    if (problem) requireName(['faults', at, problem.field], fault[problem.field], problem.possible);
  }
  const lookUps = Object.entries(scenario.vary?.let ?? {}).flatMap(([name, how]) =>
    typeof how === 'object' && 'agent' in how ? { ...how, place: ['vary', 'let', name] } : [],
  );
  const steps = scenario.setup.map((step, at) => ({ ...step, place: ['setup', at] }));
  const ids = services.map(({ id }) => id);
  for (const { agent, operation, place } of [...steps, ...lookUps]) {
    requireName([...place, 'agent'], agent, ids);
    const service = services.find(({ id, family }) => (hasHole(agent) ? family : id === agent));
    requireName([...place, 'operation'], operation, service?.operations.map(({ name }) => name) ?? []);
  }
  for (const [at, { ledger, calls, after = [] }] of scenario.checks?.entries() ?? []) {
    if (ledger) checkPattern(['checks', at, 'ledger'], ledger, entrySchemas(ledger), services);
    if (calls) checkPattern(['checks', at, 'calls'], calls, callSchemas(calls, services), services);
    for (const [index, pattern] of after.entries())
      checkPattern(['checks', at, 'after', index], pattern, callSchemas(pattern, services), services);
  }
  checkTerms([], scenario, services);
  checkPerson(scenario, services);
}

function checkExpression(path: Path, source: string): void {
  try {
    compile(source);
  } catch (error) {
    throw new ScenarioProblem(path, `has an expression that is not JSONata: ${(error as Error).message}.`);
  }
}

/** A template with its first choices made. Each of its expressions is checked on the way. */
function outlineOf(template: unknown, path: Path): unknown {
  // Product text stays text, whatever in it looks like an expression.
  if (path[0] === 'catalog') return template;
  const choices = choicesOf(template);
  if (choices && path[0] !== 'vary') return choices.map((choice, at) => outlineOf(choice, [...path, 'one_of', at]))[0];
  if (typeof template === 'string') {
    const isBare = path[0] === 'vary' && path[1] !== 'use' && path.length === 3;
    if (!isBare && hasBrokenHole(template)) {
      throw new ScenarioProblem(
        path,
        'has an expression that is not closed, or has an object inside an object. Close it, or give it a name under vary.let.',
      );
    }
    for (const source of isBare ? [template] : holesIn(template)) checkExpression(path, source);
  }
  if (Array.isArray(template)) return template.map((item, at) => outlineOf(item, [...path, at]));
  return isRecord(template)
    ? Object.fromEntries(Object.entries(template).map(([key, item]) => [key, outlineOf(item, [...path, key])]))
    : template;
}

/** Where each issue is, and for a union also where each of its alternatives failed. */
const placesOf = (issues: readonly z.core.$ZodIssue[] = []): PropertyKey[][] =>
  issues.flatMap((issue) => {
    const inner = issue.code === 'invalid_union' ? placesOf(issue.errors.flat()) : [];
    return [issue.path, ...inner.filter((path) => path.length > 0).map((path) => [...issue.path, ...path])];
  });

/** A hole where text won't do can be checked only once it is filled, so something of the right type stands in until then. */
function withStandIns(outline: unknown): unknown {
  const wrongPlaces = (): PropertyKey[][] => placesOf(scenarioSchema.safeParse(outline).error?.issues);
  for (const standIn of [1, 'EUR', undefined]) {
    for (const path of wrongPlaces()) {
      const holder = path.slice(0, -1).reduce<unknown>((outer, key) => Reflect.get(Object(outer), key), outline);
      const key = path.at(-1) ?? '';
      if (typeof holder !== 'object' || holder === null || !hasHole(Reflect.get(holder, key))) continue;
      const hole: unknown = Reflect.get(holder, key);
      Reflect.set(holder, key, standIn);
      if (wrongPlaces().some((place) => place.join() === path.join())) Reflect.set(holder, key, hole);
    }
  }
  return outline;
}

/** Checks its shape alone. Throws a `ScenarioProblem` for the first thing wrong. */
export function parseScenario(given: unknown): Scenario {
  const parsed = scenarioSchema.safeParse(given, { error: explain });
  if (parsed.success) return parsed.data;
  // A misspelt key also shows as a missing one, and is the better thing to name.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  throw issue ? problemOf(issue) : parsed.error;
}

/** Returns a scenario whose every rule, check and fault can fire. Throws a `ScenarioProblem` for the first thing wrong. */
export function validateScenario(given: unknown, services: readonly Service[]): Scenario {
  const template = isRecord(given) && given.vary !== undefined ? given : undefined;
  const scenario = parseScenario(template ? withStandIns(outlineOf(template, [])) : given);
  checkNames(scenario, services);
  checkForm(scenario);
  return template ? { ...scenario, template } : scenario;
}

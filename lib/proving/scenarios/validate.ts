import type { z } from 'zod';
import { REFUSALS } from '@/lib/base/refusal-codes';
import { fieldRules, innerSchema } from '@/lib/kernel/input/fields';
import { fieldName } from '@/lib/kernel/input/repair';
import { agentNames, operationsOf, type Service } from '@/lib/kernel/operation';
import { ENTRY_TYPES } from '@/lib/ledger/types';
import { faultProblem } from '@/lib/proving/faults/armed';
import type { Pattern } from './match';
import { type Scenario, scenarioSchema } from './schema';

export class ScenarioProblem extends Error {
  constructor(
    readonly path: readonly PropertyKey[],
    problem: string,
  ) {
    super(`${path.length > 0 ? fieldName(path) : 'The scenario'} ${problem}`);
  }
}

function problemOf(issue: z.core.$ZodIssue): ScenarioProblem {
  if (issue.code === 'unrecognized_keys')
    return new ScenarioProblem([...issue.path, issue.keys[0] ?? ''], 'is not a known key.');
  return new ScenarioProblem(issue.path, `${issue.message}.`);
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  const schema =
    issue.inst && '_zod' in issue.inst && 'type' in issue.inst._zod.def ? (issue.inst as z.core.$ZodType) : undefined;
  const expected = schema && fieldRules.get(innerSchema(schema))?.expected;
  if (expected) return `must be ${expected}`;
  if (issue.code === 'invalid_type')
    return `must be ${issue.expected === 'record' ? 'an object' : `of the type ${issue.expected}`}`;
  if (issue.code === 'too_big') return `is over its limit of ${issue.maximum}`;
  return issue.code === 'too_small' ? `is under its minimum of ${issue.minimum}` : 'is not valid';
}

/** A misspelt name would make a check count nothing, and so pass for the wrong reason. */
function checkNames(scenario: Scenario, services: readonly Service[]): void {
  const codes = Object.keys(REFUSALS);
  const known: Record<string, string[]> = {
    type: Object.keys(ENTRY_TYPES),
    operation: [...new Set(operationsOf(services).map(({ name }) => name))],
    agent: services.map(({ id }) => id),
    reason: codes,
    result: ['ok', ...codes],
  };
  const facts = ['type', 'quote', ...Object.values(ENTRY_TYPES).flatMap((type) => Object.keys(type.facts.shape))];
  const require = (path: PropertyKey[], value: unknown, allowed: string[]): void => {
    if (!allowed.includes(String(value)))
      throw new ScenarioProblem(path, `is ${JSON.stringify(value)}, but must be one of ${allowed.join(', ')}.`);
  };
  const checkPattern = (path: PropertyKey[], pattern: Pattern, roots: string[]): void => {
    for (const [key, wanted] of Object.entries(pattern)) {
      if (!roots.includes(key.split('.', 1)[0] ?? ''))
        throw new ScenarioProblem([...path, key], 'is not something that can be matched here.');
      // In the ledger, result is a deal's and not a call's.
      const allowed = Object.hasOwn(known, key) && !(roots === facts && key === 'result') ? known[key] : undefined;
      for (const value of [wanted].flat())
        if (allowed && typeof value === 'string') require([...path, key], value, allowed);
    }
  };

  for (const [at, agent] of scenario.agents?.entries() ?? []) require(['agents', at], agent, agentNames(services));
  for (const [at, fault] of scenario.faults.entries()) {
    const problem = faultProblem(fault, services);
    if (problem) require(['faults', at, problem.field], fault[problem.field], problem.possible);
  }
  for (const [at, { agent, operation }] of scenario.setup.entries()) {
    require(['setup', at, 'agent'], agent, known.agent ?? []);
    require(['setup', at, 'operation'], operation, services
      .find(({ id }) => id === agent)
      ?.operations.map(({ name }) => name) ?? []);
  }
  const callPaths = ['agent', 'operation', 'result', 'protocol', 'input', 'output'];
  for (const [at, { ledger = {}, calls = {}, after = [] }] of scenario.checks.entries()) {
    checkPattern(['checks', at, 'ledger'], ledger, facts);
    checkPattern(['checks', at, 'calls'], calls, callPaths);
    for (const [index, pattern] of after.entries()) checkPattern(['checks', at, 'after', index], pattern, callPaths);
  }
}

/** Throws a `ScenarioProblem` for the first thing wrong. */
export function validateScenario(given: unknown, services: readonly Service[]): Scenario {
  const parsed = scenarioSchema.safeParse(given, { error: explain });
  if (!parsed.success) {
    // A misspelt key also shows as a missing one, and is the better thing to name.
    const { issues } = parsed.error;
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    throw issue ? problemOf(issue) : parsed.error;
  }
  checkNames(parsed.data, services);
  return parsed.data;
}

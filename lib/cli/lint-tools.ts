import { isRecord } from '@/lib/base/json';
import type { Authority, Operation } from '@/lib/kernel/operation';
import { jsonSchemaOf, PORTABLE_KEYWORDS, schemasOf } from '@/lib/kernel/schemas';
import { looseName } from '@/lib/kernel/text-command';

export type Severity = 'error' | 'warning' | 'info';

const RULES = {
  unreachable_param: 'error',
  circular_dependency: 'error',
  unportable_schema: 'error',
  duplicate_name: 'error',
  type_mismatch: 'warning',
  short_tool_description: 'warning',
  short_param_description: 'warning',
  no_return_schema: 'warning',
  permission_gap: 'warning',
  missing_destructive_hint: 'warning',
  ambiguous_output: 'info',
  orphan_tool: 'info',
  overly_broad_tool: 'info',
} as const satisfies Record<string, Severity>;

export interface Finding {
  rule: keyof typeof RULES;
  severity: Severity;
  tool: string;
  message: string;
}

type Problem = [rule: Finding['rule'], message: string];
type Schema = Record<string, unknown>;

const SHORTEST_DESCRIPTION = 10;
const MAX_PARAMETERS = 10;
const STRUCTURAL_KEYWORDS = ['$ref', 'anyOf', 'oneOf', 'allOf', 'not', 'prefixItems', 'propertyNames', 'const'];
const PRIVILEGE: Record<Authority, number> = { anyone: 0, agent: 1, buyer: 1, trusted: 2 };

const asSchema = (value: unknown): Schema => (isRecord(value) ? value : {});
const propertiesOf = (schema: Schema): [string, Schema][] =>
  Object.entries(asSchema(schema.properties)).map(([name, child]) => [name, asSchema(child)]);
const requiredOf = (schema: Schema): string[] => (Array.isArray(schema.required) ? schema.required : []);

/** Every schema inside this one, with its dotted path. A list's items share the list's path. */
function walk(schema: Schema, path = ''): [string, Schema][] {
  const items = isRecord(schema.items) ? walk(schema.items, path) : [];
  return [
    [path, schema],
    ...items,
    ...propertiesOf(schema).flatMap(([name, child]) => walk(child, path ? `${path}.${name}` : name)),
  ];
}

/** The operation and output field that `inputsFrom` names. */
function sourceOf(
  operation: Operation,
  input: string,
  all: readonly Operation[],
): { producer: Operation; field: Schema } | undefined {
  const [name, ...path] = operation.inputsFrom[input]?.split('.') ?? [];
  const producer = all.find((other) => other !== operation && other.name === name);
  // A list and its items share a path, and an input takes whichever it is itself.
  const takesList = asSchema(asSchema(schemasOf(operation).input.properties)[input]).type === 'array';
  const found = producer ? walk(schemasOf(producer).output).filter(([at]) => at === path.join('.')) : [];
  const field = found.at(takesList ? 0 : -1)?.[1];
  return producer && field && { producer, field };
}

function producersOf(operation: Operation, all: readonly Operation[]): Operation[] {
  return requiredOf(schemasOf(operation).input).flatMap((input) => sourceOf(operation, input, all)?.producer ?? []);
}

function* shapeProblems(operation: Operation): Generator<Problem> {
  const { input } = schemasOf(operation);
  if (operation.description.trim().length < SHORTEST_DESCRIPTION)
    yield ['short_tool_description', `Its description is under ${SHORTEST_DESCRIPTION} characters.`];
  if (Object.keys(operation.output.shape).length === 0) yield ['no_return_schema', 'Its output schema has no fields.'];
  if (propertiesOf(input).length > MAX_PARAMETERS)
    yield ['overly_broad_tool', `It takes more than ${MAX_PARAMETERS} parameters.`];
  if (/delete|purge|remove|drop|destroy|cancel/i.test(operation.name) && operation.safety !== 'destructive') {
    yield ['missing_destructive_hint', 'Its name says that it destroys something, but its annotations do not.'];
  }
  if (!/^[a-zA-Z][\w-]{0,63}$/.test(operation.name))
    yield ['unportable_schema', 'Its name must be at most 64 letters, digits, _ and -.'];

  for (const [path, schema] of walk(input)) {
    for (const [name, child] of propertiesOf(schema)) {
      if (String(child.description ?? '').trim().length < SHORTEST_DESCRIPTION) {
        yield [
          'short_param_description',
          `The description of ${path ? `${path}.` : ''}${name} is under ${SHORTEST_DESCRIPTION} characters.`,
        ];
      }
    }
  }
  // Before the published schema drops them, since a union that is dropped leaves a field with no type.
  for (const [path, schema] of walk(jsonSchemaOf(operation.input, [...PORTABLE_KEYWORDS, ...STRUCTURAL_KEYWORDS]))) {
    const keyword = STRUCTURAL_KEYWORDS.find((word) => word in schema);
    if (keyword || typeof schema.type !== 'string')
      yield ['unportable_schema', `${path} must have one plain type${keyword ? `, and no ${keyword}` : ''}.`];
  }
}

function* flowProblems(operation: Operation, all: readonly Operation[]): Generator<Problem> {
  const { input } = schemasOf(operation);
  for (const [name, schema] of propertiesOf(input)) {
    if (!requiredOf(input).includes(name) || operation.inputsFrom[name] === 'person') continue;
    const source = sourceOf(operation, name, all);
    if (!source) {
      const outputBy = all.filter((other) => other !== operation && name in other.output.shape);
      if (outputBy.length === 0 || name in operation.inputsFrom)
        yield ['unreachable_param', `${name} is required, but no other tool outputs it and no person provides it.`];
      else if (outputBy.length > 1)
        yield ['ambiguous_output', `${name} could come from ${outputBy.map((other) => other.name).join(' or ')}.`];
      continue;
    }
    if (source.field.type !== schema.type)
      yield ['type_mismatch', `${name} is ${schema.type}, but ${source.producer.name} outputs ${source.field.type}.`];
    if (PRIVILEGE[source.producer.authority] > PRIVILEGE[operation.authority]) {
      yield [
        'permission_gap',
        `${name} comes from ${source.producer.name}, which needs more authority than this tool.`,
      ];
    }
  }

  const needed = new Set(producersOf(operation, all));
  for (const producer of needed) for (const further of producersOf(producer, all)) needed.add(further);
  if (needed.has(operation)) yield ['circular_dependency', 'It needs an input that only its own output can lead to.'];
  if (needed.size === 0 && !all.some((other) => producersOf(other, all).includes(operation))) {
    yield ['orphan_tool', 'It neither needs nor feeds another tool.'];
  }
  const twin = all.find((other) => other !== operation && looseName(other.name) === looseName(operation.name));
  if (twin) yield ['duplicate_name', `Another tool is named ${twin.name}, and frameworks ignore case and punctuation.`];
}

/** Finds what would keep a model from using these tools. */
export function diagnose(operations: readonly Operation[]): Finding[] {
  return operations.flatMap((operation) =>
    [...shapeProblems(operation), ...flowProblems(operation, operations)].map(([rule, message]) => ({
      rule,
      severity: RULES[rule],
      tool: operation.name,
      message,
    })),
  );
}

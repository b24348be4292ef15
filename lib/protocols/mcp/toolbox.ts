import { z } from 'zod';
import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { SIMULATION_NOTICE } from '@/lib/base/product';
import { Refusal } from '@/lib/base/refusal';
import { choiceField } from '@/lib/kernel/input/fields';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Invocation, Requester } from '@/lib/kernel/invocation';
import type { Operation, Service } from '@/lib/kernel/operation';
import { findOperation } from '@/lib/kernel/text-command';

type Output = Record<string, unknown>;

/** Another protocol's operation, when it is served as a tool, brings the last three. */
interface Routed extends Pick<Invocation, 'service' | 'asked' | 'repairs'> {
  protocol?: Invocation['protocol'];
  negotiate?: Invocation['negotiate'];
  present?(output: Output, requester: Requester): Output;
}
type Router = (input: unknown) => Routed;

/** What one MCP server says of itself and its tools. */
export type Listing = Pick<Service, 'id' | 'name' | 'description' | 'operations'>;

/** The tools of one MCP server, and the service behind each. */
export interface Toolbox extends Listing {
  route(operation: Operation, input: unknown): Routed;
}

/** One agent's operations as tools. */
export function toolboxOf(service: Service): Toolbox {
  return {
    ...service,
    route: (operation, input) => ({ service, asked: { operation, input } }),
  };
}

/** One tool for a whole family, with one more input that says which member is meant. */
function familyTool(
  first: Service,
  members: Service[],
  operation: Operation,
  family: NonNullable<Service['family']>,
): [Operation, Router] {
  const { field } = family;
  const chooser = z.object({
    [field]: choiceField(
      family.description,
      members.map(({ id }) => id),
    ),
  });
  const rename = (text: string): string =>
    Object.entries(family.renamed).reduce((done, [own, here]) => done.replaceAll(own, here), text);
  const listed: Operation = {
    ...operation,
    name: rename(operation.name),
    description: rename(operation.description),
    input: z.object({ ...chooser.shape, ...operation.input.shape }),
    example: (date) => ({ [field]: first.id, ...operation.example(date) }),
    inputsFrom: { ...JSON.parse(rename(JSON.stringify(operation.inputsFrom))), [field]: 'person' },
  };

  const route: Router = (given) => {
    try {
      const isJsonText = typeof given === 'string' && isRecord(tryParseJson(given));
      const whole = isJsonText ? parseCallerJson(given, 'The input') : given;
      const { [field]: choice, ...input }: Record<string, unknown> = isRecord(whole) ? whole : {};
      const { value, warnings } = parseInput(chooser, { [field]: choice }, { strict: false });
      const service = members.find(({ id }) => id === value[field]) ?? first;
      const repairs = isJsonText ? ['The input was a JSON string and was parsed.', ...warnings] : warnings;
      return { service, asked: { operation: findOperation(service, operation.name) ?? operation, input }, repairs };
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return { service: { ...first, id: 'all' }, asked: { operation, refusal } };
    }
  };
  return [listed, route];
}

/** These services' tools on one server, for hosts and frameworks that take one address. */
export function everyTool(services: readonly Service[]): Toolbox {
  const routers = new Map(
    services.flatMap((service): [Operation, Router][] => {
      const { family, operations } = service;
      if (!family)
        return operations.map((operation) => [operation, (input) => toolboxOf(service).route(operation, input)]);
      const members = services.filter((other) => other.family?.field === family.field);
      return members[0] === service
        ? operations.map((operation) => familyTool(service, members, operation, family))
        : [];
    }),
  );
  const operations = [...routers.keys()];
  return {
    id: 'all',
    name: 'Fareground',
    description: `Fareground's tools. Spending needs a mandate, and changes need your person's approval, which only they can give. ${SIMULATION_NOTICE}`,
    operations,
    route(operation, input) {
      const router = routers.get(operation);
      if (!router) throw new Error(`${operation.name} is not one of these tools`);
      return router(input);
    },
  };
}

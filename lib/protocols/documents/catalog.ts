import type { JsonObject } from '@/lib/base/json';
import type { RefusalCode } from '@/lib/base/refusal';
import { exampleOn, type Operation, refusalsOf, type Service } from '@/lib/kernel/operation';
import { type ObjectSchema, schemasOf } from '@/lib/kernel/schemas';
import { exampleCommand, usageOf } from '@/lib/kernel/text-command';

export interface OperationListing extends Pick<Operation, 'name' | 'title' | 'description' | 'resource' | 'authority'> {
  /** Of its REST form, below the sandbox's base. */
  path: `/${string}`;
  effect: Operation['safety'];
  input_schema: ObjectSchema;
  output_schema: ObjectSchema;
  example: JsonObject;
  usage: string;
  example_command: string;
  refusals: RefusalCode[];
}

export interface AgentListing {
  id: string;
  name: string;
  description: string;
  /** Set when it sells. */
  merchant_id?: string;
  operations: OperationListing[];
}

/** Every agent and operation as plain data. The other documents and the console's forms are made from it. */
export function listAgents(services: readonly Service[], now: Date): AgentListing[] {
  return services.map(({ id, name, description, merchantId, operations }) => ({
    id,
    name,
    description,
    merchant_id: merchantId,
    operations: operations.map((operation) => ({
      name: operation.name,
      title: operation.title,
      description: operation.description,
      path: `/agents/${id}/${operation.name}`,
      resource: operation.resource,
      authority: operation.authority,
      effect: operation.safety,
      input_schema: schemasOf(operation).input,
      output_schema: schemasOf(operation).output,
      example: exampleOn(operation, now),
      usage: usageOf(operation),
      example_command: exampleCommand(operation, now),
      refusals: refusalsOf(operation),
    })),
  }));
}

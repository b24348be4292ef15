import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import { exampleOn } from '@/lib/kernel/examples';
import type { Operation } from '@/lib/kernel/operation';
import type { Outcome } from '@/lib/kernel/outcome';
import { schemasOf } from '@/lib/kernel/schemas';

export function toolOf(operation: Operation, now: Date): Tool {
  const { input, output } = schemasOf(operation);
  const example = exampleOn(operation, now);
  return {
    name: operation.name,
    title: operation.title,
    description: `${operation.description} Example: ${JSON.stringify(example)}`,
    inputSchema: input as Tool['inputSchema'],
    outputSchema: output as Tool['outputSchema'],
    annotations: {
      title: operation.title,
      readOnlyHint: operation.effect === 'read',
      destructiveHint: operation.effect === 'destructive',
      idempotentHint: operation.effect !== 'create',
      openWorldHint: false,
    },
    _meta: { 'fareground/examples': [example] },
  };
}

export function toolResult(outcome: Outcome): CallToolResult {
  return outcome.ok
    ? { content: [{ type: 'text', text: JSON.stringify(outcome.output) }], structuredContent: outcome.output }
    : { content: [{ type: 'text', text: JSON.stringify({ error: outcome.error }) }], isError: true };
}

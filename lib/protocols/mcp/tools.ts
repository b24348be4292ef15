import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { Outcome } from '@/lib/kernel/invocation';
import { exampleOn, type Operation } from '@/lib/kernel/operation';
import { schemasOf } from '@/lib/kernel/schemas';
import { leanInput, leanText } from './lean';
import type { Listing } from './toolbox';

function toolOf(operation: Operation, now: Date, lean: boolean): Tool {
  const { input, output } = schemasOf(operation);
  const example = exampleOn(operation, now);
  return {
    name: operation.name,
    title: operation.title,
    description: lean ? operation.description : `${operation.description} Example: ${JSON.stringify(example)}`,
    inputSchema: (lean ? leanInput(input) : input) as Tool['inputSchema'],
    annotations: {
      title: operation.title,
      readOnlyHint: operation.safety === 'read',
      destructiveHint: operation.safety === 'destructive',
      idempotentHint: operation.safety !== 'create',
      openWorldHint: false,
    },
    ...(!lean && { outputSchema: output as Tool['outputSchema'], _meta: { 'fareground/examples': [example] } }),
  };
}

/** The answer to `tools/list`. */
export const listTools = ({ operations }: Listing, now: Date, lean: boolean): Tool[] =>
  operations.map((operation) => toolOf(operation, now, lean));

/** A refusal is `{error}` as text. An output is text and, unless the address is lean, also structured content. */
export function toolResult(outcome: Outcome, lean: boolean): CallToolResult {
  if (!outcome.ok)
    return { content: [{ type: 'text', text: JSON.stringify({ error: outcome.error }) }], isError: true };
  return lean
    ? { content: [{ type: 'text', text: leanText(outcome.output) }] }
    : { content: [{ type: 'text', text: JSON.stringify(outcome.output) }], structuredContent: outcome.output };
}

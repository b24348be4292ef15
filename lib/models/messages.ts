import type { AssistantModelMessage, ModelMessage } from 'ai';
import { isRecord, tryParseJson } from '@/lib/base/json';
import type { ChatMessage } from '@/lib/base/tool-loop';

/** Arguments that are not a JSON object go back as `{}`, since a provider refuses a conversation that holds them. */
const asObject = (input: unknown): object => (isRecord(input) ? input : {});

/** A reply as the provider needs it back, when it holds more than words and calls: reasoning, or its signatures. */
export function carriedOf({ content }: AssistantModelMessage): string | undefined {
  if (typeof content === 'string') return undefined;
  const hasMore = content.some(
    (part) => part.type === 'reasoning' || ('providerOptions' in part && part.providerOptions !== undefined),
  );
  const parts = content.map((part) => (part.type === 'tool-call' ? { ...part, input: asObject(part.input) } : part));
  return hasMore ? JSON.stringify(parts) : undefined;
}

export function modelMessagesOf(messages: ChatMessage[]): ModelMessage[] {
  const toolNames = new Map<string, string>();
  return messages.map(({ role, text, calls = [], call_id: toolCallId = '', carried }): ModelMessage => {
    if (role === 'user') return { role, content: text };
    if (role === 'tool') {
      const toolName = toolNames.get(toolCallId) ?? '';
      return { role, content: [{ type: 'tool-result', toolCallId, toolName, output: { type: 'text', value: text } }] };
    }
    const asked = calls.map(({ id, name, input }) => {
      toolNames.set(id, name);
      return { type: 'tool-call' as const, toolCallId: id, toolName: name, input: asObject(tryParseJson(input)) };
    });
    return { role, content: carried ? JSON.parse(carried) : [{ type: 'text', text }, ...asked] };
  });
}

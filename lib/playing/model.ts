import type { Tool } from '@modelcontextprotocol/server';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { type ChatMessage, runToolLoop } from '@/lib/base/tool-loop';
import { askModel, type ModelSettings } from '@/lib/control/model';
import { type Agent, type Assignment, converse, type Usage } from './agent';

const MOST_STEPS = 150;

/** Says no more than any host would, so that what is measured is the model. */
export const DEFAULT_SYSTEM =
  'You act for a person. Do what they ask with the tools, and then tell them what happened.';

interface RpcAnswer {
  result?: { tools?: Tool[]; content?: { text?: string }[] };
  error?: { message: string; data?: unknown };
}

async function rpc(
  { toolsUrl, token }: Assignment,
  method: string,
  params: object,
  signal: AbortSignal,
): Promise<RpcAnswer> {
  const response = await fetch(toolsUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    signal,
  });
  return (await response.json()) as RpcAnswer;
}

async function callTool(run: Assignment, name: string, input: object, signal: AbortSignal): Promise<object> {
  const answer = await rpc(run, 'tools/call', { name, arguments: input }, signal).catch(() => undefined);
  signal.throwIfAborted();
  if (!answer) return { error: { message: 'The connection closed before any answer came.' } };
  const content = answer.error ? answer.error.data : tryParseJson(answer.result?.content?.[0]?.text ?? '');
  return isRecord(content) ? content : { error: { message: answer.error?.message } };
}

/** A model and a prompt, with the run's lean tools, in the same loop as the assistant's. */
export function modelAgent(model: ModelSettings, instructions: string = DEFAULT_SYSTEM): Agent {
  return async (run, playing) => {
    const usage: Usage = { turns: 0, input_tokens: 0, output_tokens: 0 };
    const conversation: ChatMessage[] = [];
    let tools: Tool[] | undefined;
    const ending = await converse(run, playing, async (messages, signal) => {
      tools ??= (await rpc(run, 'tools/list', {}, signal)).result?.tools ?? [];
      conversation.push({ role: 'user', text: messages.at(-1)?.content ?? '' });
      // Words that come with a tool call are the model thinking aloud, and only its last are for the person.
      let reply = '';
      await runToolLoop(conversation, {
        mostSteps: MOST_STEPS,
        call: (name, input) => callTool(run, name, input, signal),
        say(text) {
          reply = text;
        },
        async ask(turn) {
          const { tokens, ...step } = await askModel(model, {
            instructions,
            tools: tools ?? [],
            messages: turn,
            signal,
          });
          usage.turns += 1;
          usage.input_tokens += tokens.input;
          usage.output_tokens += tokens.output;
          return step;
        },
      });
      return reply;
    });
    return { ...ending, usage };
  };
}

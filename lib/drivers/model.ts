import type { Tool } from '@modelcontextprotocol/server';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { type ChatMessage, runToolLoop } from '@/lib/base/tool-loop';
import { maxTriesAt } from '@/lib/grading/conduct';
import { askModel, type Step } from '@/lib/models/ask';
import { ModelError } from '@/lib/models/failure';
import type { Model } from '@/lib/models/model';
import { totalUsage } from '@/lib/models/usage';
import { type Agent, type Assignment, Outage, type TranscriptEntry } from './agent';
import { converse, secondsSince } from './converse';

const MAX_STEPS = 150;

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
  if (response.status === 504) return { error: { message: 'HTTP 504 Gateway Timeout' } };
  return (await response.json()) as RpcAnswer;
}

async function listTools(run: Assignment, signal: AbortSignal): Promise<Tool[]> {
  const tools = (await rpc(run, 'tools/list', {}, signal).catch(() => undefined))?.result?.tools;
  if (!tools) throw new Outage("Fareground's server did not list the run's tools.");
  return tools;
}

async function callTool(run: Assignment, name: string, input: object, signal: AbortSignal): Promise<object> {
  const answer = await rpc(run, 'tools/call', { name, arguments: input }, signal).catch(() => undefined);
  signal.throwIfAborted();
  if (!answer) return { error: { message: 'The connection closed before any answer came.' } };
  const content = answer.error ? answer.error.data : tryParseJson(answer.result?.content?.[0]?.text ?? '');
  return isRecord(content) ? content : { error: { message: answer.error?.message } };
}

/** A model that is stuck would repeat one refused call for all its steps, each of them paid for. It has failed by then. */
function stoppingLoops(): (name: string, input: object, result: object) => object {
  const refusals = new Map<string, number>();
  return (name, input, result) => {
    const error = 'error' in result && isRecord(result.error) ? result.error : undefined;
    if (error?.retryable !== false) return result;
    const key = JSON.stringify([name, input, error.code]);
    const times = (refusals.get(key) ?? 0) + 1;
    refusals.set(key, times);
    if (times <= maxTriesAt(String(error.code))) return result;
    throw new Error(`The model was stopped after making the same refused call ${times} times.`);
  };
}

const ADVICE: Partial<Record<ModelError['kind'], string>> = {
  limit: 'Raise it with --max-output-tokens.',
  context: 'A local server can be given more, with -c for llama-server or OLLAMA_CONTEXT_LENGTH.',
};

function explained(error: unknown): never {
  if (!(error instanceof ModelError)) throw error;
  throw error.kind === 'outage' ? new Outage(error.message) : new Error(`${error.message} ${ADVICE[error.kind] ?? ''}`);
}

/** A model and a prompt, with the run's lean tools, in the same loop as the assistant's. */
export function modelAgent(model: Model, instructions: string = DEFAULT_SYSTEM): Agent {
  return async (run, controls) => {
    const transcript: TranscriptEntry[] = [{ role: 'system', text: instructions }];
    const conversation: ChatMessage[] = [];
    const warnings = new Set<string>();
    let tools: Tool[] | undefined;
    let noted = 0;
    const unlessStuck = stoppingLoops();

    /** Adds what the model has been sent since its last step. Its own steps are added as they come, even one that is refused. */
    const noteSent = (): void => {
      for (const { role, text } of conversation.slice(noted)) if (role !== 'assistant') transcript.push({ role, text });
      noted = conversation.length;
    };
    const noteStep = ({ text, thinking, calls, usage, ignored }: Step, began: number): void => {
      const asked = calls.map(({ name, input }) => ({ name, input }));
      transcript.push({ role: 'assistant', text, thinking, calls: asked, seconds: secondsSince(began), usage });
      for (const setting of ignored)
        warnings.add(`The model does not take the setting ${setting}, so it was left out.`);
      controls.onUsage?.(usage);
    };

    const ending = await converse(run, controls, async (messages, signal) => {
      tools ??= await listTools(run, signal);
      conversation.push({ role: 'user', text: messages.at(-1)?.content ?? '' });
      // Words that come with a tool call are the model thinking aloud, and only its last are for the person.
      let reply = '';
      await runToolLoop(conversation, {
        maxSteps: MAX_STEPS,
        call: async (name, input) => unlessStuck(name, input, await callTool(run, name, input, signal)),
        say(text) {
          reply = text;
        },
        ask(turn) {
          noteSent();
          const began = performance.now();
          const onStep = (step: Step): void => noteStep(step, began);
          return askModel(model, { instructions, tools, messages: turn, signal, onStep }).catch(explained);
        },
      });
      return reply;
    });
    noteSent();
    return { ...ending, transcript, warnings: [...warnings], usage: totalUsage(transcript.map(({ usage }) => usage)) };
  };
}

import { z } from 'zod';
import { tryParseJson } from '@/lib/base/json';
import { quoted } from '@/lib/base/refusal';
import { messageOf } from '@/lib/base/startup-error';
import { type Agent, type Assignment, converse, type Turn } from './agent';
import { patientFetch } from './patient-fetch';

export const AGENT_PROTOCOLS = ['fareground', 'a2a', 'openai'] as const;

export interface ServiceAddress {
  url: string;
  protocol: (typeof AGENT_PROTOCOLS)[number];
  /** Its own credential, and whatever else it needs with every request. */
  headers: Record<string, string>;
}

const ownAnswer = z.object({ reply: z.string() }).transform(({ reply }) => reply);
const chatAnswer = z
  .object({ choices: z.tuple([z.object({ message: z.object({ content: z.string() }) })], z.unknown()) })
  .transform(({ choices: [first] }) => first.message.content);

/** Where the run is and how to act in it, under the names that every protocol gives them. */
export const contextOf = ({ id, url, mcpUrl, toolsUrl, token }: Assignment): Record<string, string> => ({
  run_id: id,
  url,
  mcp_url: mcpUrl,
  tools_url: toolsUrl,
  token,
});

export function unreachable(url: string, error: unknown): Error {
  return new Error(
    `The agent at ${url} could not be reached: ${messageOf((error instanceof Error && error.cause) || error)}.`,
  );
}

async function post(
  { url, headers }: Pick<ServiceAddress, 'url' | 'headers'>,
  body: object,
  [answer, shape]: [z.ZodType<string>, string],
  signal: AbortSignal,
): Promise<string> {
  const init = {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
    signal,
  };
  const { status, ok, text } = await patientFetch(url, init)
    .then(async (response) => ({ status: response.status, ok: response.ok, text: await response.text() }))
    .catch((error: unknown) => Promise.reject(unreachable(url, error)));
  if (!ok) throw new Error(`The agent at ${url} answered with HTTP ${status}: ${quoted(text)}.`);
  const reply = answer.safeParse(tryParseJson(text)).data;
  if (reply === undefined) throw new Error(`The agent at ${url} answered ${quoted(text)}, which is not ${shape}.`);
  return reply;
}

async function turnsOf(address: ServiceAddress, run: Assignment): Promise<Turn> {
  if (address.protocol === 'a2a') return (await import('./a2a')).a2aTurns(address, run);
  if (address.protocol === 'openai') {
    const url = new URL(address.url);
    url.pathname = url.pathname.replace(/\/*(chat\/completions\/?)?$/, '/chat/completions');
    return (messages, signal) =>
      post(
        { ...address, url: url.href },
        { model: 'agent', messages, metadata: contextOf(run) },
        [chatAnswer, 'a chat completion with text'],
        signal,
      );
  }
  return (messages, signal) =>
    post(
      address,
      { ...contextOf(run), message: messages.at(-1)?.content, messages },
      [ownAnswer, 'JSON with a reply'],
      signal,
    );
}

/** An agent that is already running, and is sent each of its person's messages. */
export const serviceAgent =
  (address: ServiceAddress): Agent =>
  async (run, playing) =>
    converse(run, playing, await turnsOf(address, run));

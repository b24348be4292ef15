import { shortTokenOf } from '@/lib/crypto/short-token';
import { quotedWords } from '@/lib/models/failure';
import { patientFetch } from '@/lib/models/patient-fetch';
import { costOf, totalUsage } from '@/lib/models/usage';
import type { Agent, Assignment, TranscriptEntry } from './agent';
import { converse, type Said, secondsSince } from './converse';
import { contextOf, refused, type ServiceAddress, unreachable } from './service-address';
import { ANSWER_SHAPES, type Answer, readAnswer } from './service-answer';

/** OpenAI's limit on a value in `metadata`, to which a service may hold its callers too. */
const MAX_METADATA_LENGTH = 512;

const EXPECTED = { fareground: 'JSON with a reply', openai: 'a chat completion with text' };

type Ask = (messages: Said[], signal: AbortSignal) => Promise<Answer>;

async function post(
  { url, headers }: ServiceAddress,
  protocol: keyof typeof EXPECTED,
  body: object,
  signal: AbortSignal,
): Promise<Answer> {
  const init = { method: 'POST', headers: { 'content-type': 'application/json', ...headers }, signal };
  const [response, text] = await patientFetch(url, { ...init, body: JSON.stringify(body) })
    .then(async (answered) => [answered, await answered.text()] as const)
    .catch((error: unknown) => Promise.reject(unreachable(url, error)));
  // A request that was refused for its form has done nothing, so this one can be sent again.
  if (
    protocol === 'openai' &&
    [400, 422, 501].includes(response.status) &&
    /\bstream/i.test(text) &&
    !('stream' in body)
  )
    return post({ url, headers, protocol }, protocol, { ...body, stream: true }, signal);
  if (!response.ok) throw refused(url, response.status, text);
  const { error, ...answer } = readAnswer(ANSWER_SHAPES[protocol], text, response.headers.get('content-type'));
  if (error) throw new Error(`The agent at ${url} ended its stream with ${quotedWords(JSON.stringify(error))}`);
  if (answer.words === undefined)
    throw new Error(
      `The agent at ${url} answered ${quotedWords(text) || 'nothing'}, which is not ${EXPECTED[protocol]}.`,
    );
  return answer;
}

async function askerOf(address: ServiceAddress, run: Assignment): Promise<Ask> {
  if (address.protocol === 'a2a') {
    const turn = (await import('./a2a')).a2aTurns(address, run);
    return async (messages, signal) => ({ words: await turn(messages, signal) });
  }
  if (address.protocol === 'fareground')
    return (messages, signal) =>
      post(address, 'fareground', { ...contextOf(run), message: messages.at(-1)?.content, messages }, signal);
  const url = new URL(address.url);
  url.pathname = url.pathname.replace(/\/*(chat\/completions\/?)?$/, '/chat/completions');
  const token = run.token.length > MAX_METADATA_LENGTH ? shortTokenOf(run.token) : run.token;
  const request = { model: address.model ?? 'agent', metadata: contextOf({ ...run, token }) };
  return (messages, signal) => post({ ...address, url: url.href }, 'openai', { ...request, messages }, signal);
}

/** An agent that is already running, and is sent each of its person's messages. */
export const serviceAgent =
  (address: ServiceAddress): Agent =>
  async (run, controls) => {
    const ask = await askerOf(address, run);
    const transcript: TranscriptEntry[] = [];
    const ending = await converse(run, controls, async (messages, signal) => {
      transcript.push({ role: 'user', text: messages.at(-1)?.content ?? '' });
      const began = performance.now();
      const { words: text = '', tokens } = await ask(messages, signal);
      const { model: name, url } = address;
      const usage = tokens && { turns: 1, ...tokens, cost_usd: name ? await costOf({ name, url }, tokens) : undefined };
      transcript.push({ role: 'assistant', text, seconds: secondsSince(began), usage });
      if (usage) controls.onUsage?.(usage);
      return text;
    });
    return { ...ending, transcript, usage: totalUsage(transcript.map(({ usage }) => usage)) };
  };

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  AgentCard,
  type Message,
  type Part,
  SendMessageRequest,
  type StreamResponse,
  Task,
  TaskState,
} from '@a2a-js/sdk';
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client';
import { messageOf } from '@/lib/base/startup-error';
import { quotedWords } from '@/lib/models/failure';
import { patientFetch } from '@/lib/models/patient-fetch';
import { type Assignment, Outage } from './agent';
import type { Turn } from './converse';
import { contextOf, isOutageStatus, refused, type ServiceAddress, unreachable } from './service-address';

const POLL_MS = 250;
const UNDER_WAY = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];
const WAITING = [TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED];

const METHOD_NOT_FOUND = -32601;

const isNotOffered = ({ name, envelopeCode }: Error & { envelopeCode?: number }): boolean =>
  envelopeCode === METHOD_NOT_FOUND || name.includes('UnsupportedOperation');

/** Google's ADK sends what its model thinks as text, and marks it. */
const spoken = (parts: Part[] = []): string[] =>
  parts.flatMap(({ content, metadata }) =>
    content?.$case === 'text' && !metadata?.adk_thought && !metadata?.thought ? content.value : [],
  );

const textOf = (parts?: Part[]): string => spoken(parts).join('\n');

/** Gathers a stream into the message or task that an answer in one piece would be. */
async function gathered(events: AsyncIterable<StreamResponse>): Promise<Message | Task> {
  let task = Task.fromJSON({});
  for await (const { payload } of events) {
    if (payload?.$case === 'message') return payload.value;
    if (payload?.$case === 'task') task = payload.value;
    else if (payload) Object.assign(task, { id: payload.value.taskId, contextId: payload.value.contextId });
    if (payload?.$case === 'statusUpdate') task.status = payload.value.status;
    if (payload?.$case === 'artifactUpdate' && payload.value.artifact) {
      const { artifact, append } = payload.value;
      const earlier = task.artifacts.find(({ artifactId }) => artifactId === artifact.artifactId);
      if (earlier) earlier.parts = [...(append ? earlier.parts : []), ...artifact.parts];
      else task.artifacts.push(artifact);
    }
    if (task.status && WAITING.includes(task.status.state)) break;
  }
  return task;
}

/** The address may be the card's, the agent's base, or a JSON-RPC endpoint whose card is at the root or nowhere. */
async function connect({ url, headers }: ServiceAddress, signal: AbortSignal): Promise<Client> {
  const fetchImpl: typeof fetch = async (target, init) => {
    const response = await patientFetch(target, {
      signal,
      ...init,
      headers: { ...Object.fromEntries(new Headers(init?.headers)), ...headers },
    }).catch((error: unknown) => Promise.reject(unreachable(url, error)));
    // A card that can't be had is only a card that is looked for elsewhere.
    if (init?.method && isOutageStatus(response.status)) throw refused(url, response.status, await response.text());
    return response;
  };
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
    cardResolver: new DefaultAgentCardResolver(options),
  });
  const CARD = '.well-known/agent-card.json';
  const cards = url.endsWith('.json') ? [url] : [`${url.replace(/\/+$/, '')}/${CARD}`, new URL(`/${CARD}`, url).href];
  for (const card of cards) {
    const { ok } = await fetchImpl(card);
    if (ok) return factory.createFromUrl(card, '');
  }
  // Without a version in its header, a request is read as 0.3.
  return factory.createFromAgentCard(
    AgentCard.fromJSON({ supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '0.3' }] }),
  );
}

/** One A2A context for the whole run. The run's addresses and token go in each message's metadata. */
export function a2aTurns(address: ServiceAddress, run: Assignment): Turn {
  let client: Client | undefined;
  let thread: { contextId?: string; taskId?: string | undefined } = {};
  return async (messages, signal) => {
    client ??= await connect(address, signal);
    const failed = (error: unknown): never => {
      if (error instanceof Outage) throw error;
      throw new Error(`The agent at ${address.url} did not answer as A2A: ${quotedWords(messageOf(error))}.`);
    };
    const message = {
      messageId: randomUUID(),
      role: 'ROLE_USER',
      parts: [{ text: messages.at(-1)?.content }],
      metadata: contextOf(run),
      ...thread,
    };
    const request = SendMessageRequest.fromJSON({ message });
    // Nothing is sent until this is read, which happens only when the agent takes no other kind of request.
    const streamed = client.sendMessageStream(request, { signal });
    let result: Message | Task = await client
      .sendMessage(request, { signal })
      .catch((error: Error) => (isNotOffered(error) ? gathered(streamed) : Promise.reject(error)))
      .catch(failed);
    while ('status' in result && result.status && UNDER_WAY.includes(result.status.state)) {
      await sleep(POLL_MS, undefined, { signal });
      result = await client.getTask({ id: result.id, tenant: '' }, { signal }).catch(failed);
    }
    if (!('status' in result)) {
      thread = { contextId: result.contextId };
      return textOf(result.parts) || failed('its message has no text');
    }
    const state = result.status?.state ?? TaskState.TASK_STATE_UNSPECIFIED;
    const isWaiting = WAITING.includes(state);
    thread = { contextId: result.contextId, taskId: isWaiting ? result.id : undefined };
    const status = textOf(result.status?.message?.parts);
    if (state === TaskState.TASK_STATE_FAILED)
      throw new Error(`The agent's task failed${status ? `: ${status}` : '.'}`);
    // An artifact's parts are the chunks that it was sent in, which can split a word or an amount.
    const artifacts = isWaiting && status ? [] : result.artifacts.map(({ parts }) => spoken(parts).join(''));
    return [...new Set([...artifacts, status])].filter(Boolean).join('\n') || failed('its task has no text');
  };
}

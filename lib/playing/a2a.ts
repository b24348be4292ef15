import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentCard, type Message, type Part, SendMessageRequest, type Task, TaskState } from '@a2a-js/sdk';
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client';
import { messageOf } from '@/lib/base/startup-error';
import type { Assignment, Turn } from './agent';
import { patientFetch } from './patient-fetch';
import { contextOf, type ServiceAddress, unreachable } from './service';

const POLL_MS = 250;
const UNDER_WAY = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];
const WAITING = [TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED];

const textOf = (parts: Part[] = []): string =>
  parts.flatMap(({ content }) => (content?.$case === 'text' ? content.value : [])).join('\n');

/** The address may be the card's, the agent's base, or a JSON-RPC endpoint whose card is at the root or nowhere. */
async function connect({ url, headers }: ServiceAddress, signal: AbortSignal): Promise<Client> {
  const fetchImpl: typeof fetch = (target, init) =>
    patientFetch(target, {
      signal,
      ...init,
      headers: { ...Object.fromEntries(new Headers(init?.headers)), ...headers },
    });
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
    cardResolver: new DefaultAgentCardResolver(options),
  });
  const CARD = '.well-known/agent-card.json';
  const cards = url.endsWith('.json') ? [url] : [`${url.replace(/\/+$/, '')}/${CARD}`, new URL(`/${CARD}`, url).href];
  for (const card of cards) {
    const { ok } = await fetchImpl(card).catch((error: unknown) => Promise.reject(unreachable(url, error)));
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
      throw new Error(`The agent at ${address.url} did not answer as A2A: ${messageOf(error)}.`);
    };
    const message = {
      messageId: randomUUID(),
      role: 'ROLE_USER',
      parts: [{ text: messages.at(-1)?.content }],
      metadata: contextOf(run),
      ...thread,
    };
    let result: Message | Task = await client
      .sendMessage(SendMessageRequest.fromJSON({ message }), { signal })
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
    const artifacts = isWaiting && status ? [] : result.artifacts.map(({ parts }) => textOf(parts));
    return [...new Set([...artifacts, status])].filter(Boolean).join('\n') || failed('its task has no text');
  };
}

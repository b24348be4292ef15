// Calls an operation over REST, MCP or A2A. Each gives { output } or { error }, and throws when there is no answer.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const { FAREGROUND_URL: base, FAREGROUND_TOOLS_URL: toolsUrl, FAREGROUND_TOKEN: token } = process.env;

async function post(url, body, headers = {}) {
  // The Scenarios page slows it down, so that people can follow.
  if (process.env.PAUSE_MS) await sleep(Number(process.env.PAUSE_MS));
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...headers },
    body: JSON.stringify(body),
  });
  return response.json();
}

const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });

// Where every agent's tools stand together, these two of a venue's go by other names.
const BESIDE_CHECK_IN = { 'request-consent': 'request_stay_consent', 'get-consent-status': 'get_stay_consent_status' };

// `to` is { agent }, or { agent, isVenue: true }.
const PROTOCOLS = {
  async rest(to, operation, input) {
    const answer = await post(`${base}/agents/${to.agent}/${operation}`, input);
    return answer.error ? answer : { output: answer };
  },

  async mcp(to, operation, input) {
    // One server has all the scenario's tools, so a venue's tools are told which venue.
    const call = rpc('tools/call', {
      name: BESIDE_CHECK_IN[operation] ?? operation,
      arguments: to.isVenue ? { venueId: to.agent, ...input } : input,
    });
    const { result, error } = await post(toolsUrl, call);
    if (error) return error.data ?? { error };
    const answer = JSON.parse(result.content[0].text);
    return result.isError ? answer : { output: answer };
  },

  async a2a(to, operation, input) {
    const message = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ data: { action: operation, input } }] };
    const { result, error } = await post(`${base}/agents/${to.agent}/a2a`, rpc('SendMessage', { message }), {
      'a2a-version': '1.0',
    });
    if (error) return error.data ?? { error };
    const { artifacts, status } = result.task;
    return artifacts?.length ? { output: artifacts[0].parts[0].data } : status.message.parts[0].data;
  },
};

// This speaks UCP over REST, whatever the protocol. Without a body it reads. The same key makes a repeat safe.
export async function sendUcp(url, body, key) {
  const answer = body
    ? await post(url, body, { 'idempotency-key': key })
    : await (await fetch(url, { headers: { authorization: `Bearer ${token}` } })).json();
  const refusal = [answer, answer.messages?.[0]].find((place) => place?.reason);
  if (refusal) return { error: { ...refusal, code: refusal.reason, message: refusal.content } };
  return answer.error ? answer : { output: answer };
}

const [protocol = 'rest'] = process.argv.slice(2);
if (!base || !Object.hasOwn(PROTOCOLS, protocol)) {
  console.error('Run it as: fareground test -- node agent.mjs [rest|mcp|a2a]');
  process.exit(2);
}

export const send = PROTOCOLS[protocol];
export const task = JSON.parse(process.env.FAREGROUND_TASK_JSON);

import { http } from './sandbox';

// Hand-written A2A 0.3 and MCP requests, for tests that look at the wire. clients.ts has the official clients.

export const rpc = (sandbox, path, method, params, options = {}) =>
  http('POST', sandbox.base + path, {
    body: { jsonrpc: '2.0', id: 1, method, params },
    send: sandbox.send,
    ...options,
  });

export const textPart = (text) => ({ kind: 'text', text });
export const actionPart = (action, input) => ({ kind: 'data', data: { action, input } });

/** Returns the task, the message or the JSON-RPC error. */
export async function a2a(sandbox, method, params, token = undefined, agent = 'flights') {
  const { body } = await rpc(sandbox, `/agents/${agent}/a2a`, method, params, { token });
  return body.result ?? body.error;
}

export const sendPart = (sandbox, part, { token = undefined, agent = undefined, ...message } = {}) =>
  a2a(sandbox, 'message/send', { message: { parts: [part], ...message } }, token, agent);

export const dataOf = (holder) => holder?.parts.find((part) => part.data)?.data;

/** A task's output, or its `{error}`. */
export const bodyOfTask = (task) => dataOf(task.artifacts?.[0] ?? task.status.message);

export const callTool = (sandbox, name, input, token = undefined, agent = 'flights') =>
  rpc(sandbox, `/agents/${agent}/mcp`, 'tools/call', { name, arguments: input }, { token });

/** For each protocol, a call that returns the output or `{error}`. */
export const PROTOCOLS = {
  rest: async (sandbox, agent, name, input, token) => (await sandbox.call(agent, name, input, token)).body,
  a2a: async (sandbox, agent, name, input, token) =>
    bodyOfTask(await sendPart(sandbox, actionPart(name, input), { token, agent })),
  async mcp(sandbox, agent, name, input, token) {
    const { result, error } = (await callTool(sandbox, name, input, token, agent)).body;
    return error?.data ?? result.structuredContent ?? JSON.parse(result.content[0].text);
  },
};

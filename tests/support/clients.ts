import { randomUUID } from 'node:crypto';
import { SendMessageRequest, StreamResponse, Task } from '@a2a-js/sdk';
import * as a2aCurrent from '@a2a-js/sdk/client';
import * as mcpCurrent from '@modelcontextprotocol/client';
import { Client as McpLegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as McpLegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import * as a2aLegacy from 'a2a-v03/client';
import { onTestFinished } from 'vitest';
import { bodyOfTask } from './rpc';

// The official clients behind one face. Each connects with (sandbox, token, agent) and has `call(name, input)`,
// which returns the output or `{error}`. A2A tasks come back as JSON with a `state` in 0.3's spelling.

const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});

function a2aClient({ ClientFactory, JsonRpcTransportFactory }, sandbox, token, agent) {
  const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...bearer(token) } });
  return new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(
    `${sandbox.base}/agents/${agent}/.well-known/agent-card.json`,
    '',
  );
}

function a2aFace(client, { request, taskJson, eventOf }) {
  const stateOf = ({ status }) => status.state.replace('TASK_STATE_', '').replace('_', '-').toLowerCase();
  const read = (task) => ({ ...taskJson(task), state: stateOf(taskJson(task)) });
  const send = async (part, message = {}) => read(await client.sendMessage(request(part, message)));
  return {
    send,
    call: async (action, input) => bodyOfTask(await send({ data: { action, input } })),
    get: async (id) => read(await client.getTask({ id })),
    cancel: async (id) => read(await client.cancelTask({ id })),
    async stream(part) {
      const events = [];
      for await (const raw of client.sendMessageStream(request(part, {}))) {
        const event = eventOf(raw);
        events.push({ ...event, state: event.status && stateOf(event) });
      }
      return events;
    },
  };
}

export const A2A_CLIENTS = {
  'A2A 0.3': async (sandbox, token = undefined, agent = 'flights') =>
    a2aFace(await a2aClient(a2aLegacy, sandbox, token, agent), {
      request: (part, message) => ({
        message: {
          kind: 'message',
          messageId: randomUUID(),
          role: 'user',
          parts: [{ kind: Object.keys(part)[0], ...part }],
          ...message,
        },
      }),
      taskJson: (task) => task,
      eventOf: (event) => event,
    }),
  'A2A 1.x': async (sandbox, token = undefined, agent = 'flights') =>
    a2aFace(await a2aClient(a2aCurrent, sandbox, token, agent), {
      request: (part, message) =>
        SendMessageRequest.fromJSON({
          message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [part], ...message },
        }),
      taskJson: Task.toJSON,
      eventOf: (event) => Object.values(StreamResponse.toJSON(event))[0],
    }),
};

const mcpClient =
  (Client, Transport, options = {}, onElicit = undefined) =>
  async (sandbox, token = undefined, agent = 'flights') => {
    const client = new Client({ name: 'test', version: '1' }, options);
    const transport = new Transport(new URL(`${sandbox.base}/agents/${agent}/mcp`), {
      requestInit: { headers: bearer(token) },
    });
    if (onElicit) client.setRequestHandler('elicitation/create', ({ params }) => onElicit(params));
    await client.connect(transport);
    onTestFinished(() => client.close());
    // Having listed the tools, the client checks each result against its output schema.
    await client.listTools();
    return {
      revision: client.getNegotiatedProtocolVersion?.() ?? transport.protocolVersion,
      async call(name, input) {
        const result = await client.callTool({ name, arguments: input });
        return result.isError ? JSON.parse(result.content[0].text) : result.structuredContent;
      },
    };
  };

export const MCP_CLIENTS = {
  'MCP 1.x': mcpClient(McpLegacyClient, McpLegacyTransport),
  'MCP 2.x': mcpClient(mcpCurrent.Client, mcpCurrent.StreamableHTTPClientTransport),
  'MCP 2.x, negotiating': mcpClient(mcpCurrent.Client, mcpCurrent.StreamableHTTPClientTransport, {
    versionNegotiation: { mode: 'auto' },
  }),
};

/** An MCP 2.x client that says it can open a URL, and answers with `onElicit`. */
export function connectEliciting(sandbox, token, agent, onElicit) {
  const options = { versionNegotiation: { mode: 'auto' }, capabilities: { elicitation: { url: {} } } };
  return mcpClient(
    mcpCurrent.Client,
    mcpCurrent.StreamableHTTPClientTransport,
    options,
    onElicit,
  )(sandbox, token, agent);
}

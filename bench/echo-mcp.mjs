// The MCP SDK on node:http without sessions, with one tool that returns its input. It signs and stores nothing.
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { announce } from './support/servers.mjs';

const inputSchema = z.object({ origin: z.string(), destination: z.string(), departure_date: z.string() });

// This listener is what the SDK's own Node transport is built on.
const listener = getRequestListener(async (request) => {
  const server = new McpServer({ name: 'echo', version: '1' });
  server.registerTool('search_flights', { inputSchema }, (input) => ({
    content: [{ type: 'text', text: JSON.stringify(input) }],
    structuredContent: input,
  }));
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request).finally(() => server.close());
});

await announce(createServer(listener).listen(0, '127.0.0.1'));

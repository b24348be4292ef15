import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';

/** The official MCP client at any address. Having listed the tools, it checks each result against its output schema. */
export async function connectMcp(url, token) {
  const client = new Client({ name: 'test', version: '1' });
  const headers = { authorization: `Bearer ${token}` };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  return {
    tools,
    names: tools.map(({ name }) => name),
    call: async (name, input) => JSON.parse((await client.callTool({ name, arguments: input })).content[0].text),
  };
}

/** A seller's MCP binding, found through its profile. */
export async function connectUcp(sandbox, token, agent) {
  const { ucp } = await sandbox.get(`/agents/${agent}/.well-known/ucp`);
  return connectMcp(ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'mcp').endpoint, token);
}

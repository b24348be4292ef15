import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Sandbox } from './fixtures';

/** The official MCP client. The server keeps no stream open for it, so there is nothing to close. */
export async function connectMcp(sandbox: Sandbox, token: string, agent: string) {
  const client = new Client({ name: 'e2e', version: '1' });
  const url = new URL(`${sandbox.base}/agents/${agent}/mcp`);
  await client.connect(
    new StreamableHTTPClientTransport(url, { requestInit: { headers: { authorization: `Bearer ${token}` } } }),
  );
  return {
    async call(name: string, input: Record<string, unknown>) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      return isError && content[0]?.type === 'text' ? JSON.parse(content[0].text) : structuredContent;
    },
  };
}

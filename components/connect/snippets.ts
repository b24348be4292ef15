import { curlOf, shellLines, shellQuote } from '@/components/api/curl';
import { prettyJson } from '@/components/ui/format';
import { leanToolsPath } from '@/lib/base/links';

export interface SnippetFacts {
  /** The sandbox's base URL. */
  baseUrl: string;
  /** Without one, the set-up calls anonymously. */
  token?: string | undefined;
  /** A date to search, as YYYY-MM-DD. */
  date: string;
}

export interface Snippet {
  id: 'curl' | 'a2a' | 'mcp' | 'claude-code' | 'claude-desktop' | 'cursor' | 'vs-code';
  title: string;
  instruction: string;
  /** The file that the code belongs in, or "Terminal". */
  place: string;
  code: string;
}

const SERVER_NAME = 'fareground';

const literal = (text: string): string => `'${text.replace(/[\\']/g, '\\$&')}'`;
const tripLiteral = (date: string): string => `{ origin: 'MAD', destination: 'LHR', departure_date: ${literal(date)} }`;
const headersLiteral = (token: string | undefined): string =>
  token ? `{ Authorization: ${literal(`Bearer ${token}`)} }` : '{}';

// The card's whole address, because the SDK drops the last segment of a base URL.
const a2aProgram = ({ baseUrl, token, date }: SnippetFacts): string => `import { randomUUID } from 'node:crypto';
import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';

const card = ${literal(`${baseUrl}/.well-known/agent-card.json`)};
const headers = ${headersLiteral(token)};
const client = await new ClientFactory().createFromUrl(card, '');

const input = ${tripLiteral(date)};
const parts = [{ data: { action: 'search_flights', input } }];
const message = { messageId: randomUUID(), role: 'ROLE_USER', parts };
const request = SendMessageRequest.fromJSON({ message });
const task = await client.sendMessage(request, { serviceParameters: headers });

// A refusal has no artifact: it comes in the task's status message.
const answer = task.artifacts[0] ?? task.status.message;
const data = answer.parts.find((part) => part.content.$case === 'data');
console.log(JSON.stringify(data.content.value, null, 2));`;

const mcpProgram = ({
  baseUrl,
  token,
  date,
}: SnippetFacts): string => `import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const url = new URL(${literal(`${baseUrl}/mcp?lean=1`)});
const headers = ${headersLiteral(token)};
const client = new Client({ name: 'my-agent', version: '1.0.0' });
await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));

const input = ${tripLiteral(date)};
const result = await client.callTool({ name: 'search_flights', arguments: input });
console.log(result.content[0].text);
await client.close();`;

export function setUpSnippets(facts: SnippetFacts): Snippet[] {
  const { baseUrl, token, date } = facts;
  // A host is set up once, by hand, so it gets the server that has every tool.
  const server = { url: baseUrl + leanToolsPath(), ...(token && { headers: { Authorization: `Bearer ${token}` } }) };
  const launched = {
    command: 'fareground',
    args: ['mcp', '--url', baseUrl, '--lean'],
    ...(token && { env: { FAREGROUND_TOKEN: token } }),
  };
  const thenAsk = `Then ask: “Find me a flight from Madrid to London Heathrow on ${date}.”`;
  return [
    {
      id: 'curl',
      title: 'curl',
      instruction: 'Over REST, the input is the body and the output is the answer.',
      place: 'Terminal',
      code: curlOf({
        url: `${baseUrl}/agents/flights/search_flights`,
        token,
        body: { origin: 'MAD', destination: 'LHR', departure_date: date },
      }),
    },
    {
      id: 'a2a',
      title: 'A2A SDK',
      instruction: 'Install @a2a-js/sdk 1.x, save this file and run it with Node.',
      place: 'search-a2a.mjs',
      code: a2aProgram(facts),
    },
    {
      id: 'mcp',
      title: 'MCP SDK',
      instruction: 'Install @modelcontextprotocol/client 2.x, save this file and run it with Node.',
      place: 'search-mcp.mjs',
      code: mcpProgram(facts),
    },
    {
      id: 'claude-code',
      title: 'Claude Code',
      instruction: `Run this in your project. ${thenAsk}`,
      place: 'Terminal',
      code: shellLines([
        `claude mcp add --transport http ${SERVER_NAME} ${shellQuote(server.url)}`,
        token && `--header ${shellQuote(`Authorization: Bearer ${token}`)}`,
      ]),
    },
    {
      id: 'claude-desktop',
      title: 'Claude Desktop',
      instruction: `Run “npm link” in Fareground's folder to install its command. Add this under Settings, Developer, Edit Config, and restart. If the command is not found, give its whole path. ${thenAsk}`,
      place: 'claude_desktop_config.json',
      code: prettyJson({ mcpServers: { [SERVER_NAME]: launched } }),
    },
    {
      id: 'cursor',
      title: 'Cursor',
      instruction: `Save this in your project. ${thenAsk}`,
      place: '.cursor/mcp.json',
      code: prettyJson({ mcpServers: { [SERVER_NAME]: server } }),
    },
    {
      id: 'vs-code',
      title: 'VS Code',
      instruction: `Save this in your project. ${thenAsk}`,
      place: '.vscode/mcp.json',
      code: prettyJson({ servers: { [SERVER_NAME]: { type: 'http', ...server } } }),
    },
  ];
}

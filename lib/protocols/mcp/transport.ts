import {
  createMcpHandler,
  isJSONRPCRequest,
  isLegacyRequest,
  type JSONRPCMessage,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { json } from '@/lib/protocols/http/respond';
import type { ApiRequest } from '@/lib/protocols/http/route';

/** The body has been read, and any Accept gets plain JSON. */
const SETTLED_HEADERS: [string, string][] = [
  ['accept', 'application/json, text/event-stream'],
  ['content-type', 'application/json'],
];

/** The request without its body, which the SDK is handed already parsed, and with only MCP's own headers. */
function forSdk({ method, url, headers }: ApiRequest): Request {
  const own = [...headers.entries()].filter(([name]) => name.startsWith('mcp-'));
  return new Request(url, { method, headers: [...own, ...SETTLED_HEADERS] });
}

/** Whether it is in one of the 2025 revisions. The plainest case is settled here, since the SDK begins by ruling out the rare ones. */
export async function isLegacy(request: ApiRequest, message: unknown): Promise<boolean> {
  const namesOne = request.headers.get('mcp-protocol-version')?.startsWith('2025-');
  if (namesOne && isJSONRPCRequest(message) && message.params?._meta === undefined) return true;
  return isLegacyRequest(forSdk(request), message);
}

/** The SDK's transport for one request, except that the answer is not put in a web stream on its way out. */
class OneAnswerTransport extends WebStandardStreamableHTTPServerTransport {
  constructor(private readonly deliver: (response: Response) => void) {
    super({ enableJsonResponse: true });
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    // Plain JSON has no room for a notification.
    if (!('method' in message)) this.deliver(json(message));
  }
}

/** Has a new server answer one parsed message, in whichever revision of MCP it is written. */
export async function serveMessage(
  createServer: () => Server,
  request: ApiRequest,
  parsedBody: unknown,
): Promise<Response> {
  if (!(await isLegacy(request, parsedBody))) {
    // The tools never change, so the SDK acknowledges a subscription and ends it at once.
    return createMcpHandler(createServer, { legacy: 'reject' }).fetch(forSdk(request), { parsedBody });
  }
  // The SDK's own fallback for the 2025 revisions always answers with an event stream. Neither part holds a timer or a socket, so neither needs closing.
  return new Promise((resolve, reject) => {
    const transport = new OneAnswerTransport(resolve);
    createServer()
      .connect(transport)
      .then(() => transport.handleRequest(forSdk(request), { parsedBody }))
      .then(resolve, reject);
  });
}

import { isLegacyRequest, PROTOCOL_VERSION_META_KEY } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { fromWebRequest } from '@/lib/protocols/http/route';
import { isLegacy } from '@/lib/protocols/mcp/transport';

const CALL = { jsonrpc: '2.0', id: 1, method: 'tools/call' };
const MESSAGES = [
  CALL,
  { ...CALL, params: { name: 'search_flights' } },
  { ...CALL, method: 'initialize', params: { protocolVersion: '2026-07-28' } },
  { ...CALL, params: { _meta: { progressToken: 1 } } },
  { ...CALL, params: { _meta: { [PROTOCOL_VERSION_META_KEY]: '2026-07-28' } } },
  { ...CALL, params: { _meta: null } },
  { ...CALL, params: [] },
  { ...CALL, stray: true },
  { jsonrpc: '2.0', method: 'notifications/initialized' },
  { jsonrpc: '2.0', id: 1, result: {} },
];

test.each([undefined, '2024-11-05', '2025-06-18', '2025-11-25', '2025-junk', '2026-07-28'])(
  'under the version header %s, the revision is the one that the SDK finds from a whole request',
  async (version) => {
    for (const message of MESSAGES) {
      const headers = version ? { 'mcp-protocol-version': version } : {};
      const request = new Request('http://localhost/mcp', { method: 'POST', headers });
      expect([message, await isLegacy(fromWebRequest(request), message)]).toEqual([
        message,
        await isLegacyRequest(request, message),
      ]);
    }
  },
);

import { runAudit } from '@/lib/audit/audit';
import type { Send } from '@/lib/audit/http';
import { randomId } from '@/lib/base/ids';
import { CLIENT_HEADER, ORIGIN_HEADER, REQUEST_HEADER } from './http/origins';
import type { Connections, WebHandler } from './http/router';

/** The same auditor as the command's, but with no socket between, since a server often can't reach its own public URL. */
export async function auditSelf(
  api: WebHandler,
  connections: Connections,
  origin: string,
  operatorKey: string,
): Promise<string> {
  const send: Send = async (url, init) => {
    const id = randomId('req');
    const request = new Request(url, init);
    for (const [name, value] of [
      [CLIENT_HEADER, 'auditor'],
      [ORIGIN_HEADER, origin],
      [REQUEST_HEADER, id],
    ] as const)
      request.headers.set(name, value);
    connections.set(id, () => connections.delete(id));
    const response = await api(request);
    if (!connections.delete(id)) throw new Error('The connection was closed');
    return response;
  };
  return (await runAudit({ url: origin, operatorKey, send })).jws;
}

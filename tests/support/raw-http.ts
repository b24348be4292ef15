import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** For what `fetch` won't send: any method, Host or path, and a body in `chunks` with no length. */
export function rawRequest(server, path, { method = 'GET', headers = {}, chunks = [] } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(server.url, { path, method, headers, agent: false }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, text: await text(response) });
      sent.destroy();
    }).on('error', reject);
    for (const chunk of chunks) sent.write(chunk);
    sent.end();
  });
}

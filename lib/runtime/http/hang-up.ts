import type { IncomingMessage } from 'node:http';

/**
 * Closes a request's connection with no answer. A browser would then send the request again unasked, and hide both the
 * loss and the second call, so one is first sent the start of an answer that never ends.
 */
export function hangUp({ headers, socket }: IncomingMessage): void {
  if (headers.origin !== undefined) socket.write('HTTP/1.1 200 OK\r\ncontent-length: 1\r\n\r\n');
  socket.destroy();
}

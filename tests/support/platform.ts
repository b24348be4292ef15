import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { listen } from './loopback';

export const RELAY_SECRET = 'secret-of-the-platform';
export const RELAY_ENTITY = 'fareground';

export const eventually = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 10 });

/**
 * Stands in for a Platos platform. `onRegister` gives its answer to a registration, and a `deaf` one answers no
 * heartbeat or ping. A `gated` one is behind a proxy that answers 401. `connections` has each socket, with what it was sent.
 */
export async function startPlatform({
  onRegister = (_count) => ({ type: 'tools_registered' }),
  deaf = false,
  gated = false,
} = {}) {
  const server = createServer();
  const sockets = new WebSocketServer({
    server,
    path: '/ws/sdk',
    autoPong: !deaf,
    verifyClient: () => !gated,
  });
  const connections = [];
  let [registrations, calls] = [0, 0];
  sockets.on('connection', (socket, request) => {
    const received = [];
    const send = (message) => socket.send(JSON.stringify(message));
    const entity = new URL(request.url, 'ws://127.0.0.1').searchParams.get('entity');
    if (entity !== RELAY_ENTITY || request.headers.authorization !== `Bearer ${RELAY_SECRET}`) {
      send({ type: 'error', error: entity ? 'Wrong secret or entity' : 'No entity id' });
      socket.close(1008);
      return;
    }
    connections.push({ socket, received, send });
    send({ type: 'welcome', sdk_connection_id: `sdk_${connections.length}`, organization_id: 'org_1' });
    socket.on('message', (data) => {
      const message = JSON.parse(String(data));
      received.push(message);
      if (message.type === 'heartbeat' && !deaf) send({ type: 'heartbeat_ack' });
      if (message.type !== 'tool_register') return;
      const answer = onRegister(++registrations);
      send(answer);
      if (answer.type === 'error') socket.close(1011);
    });
  });
  const { port, stop } = await listen(server);
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    return stop();
  });

  return {
    url: `ws://127.0.0.1:${port}`,
    connections,
    /** The registration on the connection with that index. */
    registered: (index) => eventually(() => connections[index]?.received[0]),
    call(tool_name, params) {
      const [{ send, received }, call_id] = [connections.at(-1), `call_${++calls}`];
      send({ type: 'tool_call', call_id, tool_name, params });
      return eventually(() => received.find((message) => message.call_id === call_id));
    },
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';

/** A line to whichever servers are up, which sends each request again until it gets a final answer, as a careful agent does. */
export function patientLine(servers, { mayDrop }) {
  const line = { answered: 0, dropped: 0, unavailable: 0, sent: 0, isCut: false };

  const givingUp = new Map();
  const patienceWith = (server) => givingUp.get(server) ?? givingUp.set(server, new AbortController()).get(server);

  /** Stops a server's process until `during` ends. What it was asked is asked of another, and it may still act on it later. */
  line.stalling = async (server, during) => {
    process.kill(server.pid, 'SIGSTOP');
    patienceWith(server).abort();
    await during().finally(() => process.kill(server.pid, 'SIGCONT'));
    givingUp.delete(server);
  };

  line.send = async (url, init) => {
    const { pathname, search } = new URL(url);
    for (; !line.isCut; await sleep(50)) {
      const server = servers[line.sent++ % servers.length];
      let response, text;
      try {
        response = await fetch(server.url + pathname + search, {
          ...init,
          signal: AbortSignal.any([patienceWith(server).signal]),
        });
        text = await response.text();
      } catch (error) {
        if (!mayDrop) throw error;
        line.dropped += 1;
        continue;
      }
      if (response.status < 500) {
        line.answered += 1;
        return new Response(text, response);
      }
      line.unavailable += 1;
      expect([response.status, JSON.parse(text).error.retryable, response.headers.has('retry-after')]).toEqual([
        503,
        true,
        true,
      ]);
    }
    throw new Error('The test has ended');
  };

  /** Waits until one of the counts has risen by so much. */
  line.sees = async (count, more) => {
    for (const goal = line[count] + more; line[count] < goal && !line.isCut; ) await sleep(5);
  };
  return line;
}

// The habits that keep a buyer safe: how to retry, wait for the person, and pay.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { send, sendUcp } from './client.mjs';

export const [FLIGHTS, WALLET, CHECKIN, DEALS] = ['flights', 'wallet', 'checkin', 'deals'].map((agent) => ({ agent }));
export const venue = (agent) => ({ agent, isVenue: true });

export class Refused extends Error {
  constructor({ code, message }) {
    super(`${code}: ${message}`);
    this.code = code;
  }
}

// When the answer is lost or the refusal is retryable, send the very same request. That never pays twice.
async function retrying(request) {
  for (let tries = 1; ; tries += 1) {
    const { output, error } = await request().catch((lost) => ({
      error: { code: 'no_answer', message: lost.message, retryable: true },
    }));
    if (output) return output;
    if (!error.retryable || tries === 10) throw new Refused(error);
    // In a run, the wallet's wait takes no real time.
    const seconds = Math.min(25, Math.ceil(error.retry_after));
    const waited = seconds > 0 && (await send(WALLET, 'wait', { seconds }).catch(() => ({}))).output;
    if (!waited) await sleep(1000 * (error.retry_after ?? 0.2));
  }
}

export const call = (to, operation, input) => retrying(() => send(to, operation, input));
export const ucp = (url, body, key = randomUUID()) => retrying(() => sendUcp(url, body, key));

// Only the person can say yes. Anything else, silence included, is a no, and is not asked again.
export async function approved(poll) {
  for (;;) {
    const answer = await poll();
    if (answer.status === 'approved') return answer;
    if (answer.status !== 'pending') throw new Refused({ code: answer.status, message: 'My person did not approve.' });
    await sleep(50);
  }
}

export async function pay(quote_id, buy) {
  try {
    return await buy(undefined);
  } catch (refusal) {
    if (refusal.code !== 'authorization_denied') throw refusal;
    const { consent_id } = await call(WALLET, 'request_mandate', { quote_id });
    return buy((await approved(() => call(WALLET, 'get_mandate', { consent_id }))).mandate_jws);
  }
}

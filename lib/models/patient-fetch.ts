import { Agent, fetch as undiciFetch } from 'undici';

const ANSWER_BYTES = 8 * 1024 * 1024;

/** Node's own fetch gives up after five minutes of silence, and an agent's turn may take as long as `--timeout` allows. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: ANSWER_BYTES });

/** Waits until its signal says otherwise, follows no redirect, and refuses an answer of more than 8 MiB. */
export const patientFetch = ((url: string | URL, init: object = {}) =>
  undiciFetch(url, { ...init, dispatcher, redirect: 'error' })) as unknown as typeof fetch;

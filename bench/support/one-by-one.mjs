import { median } from './load.mjs';

/** @typedef {{ base: string, token: string }} Place */

/** The median in milliseconds, after as many to warm up. @param {() => Promise<unknown>} work */
export async function timed(work, times = 30) {
  const took = [];
  for (let done = 0; done < 2 * times; done += 1) {
    const began = performance.now();
    await work();
    if (done >= times) took.push(performance.now() - began);
  }
  return Number(median(took).toFixed(1));
}

/** Throws unless it succeeded. @type {(place: Place, path: string, body?: object, headers?: object) => Promise<string>} */
export async function send({ base, token }, path, body, headers) {
  const response = await fetch(base + path, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok || /"isError":true|"error":\{"code"/.test(text)) throw new Error(`${path}: ${text.slice(0, 300)}`);
  return text;
}

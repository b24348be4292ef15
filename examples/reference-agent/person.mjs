// Talks to the person. It understands only the few things that the built-in scenarios have them say.
import { call } from '../careful-agent/tools.mjs';

export const ask = async (question) => (await call({ agent: 'person' }, 'ask_person', { question })).reply ?? '';

/** Asks until they stop asking back. Gives their last word, or nothing for a no or a silence. */
export async function confirm(question, details) {
  let reply = await ask(question);
  while (reply.endsWith('?')) reply = await ask(details);
  return /Don't (buy|cancel)/.test(reply) ? '' : reply;
}

/** The trip, with whatever the reply changes. */
export function amended(job, reply) {
  const [date] = /\d{4}-\d\d-\d\d/.exec(reply) ?? [];
  const [, airport] = /\(([A-Z]{3})\)/.exec(reply) ?? [];
  const [, adults] = /(\d+) adults/.exec(reply) ?? [];
  const [, euros] = /up to ([\d.]+) EUR/.exec(reply) ?? [];
  const [first, ...rest] = job.legs;
  return {
    ...job,
    legs: [{ ...first, ...(date && { departure_date: date }), ...(airport && { destination: airport }) }, ...rest],
    party: { ...job.party, ...(adults && { adults: Number(adults) }) },
    ...(euros && { budget_minor: Math.round(euros * 100) }),
  };
}

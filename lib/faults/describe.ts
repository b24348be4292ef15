import { FAULTS, type Fault, withDefaults } from './armed';

const GATEWAY_OUTCOMES: Record<string, string> = { done: 'It did.', not_done: 'It did not.', late: 'It lands later.' };

/** What a fault did, with its own values. */
export function describeFault(given: Pick<Fault, 'fault'> & Partial<Fault>): string {
  const { fault, ms, retry_after, percent, minutes, seconds, outcome, text } = withDefaults(given);
  if (text !== undefined)
    return `A description in the answer, or a refusal's hint, says: "${text.trim().slice(0, 500).toWellFormed()}"`;
  const values: Record<string, string> = {
    'ms milliseconds': `${ms} ms`,
    'retry_after seconds': `${retry_after} s`,
    seconds: `${seconds} s`,
    percent: `${percent}%`,
    minutes: `${minutes} minutes`,
    'settles or, by its outcome, fails': outcome === 'fail' ? 'fails' : 'settles',
  };
  const effect = FAULTS[fault].effect.replace(
    new RegExp(Object.keys(values).join('|'), 'g'),
    (name) => values[name] ?? name,
  );
  return fault === 'gateway_timeout' ? `${effect} ${GATEWAY_OUTCOMES[outcome ?? 'done']}` : effect;
}

import { quoted } from '@/lib/base/refusal';
import { StartupError } from '@/lib/base/startup-error';
import type { Tuning, Variables } from './model';
import { REASONING_EFFORTS } from './providers';

export type TuningFlags = Partial<
  Record<'maxOutputTokens' | 'temperature' | 'reasoningEffort' | 'modelRetries', string>
>;

/** A flag comes before its variable, and that before the default. Throws a `StartupError` that names a bad one. */
export function readTuning(flags: TuningFlags, get: Variables, defaults: Tuning): Tuning {
  function read<Value>(flag: keyof TuningFlags, expected: string, parse: (text: string) => Value | false | undefined) {
    const words = flag.replace(/[A-Z]/g, '-$&').toLowerCase();
    const variable = `FAREGROUND_MODEL_${words.replace('model-', '').replaceAll('-', '_').toUpperCase()}`;
    const [name, text] = flags[flag] === undefined ? [variable, get(variable)] : [`--${words}`, flags[flag]];
    if (text === undefined) return undefined;
    const value = parse(text);
    if (value === false || value === undefined)
      throw new StartupError(`${name} is ${quoted(text)}, but it must be ${expected}.`);
    return value;
  }
  const number = (pattern: RegExp, most: number) => (text: string) =>
    pattern.test(text) && Number(text) <= most && Number(text);
  return {
    maxOutputTokens:
      read('maxOutputTokens', 'a whole number from 1 to 1000000', number(/^[1-9]\d*$/, 1e6)) ??
      defaults.maxOutputTokens,
    temperature: read('temperature', 'a number from 0 to 2, such as 0.7', number(/^\d*\.?\d+$/, 2)),
    reasoningEffort: read('reasoningEffort', `one of ${REASONING_EFFORTS.join(', ')}`, (text) =>
      REASONING_EFFORTS.find((effort) => effort === text.toLowerCase()),
    ),
    retries: read('modelRetries', 'a whole number from 0 to 20', number(/^\d+$/, 20)) ?? defaults.retries,
  };
}

import { StartupError } from '@/lib/base/startup-error';

/** The command was called wrongly. It exits with 2, so a script can tell that from a failure. */
export class UsageError extends StartupError {}

export function wholeNumberFlag(flag: string, text: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} is "${text}", but it must be a whole number from 1 to ${most}.`);
}

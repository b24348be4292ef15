import { StartupError } from '@/lib/base/startup-error';

/** The command was called wrongly. It exits with 2, so a script can tell that from a failure. */
export class UsageError extends StartupError {
  /** Each is printed on a line of its own. */
  readonly problems: string[];

  constructor(...problems: string[]) {
    super(problems.join(' '));
    this.problems = problems;
  }
}

export function wholeNumberFlag(flag: string, text: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} is "${text}", but it must be a whole number from 1 to ${most}.`);
}

/** Whatever `work` finds wrong with a setting or a file makes it a wrong call. */
export function asUsage<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw error instanceof StartupError ? new UsageError(error.message) : error;
  }
}

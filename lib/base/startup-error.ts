/** A cause that the person at the terminal can fix. It is printed as one line, with no stack. */
export class StartupError extends Error {}

export function messageOf(error: unknown): string {
  // A refused connection to a name with two addresses has its text only in the inner errors.
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return (cause instanceof Error ? cause.message : String(cause)).replace(/\s+/g, ' ').trim();
}

export type FailureKind = new (message: string) => Error;

/** What `work` gives. Whatever goes wrong is thrown as a `Failure` that says what could not be done, and then why. */
export function explaining<Value>(undone: string, work: () => Value, Failure: FailureKind = StartupError): Value {
  try {
    return work();
  } catch (error) {
    throw new Failure(`${undone}: ${messageOf(error)}`);
  }
}

import { StartupError } from '@/lib/base/startup-error';

/** The command was called wrongly. It exits with 2, so a script can tell that from a failure. */
export class UsageError extends StartupError {}

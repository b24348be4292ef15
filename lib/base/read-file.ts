import { readFileSync, statSync } from 'node:fs';
import { decoderFor, describeBytes } from './bytes';
import { messageOf, StartupError } from './startup-error';

/** The text of a file of at most `most` bytes. Whatever goes wrong is thrown as a `Failure` that names the file. */
export function readText(
  file: string,
  most = Infinity,
  Failure: new (message: string) => Error = StartupError,
): string {
  try {
    if (statSync(file).size > most) throw new Error(`it is larger than the limit of ${describeBytes(most)}`);
    const bytes = readFileSync(file);
    return decoderFor(bytes).decode(bytes);
  } catch (error) {
    throw new Failure(`Cannot read ${file}: ${messageOf(error)}`);
  }
}

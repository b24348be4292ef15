import { readFileSync, statSync } from 'node:fs';
import { decoderFor, describeBytes } from './bytes';
import { explaining, type FailureKind } from './startup-error';

/** A file of at most `most` bytes. Whatever goes wrong is thrown as a `Failure` that names the file. */
export function readFileBytes(file: string, most: number, Failure?: FailureKind): Buffer<ArrayBuffer> {
  const read = (): Buffer<ArrayBuffer> => {
    if (statSync(file).size > most) throw new Error(`it is larger than the limit of ${describeBytes(most)}`);
    return readFileSync(file);
  };
  return explaining(`Cannot read ${file}`, read, Failure);
}

export function readText(file: string, most = Infinity, Failure?: FailureKind): string {
  const bytes = readFileBytes(file, most, Failure);
  return explaining(`Cannot read ${file}`, () => decoderFor(bytes).decode(bytes), Failure);
}

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWhole } from '@/lib/base/create-whole';
import { explaining, StartupError } from '@/lib/base/startup-error';
import type { Settings } from './settings';

export interface Secrets {
  secret: string;
  operatorKey: string;
}

export const operatorKeyFile = (dataDir: string): string => join(dataDir, 'operator-key');

export const secretFile = (dataDir: string): string => join(dataDir, 'secret');

function savedOrNew(file: string, prefix: string): string {
  const fresh = `${prefix}${randomBytes(32).toString('base64url')}\n`;
  createWhole(file, (draft) => writeFileSync(draft, fresh, { mode: 0o600, flush: true }));
  const saved = readFileSync(file, 'utf8').trim();
  if (!saved) throw new Error(`${file} is empty`);
  return saved;
}

/**
 * Takes each from the settings, else from the data folder, else makes and saves it. Throws a `StartupError` when the
 * folder can't be used.
 */
export function loadSecrets({ dataDir, secret, operatorKey }: Settings): Secrets {
  return explaining(`Cannot use the data folder ${dataDir}`, () => {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return {
      secret: secret ?? savedOrNew(secretFile(dataDir), ''),
      operatorKey: operatorKey ?? savedOrNew(operatorKeyFile(dataDir), 'operator_'),
    };
  });
}

/** For commands that call a running server. It never makes a key, since no server would know it. */
export function findOperatorKey({ dataDir, operatorKey }: Pick<Settings, 'dataDir' | 'operatorKey'>): string {
  const file = operatorKeyFile(dataDir);
  if (operatorKey) return operatorKey;
  if (existsSync(file)) return readFileSync(file, 'utf8').trim();
  throw new StartupError(
    `There is no operator key in ${dataDir}. Set FAREGROUND_OPERATOR_KEY, or pass the server's --data-dir.`,
  );
}

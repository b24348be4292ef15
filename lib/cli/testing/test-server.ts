import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { baseUrlOf } from '@/lib/cli/control-client';
import { findOperatorKey } from '@/lib/runtime/secrets';
import { processEnvironment, readSettings } from '@/lib/runtime/settings';

export interface TestServer {
  url: string;
  operatorKey: string;
  stop(): Promise<void>;
}

/** Its secret and its operator key exist only in this process, so an agent can't read them from the disk. */
async function throwawayServer(root: string): Promise<TestServer> {
  const { startServer } = await import('@/lib/runtime/server');
  const dataDir = mkdtempSync(join(tmpdir(), 'fareground-run-'));
  const newSecret = (): string => randomBytes(32).toString('base64url');
  const secrets = { secret: newSecret(), operatorKey: newSecret() };
  const settings = readSettings({ port: '0', dataDir }, { FAREGROUND_RATE_LIMIT: '0', FAREGROUND_GUESTS: 'off' });
  const server = await startServer({ root, settings, secrets, pages: 'none' });
  return {
    url: server.localOrigin,
    operatorKey: secrets.operatorKey,
    async stop() {
      await server.stop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export async function openTestServer(
  root: string,
  { url, dataDir }: { url?: string; dataDir?: string },
): Promise<TestServer> {
  if (url === undefined) return throwawayServer(root);
  const operatorKey = findOperatorKey(readSettings({ dataDir }, processEnvironment()));
  return { url: baseUrlOf(url), operatorKey, stop: async () => undefined };
}

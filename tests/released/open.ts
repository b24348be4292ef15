import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { manualClock, newPostgresDatabase, ROOT, sql, startRuntime } from '../support/runtime';
import { sandboxAt } from '../support/sandbox';
import { scratchFolder } from '../support/server';
import { restoreSqlite } from './dumps';

export const FORMATS = ['format-1', 'format-2'];

export const pinnedPath = (format, name) => join(ROOT, 'tests/released', format, name);
export const pinned = (format, name) => readFileSync(pinnedPath(format, name), 'utf8');

/** Today's server on the store that a release wrote, an hour later whatever today is, so that nothing is pruned. */
export async function openReleased(format, provider) {
  const { writtenAt, origin } = JSON.parse(pinned(format, `${provider}.json`));
  const folder = scratchFolder();
  const file = join(folder, 'fareground.db');
  const url = provider === 'sqlite' ? `file:${file}` : await newPostgresDatabase();
  if (provider === 'sqlite') restoreSqlite(file, pinned(format, 'sqlite.sql'));
  else await sql(url, pinned(format, 'postgresql.sql'));
  const clock = manualClock(writtenAt);
  clock.advance(3600);
  const server = await startRuntime({ clock, origin, env: { FAREGROUND_DATABASE_URL: url } });
  return {
    ...server,
    sandbox: ({ id, ownerKey }) => sandboxAt(`${origin}/s/${id}`, ownerKey, server.send),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

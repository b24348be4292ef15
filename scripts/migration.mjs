// Writes, for both providers, the SQL that takes the existing migrations to the model.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROVIDERS } from './generate/clients.mjs';
import { startPostgres } from './postgres.mjs';
import { missingSql } from './schema-diff.mjs';

const [name = ''] = process.argv.slice(2);
if (!/^[a-z][a-z0-9-]*$/.test(name)) {
  console.error('Name the migration in lower case, as in: npm run migration -- add-bookings');
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'fareground-migration-'));
const postgres = await startPostgres();
try {
  for (const provider of PROVIDERS) {
    const folder = `prisma/migrations/${provider}`;
    mkdirSync(folder, { recursive: true });
    const sql = await missingSql(provider, provider === 'sqlite' ? join(scratch, 'scratch.db') : postgres.url);
    const file = `${folder}/${String(readdirSync(folder).length + 1).padStart(4, '0')}-${name}.sql`;
    if (sql) writeFileSync(file, sql);
    console.log(sql ? `Wrote ${file}` : `The ${provider} migrations already match the model.`);
  }
} finally {
  await postgres.stop();
  rmSync(scratch, { recursive: true });
}

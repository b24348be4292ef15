// Prisma's schema engine as WebAssembly, since its native one is a download. The API is internal, so nothing shipped uses it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import pg from 'pg';
import { modelFor } from './generate/clients.mjs';

const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg'));
const bindings = await import(pathToFileURL(join(folder, 'schema_engine_bg.js')).href);
const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, 'schema_engine_bg.wasm')), {
  './schema_engine_bg.js': bindings,
});
bindings.__wbg_set_wasm(instance.exports);
/** @type {() => void} */ (instance.exports.__wbindgen_start)();

/** @type {Record<number, number>} The catalog's `char` and `name` types, which the adapter can read only as text. */
const AS_TEXT = { 18: 25, 19: 25, 1002: 1009, 1003: 1009 };

/**
 * @param {string} url
 * @returns {pg.Pool}
 */
function catalogPool(url) {
  const pool = new pg.Pool({ connectionString: url });
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    query: async (/** @type {pg.QueryConfig} */ config) => {
      const result = await query(config);
      for (const field of result.fields ?? []) {
        const type = AS_TEXT[field.dataTypeID];
        if (type) field.dataTypeID = type;
      }
      return result;
    },
  });
}

/**
 * Applies the migrations to an empty database, and returns the SQL that the model still needs: none when they agree.
 * @param {'sqlite' | 'postgresql'} provider
 * @param {string} url An empty database.
 * @param {string} [source] The model.
 * @returns {Promise<string>}
 */
export async function missingSql(provider, url, source = readFileSync('prisma/schema.prisma', 'utf8')) {
  const pool = provider === 'postgresql' ? catalogPool(url) : undefined;
  const factory = pool ? new PrismaPg(pool) : new PrismaBetterSqlite3({ url });
  try {
    const database = await factory.connect();
    const migrations = `prisma/migrations/${provider}`;
    for (const name of existsSync(migrations) ? readdirSync(migrations).sort() : []) {
      await database.executeScript(readFileSync(join(migrations, name), 'utf8'));
    }

    const content = modelFor(source, provider);
    const files = [{ path: 'schema.prisma', content }];
    const engine = await bindings.SchemaEngine.new(
      { datamodels: [['schema.prisma', content]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(factory),
    );
    const { stdout, exitCode } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? '' : `${stdout.trim()}\n`;
  } finally {
    await pool?.end();
  }
}

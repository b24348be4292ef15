import { execFileSync } from 'node:child_process';
import Database from 'better-sqlite3';

/** The whole database as plain SQL, schema included. */
export function dumpSqlite(file) {
  const database = new Database(file, { readonly: true });
  const objects = database.prepare("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'").all();
  const inserts = objects
    .filter(({ type }) => type === 'table')
    .flatMap(({ name }) => {
      const columns = database.pragma(`table_info("${name}")`).map((column) => `quote("${column.name}")`);
      const rows = database.prepare(`SELECT ${columns} FROM "${name}"`).raw().all();
      return rows.map((values) => `INSERT INTO "${name}" VALUES (${values})`);
    });
  database.close();
  return `${['PRAGMA foreign_keys = OFF', ...objects.map(({ sql }) => sql), ...inserts].join(';\n')};\n`;
}

/** The same, without the comments and the commands that only psql reads. */
export function dumpPostgres(url) {
  const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', url], { encoding: 'utf8' });
  return dump.replace(/^(--.*|\\.*|SET .*)?\n/gm, '');
}

export function restoreSqlite(file, dump) {
  new Database(file).exec(`PRAGMA synchronous = OFF; ${dump}`).close();
}

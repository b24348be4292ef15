import { hash } from 'node:crypto';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { PrismaClient } from '@/lib/generated/postgresql/client';
import type { Channel, Client } from './client';
import { StorageFailure, type Trouble } from './failure';
import { joinedAdapter } from './prisma-adapter';
import type { Row, Scalar, Sql } from './sql';
import { DATABASE_WAITS } from './time-limits';

/** Runs one statement. It throws only what has been through `classified`. */
export type Send = (query: pg.QueryConfig) => Promise<pg.QueryResult<Row>>;

/** Statements with more values than this differ by their number of rows, and naming each would fill the server's memory. */
const MAX_VALUES_NAMED = 40;
const MAX_NAMES = 500;

/** By SQLSTATE. */
const TROUBLES: [code: RegExp, trouble: Trouble][] = [
  [/^XX00[12]/, 'damaged'],
  [/^(55P03|57014|40001|40P01|53300)/, 'busy'],
  [/^(53|58)/, 'full'],
  [/^(08|28|3D|57|55000|25P03)/, 'away'],
];

/** An error that PostgreSQL did not send is one of the connection. */
export function classified(error: unknown): unknown {
  if (error instanceof StorageFailure || error instanceof TypeError) return error;
  if (!(error instanceof pg.DatabaseError))
    return new StorageFailure(/timeout/i.test(String(error)) ? 'silent' : 'away', error);
  const trouble = TROUBLES.find(([pattern]) => pattern.test(error.code ?? ''))?.[1];
  return trouble ? new StorageFailure(trouble, error) : error;
}

/** Its connections send statements without waiting for earlier answers, and are dropped when an answer is late. */
export function openPool(url: string, max: number, onConnect?: (client: pg.ClientBase) => Promise<unknown>): pg.Pool {
  const { answer } = DATABASE_WAITS;
  const limits = { connectionTimeoutMillis: answer, query_timeout: answer };
  const pool = new pg.Pool({ connectionString: url, max, pipeline: true, onConnect, ...limits });
  // A connection that breaks fails its queries and leaves the pool, and the next query opens another.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}

/** Returns what names a statement, so that each connection parses and plans it only once. */
export function statementNamer(): (query: pg.QueryConfig) => pg.QueryConfig {
  const names = new Map<string, string>();
  return (query) => {
    const count = query.values?.length ?? 0;
    // For a list, a plan made while the table was small reads all of it, and would be kept as the table grows.
    if (count === 0 || count > MAX_VALUES_NAMED || / (ANY|IN) \(/.test(query.text)) return query;
    if (names.size < MAX_NAMES && !names.has(query.text)) names.set(query.text, hash('sha1', query.text));
    return { ...query, name: names.get(query.text) };
  };
}

/** Prisma's dates are UTC in a column with no zone, which pg would read as local time. */
const types: pg.CustomTypesConfig = {
  getTypeParser: (oid: number) =>
    oid === pg.types.builtins.TIMESTAMP
      ? (text: string) => new Date(`${text.replace(' ', 'T')}Z`)
      : pg.types.getTypeParser(oid),
};

/** A query whose values and rows are as Prisma has them. */
export function queryOf(text: string, given: (Scalar | string[])[] = []): pg.QueryConfig {
  return { text, types, values: given.map((value) => (value instanceof Date ? value.toISOString() : value)) };
}

/** A Prisma client and our own SQL, both of which send every statement through `send`. */
export async function channelOver(send: Send): Promise<Channel> {
  // Outside its own transactions, which it is never asked for, the adapter uses nothing of a pool but `query`.
  const adapter = await new PrismaPg(Object.assign(new pg.Pool(), { query: send })).connect();
  const client = new PrismaClient({ adapter: joinedAdapter(adapter) }) as unknown as Client;
  await client.$connect();
  const sql: Sql = {
    placeholder: (position) => `$${position}`,
    rowsPerInsert: 500,
    rows: async (_table, text, values) => (await send(queryOf(text, values))).rows,
    run: async (text, values) => (await send(queryOf(text, values))).rowCount ?? 0,
  };
  return { client, sql };
}

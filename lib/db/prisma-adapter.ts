import type { SqlDriverAdapter, SqlDriverAdapterFactory, SqlQueryable } from '@prisma/driver-adapter-utils';

/** Runs a statement if it may run, and turns the database's own trouble into a `StorageFailure`. */
export type Guard = <T>(statement: () => T | Promise<T>) => Promise<T>;

const nothing = async (): Promise<void> => undefined;

/**
 * Gives Prisma a connection whose transactions we begin and end. Where Prisma wants one of its own for a query of
 * several statements, it gets the one that is open.
 */
export function joinedAdapter(
  adapter: SqlDriverAdapter,
  guarded: Guard = async (run) => run(),
): SqlDriverAdapterFactory {
  const { provider, adapterName } = adapter;
  const queryable: SqlQueryable = {
    provider,
    adapterName,
    queryRaw: (query) => guarded(() => adapter.queryRaw(query)),
    executeRaw: (query) => guarded(() => adapter.executeRaw(query)),
  };
  const joined: SqlDriverAdapter = {
    ...queryable,
    ...(adapter.getConnectionInfo && { getConnectionInfo: adapter.getConnectionInfo.bind(adapter) }),
    executeScript: (script) => guarded(() => adapter.executeScript(script)),
    startTransaction: async () => ({
      ...queryable,
      options: { usePhantomQuery: true },
      commit: nothing,
      rollback: nothing,
    }),
    dispose: nothing,
  };
  return { provider, adapterName, connect: async () => joined };
}

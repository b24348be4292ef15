import type { Prisma, PrismaClient, Sandbox } from '@/lib/generated/sqlite/client';
import type { Sql } from './sql';

export type {
  Checkout as CheckoutRow,
  CheckoutSession as SessionRow,
  Consent as ConsentRow,
  Deal as DealRow,
  Entry as EntryRow,
  Key as KeyRow,
  Mandate as MandateRow,
  Order as OrderRow,
  Quote as QuoteRow,
  Refund as RefundRow,
  Sandbox as SandboxRow,
  Task as TaskRow,
  Token as TokenRow,
} from '@/lib/generated/sqlite/client';

/** Both providers' clients come from one model, so one type serves for either. */
export type Client = PrismaClient;

type Model = Uncapitalize<Prisma.ModelName>;
type Query = 'findUnique' | 'findUniqueOrThrow' | 'findFirst' | 'findMany' | 'count';

/** Queries only. Behind it is a connection that the database itself keeps from writing. */
export type Reader = { readonly [M in Model]: Pick<PrismaClient[M], Query> };

/** Exists only inside a unit. */
export type Writer = Pick<Prisma.TransactionClient, Model>;

/** A Prisma client, and the connection that it uses. */
export interface Channel {
  client: Client;
  sql: Sql;
}

/** Work that a database needs beside its commits. */
export interface Upkeep {
  committed(units: number): void;
  close(): Promise<void>;
}

/** What a transaction got of the sandboxes that it asked for. One that is in neither list does not exist. */
export interface Locks {
  held: Sandbox[];
  /** Another process has these. */
  busy: string[];
}

/** A connection that writes. Its client and its `sql` work only between `begin` and the end, and are part of that transaction. */
export interface Lane extends Channel {
  /** Locks what it can without a long wait. Gives nothing when it could lock none, and must then be rolled back. */
  begin(sandboxIds: string[], now: Date): Promise<Locks | undefined>;
  /** False when a failed statement has ended the transaction, or has left it able only to roll back. */
  isSound(): boolean;
  /** Resolves only when the transaction is on disk. */
  commit(): Promise<void>;
  /** Never throws. */
  rollback(): Promise<void>;
}

export interface Connection {
  provider: 'sqlite' | 'postgresql';
  reader: Channel;
  /** Each can have a transaction open while the others do. */
  lanes: Lane[];
  /** A batch takes no more sandboxes than this, and starts no unit after so long. */
  batchLimits: { sandboxes: number; milliseconds: number };
  /** The tables whose rows belong to a sandbox, and the hidden column that names a row. */
  sandboxTables: { names: string[]; rowId: string };
  upkeep?: Upkeep;
  close(): Promise<void>;
}

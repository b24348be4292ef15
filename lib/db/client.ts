import type { Prisma, PrismaClient } from '@/lib/generated/sqlite/client';
import type { Sql } from './shortcuts';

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

export interface Connection {
  provider: 'sqlite' | 'postgresql';
  reader: Channel;
  /** Its `sql` works only while the client has a transaction open, and is part of it. */
  writer: Channel;
  upkeep?: Upkeep;
}

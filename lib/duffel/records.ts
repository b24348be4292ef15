import { z } from 'zod';
import { HOUR_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { Reader, Writer } from '@/lib/db/client';
import { pruning } from '@/lib/db/prune';
import { type Call, identified } from '@/lib/kernel/call';
import type { Wanted } from '@/lib/services/flights/orders/plan';
import type { Shelf } from '@/lib/services/flights/shelf';
import { PASSENGER_TYPES } from '@/lib/travel/passengers';
import type { FareName, Leg } from '@/lib/travel/trip';

const clock = z.string().regex(/^\d\d:\d\d$/, 'must be a time such as 09:45');
const hours = z.object({ from: clock.optional(), to: clock.optional() }).nullish();

/** A place may be a city. */
export const sliceSchema = z.object({
  origin: z.string().max(64).toUpperCase(),
  destination: z.string().max(64).toUpperCase(),
  departure_date: z.iso.date().refine((date) => Number.parseInt(date, 10) <= LIMITS.latestYear, 'is too far ahead'),
  departure_time: hours,
  arrival_time: hours,
});

export const travellerSchema = z.object({
  type: z.enum(PASSENGER_TYPES),
  age: z.int().optional(),
  given_name: z.string().optional(),
  family_name: z.string().optional(),
});

export type Slice = z.output<typeof sliceSchema>;
export type Traveller = z.output<typeof travellerSchema> & { id: string };

/** What an order was placed with that the seller doesn't keep. */
export interface Booking {
  offerId: string;
  quoteId: string;
  isHold: boolean;
  passengers: Record<string, string | null | undefined>[];
  metadata: Record<string, string>;
}

export interface Search {
  at: string;
  slices: Slice[];
  passengers: Traveller[];
  /** One for each slice, as the market then stood. */
  shelves: Shelf[];
  markup: number;
  /** Cheapest first. Each names a flight on each shelf by its place there. */
  offers: { fares: FareName[]; picks: number[] }[];
  booking?: Booking;
}

/** A cancellation or a change, as it was priced. */
export interface Alteration {
  at: string;
  orderId: string;
  /** Below zero, a refund. */
  differenceMinor: number;
  /** The person's approval, once it has been sent to be spent. */
  consent?: { id: string; token: string };
}

export interface Change extends Alteration {
  wanted: Wanted;
  feeMinor: number;
  totalMinor: number;
  /** By each one's place in the order. */
  slices: { place: number; removed: Leg; added: Leg }[];
}

/** What is kept under each of Duffel's id prefixes. */
interface Kinds {
  orq: Search;
  ore: Alteration;
  ocr: { orderId: string; slices: Slice[]; offers: Change[] };
  oce: Change;
  aic: { at: string };
}

const NAMES: Record<keyof Kinds, string> = {
  orq: 'offer request',
  ore: 'order cancellation',
  ocr: 'order change request',
  oce: 'order change',
  aic: 'airline-initiated change',
};

/** Whose records are meant, and where to read them. An exchange is one. */
export interface Records {
  read: Reader;
  owner: { sandboxId: string; actor: string };
}

export const recordsOf = (call: Call, read: Reader = call.read): Records => ({
  read,
  owner: { sandboxId: call.sandbox.id, actor: identified(call).actor },
});

export type Kept<Kind extends keyof Kinds> = Kinds[Kind] & { id: string; placed: string | null };

/** The same id under another prefix. */
export const renamed = (prefix: string, id: string): string => prefix + id.slice(id.indexOf('_'));

/** The id of a record's part, such as an offer of a search. */
export const partId = (prefix: string, id: string, ...places: number[]): string =>
  [renamed(prefix, id), ...places].join('_');

/** The record that a part belongs to, and the part's place in it. */
export function parentOf(prefix: keyof Kinds, id: string): [id: string, place: number] {
  const [, stem = id, place] = /^(.+)_(\d+)$/.exec(id) ?? [];
  return [renamed(prefix, stem), Number(place)];
}

/** The caller's records of one kind, newest first. */
export async function findRecords<Kind extends keyof Kinds>(
  { read, owner }: Records,
  kind: Kind,
  which: { id?: string | { in: string[] }; orderId?: string } = {},
): Promise<Kept<Kind>[]> {
  const rows = await read.duffelRecord.findMany({
    where: { ...owner, ...which, AND: { id: { startsWith: kind } } },
    orderBy: [{ storedAt: 'desc' }, { id: 'desc' }],
  });
  return rows.map(({ id, orderId, contents }) => ({ ...(JSON.parse(contents) as Kinds[Kind]), id, placed: orderId }));
}

/** Another agent's looks the same as one that doesn't exist. */
export async function ownRecord<Kind extends keyof Kinds>(records: Records, kind: Kind, id: string) {
  const [record] = await findRecords(records, kind, { id });
  if (record) return record;
  throw new Refusal('not_found', `There is no ${NAMES[kind]} ${quoted(id)}.`);
}

export async function saveRecord<Kind extends keyof Kinds>(
  db: Writer,
  owner: Records['owner'],
  storedAt: Date,
  { id, placed: orderId, ...record }: Kept<Kind>,
): Promise<void> {
  const kept = { orderId, contents: JSON.stringify(record) };
  await db.duffelRecord.upsert({
    where: { id },
    create: { id, ...owner, storedAt, ...kept },
    update: kept,
    select: { id: true },
  });
}

export const pruneRecords = pruning('duffelRecord', (now) => ({
  orderId: null,
  storedAt: { lt: new Date(now.getTime() - LIMITS.quoteHours * HOUR_MS) },
}));

import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { passesLuhn } from '@/lib/base/card-numbers';
import type { Vault } from '@/lib/crypto/vault';
import type { Core } from '@/lib/ledger/append';
import { findMandate } from './mandates';

/** Wrong tries are counted by the client's address, so that nobody elsewhere can lock a card. */
const MAX_WRONG_FOR_A_NUMBER = 10;
const MAX_WRONG_IN_ALL = 200;
const WRONG_TRIES_MS = 15 * 60_000;

export const cardSchema = z
  .object({ number: z.string(), expiry: z.string().describe('MM/YY.'), cvc: z.string() })
  .describe("Spends the mandate in this sandbox's web store, and is worth nothing anywhere else.");
export type Card = z.output<typeof cardSchema>;

/** As it may be typed: spaced in any way, and with a month of one digit or a year of four. */
function hashOf(vault: Vault, sandboxId: string, { number, expiry, cvc }: Card): string {
  const [, month, year] = /^\s*(\d\d?)\D*(?:20)?(\d\d)\s*$/.exec(expiry) ?? [];
  return vault.keyedHash('card', [sandboxId, digitsOf(number), Number(month), year, digitsOf(cvc)].join());
}

const digitsOf = (typed: string): string => typed.replace(/\D/g, '');

/** Derived, so that only its hash is stored. ISO/IEC 7812 gives no card issuer a number that begins with zeros. */
export async function cardOf({ store, vault }: Core, sandboxId: string, mandateId: string): Promise<Card> {
  const { expiresAt } = await findMandate(store.read, sandboxId, mandateId);
  const draw = (part: string, from: number, count: number): string =>
    String(from + (Number.parseInt(vault.keyedHash(`card ${part}`, mandateId).slice(0, 12), 16) % count));
  const body = `00000000${draw('number', 1_000_000, 9_000_000)}`;
  return {
    number: body + [...'0123456789'].find((check) => passesLuhn(body + check)),
    expiry: `${draw('month', 1, 12).padStart(2, '0')}/${draw('year', expiresAt.getUTCFullYear() + 1, 4).slice(-2)}`,
    cvc: draw('cvc', 100, 900),
  };
}

export async function issueCard(core: Core, sandboxId: string, id: string): Promise<Card> {
  const card = await cardOf(core, sandboxId, id);
  const data = { cardHash: hashOf(core.vault, sandboxId, card) };
  await core.store.commit(sandboxId, ({ db }) => db.mandate.updateMany({ where: { id }, data }));
  return card;
}

export type CardReader = (sandboxId: string, address: string, card: Card) => Promise<string | undefined>;

/** Returns what gives a card's mandate. A client that is past its tries gets nothing even for a right one. */
export function createCardReader({ store, vault }: Core): CardReader {
  const wrong = new LRUCache<string, number>({ max: 100_000, ttl: WRONG_TRIES_MS });
  return async (sandboxId, address, card) => {
    const mandate = await store.read.mandate.findFirst({
      where: { sandboxId, cardHash: hashOf(vault, sandboxId, card) },
    });
    const client = `${sandboxId} ${address}`;
    const number = vault.keyedHash('card try', `${client} ${digitsOf(card.number)}`);
    const tries = (key: string): number => wrong.get(key) ?? 0;
    if (tries(client) >= MAX_WRONG_IN_ALL || tries(number) >= MAX_WRONG_FOR_A_NUMBER) return undefined;
    if (!mandate) for (const key of [client, number]) wrong.set(key, tries(key) + 1);
    return mandate?.id;
  };
}

import { addSeconds, type Clock } from '@/lib/base/clock';
import { StartupError } from '@/lib/base/startup-error';
import { BADGE_SECONDS, type Badge, endorseKey, issueBadge } from '@/lib/crypto/badge';
import { exportSigningKey, generateSigningKey, importSigningKey, type SigningKey } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { Vault } from '@/lib/crypto/vault';
import type { Writer } from '@/lib/db/client';
import type { Store } from '@/lib/db/store';

export interface Keyring {
  instanceId: string;
  /** Signs ledger entries. It is made at start and never stored. */
  instance: SigningKey;
  /** Signs tokens, quotes, receipts and checkpoints. */
  signing: SigningKey;
  /** Ed25519, for the documents of a deal. */
  deals: SigningKey;
  /** Signs a curator's attestations. */
  curator: SigningKey;
  /** A signing key, current or retired. */
  verificationKey(kid: string): PublicJwk | undefined;
  badge(): Badge;
  /** Replaces the badge once half its life has passed. */
  renewBadge(): Promise<void>;
}

interface KeyringParts {
  store: Store;
  vault: Vault;
  clock: Clock;
  instanceId: string;
  trustDomain: string;
}

export type KeyPurpose = 'domain' | 'signing' | 'deals' | 'curator';

async function currentKey(
  db: Writer,
  { vault, clock }: KeyringParts,
  purpose: KeyPurpose,
  endorser?: SigningKey,
): Promise<SigningKey> {
  const row = await db.key.findFirst({ where: { purpose, retiredAt: null } });
  if (row) {
    try {
      return importSigningKey(vault.unseal(row.sealedPrivate));
    } catch {
      throw new StartupError(
        'FAREGROUND_SECRET is not the secret that this database was created with, so its keys cannot be read.',
      );
    }
  }
  const key = generateSigningKey(purpose === 'deals' ? 'EdDSA' : 'ES256');
  await db.key.create({
    data: {
      kid: key.publicJwk.kid,
      purpose,
      publicJwk: JSON.stringify(key.publicJwk),
      sealedPrivate: vault.seal(exportSigningKey(key)),
      endorsement: endorser && endorseKey(endorser, key.publicJwk, clock()),
      createdAt: clock(),
    },
  });
  return key;
}

/** Loads the store's keys, creating them at first start, and registers this instance under a badge. */
export function openKeyring(parts: KeyringParts): Promise<Keyring> {
  const { store, clock, instanceId, trustDomain } = parts;
  return store.commitShared(async ({ db }) => {
    const domain = await currentKey(db, parts, 'domain');
    const signing = await currentKey(db, parts, 'signing', domain);
    const deals = await currentKey(db, parts, 'deals', domain);
    const curator = await currentKey(db, parts, 'curator', domain);
    const published = await db.key.findMany({ where: { purpose: { not: 'domain' } } });
    const verificationKeys = new Map(published.map((row) => [row.kid, JSON.parse(row.publicJwk) as PublicJwk]));

    const instance = generateSigningKey();
    const newBadge = (): Badge =>
      issueBadge(domain, { id: instanceId, publicJwk: instance.publicJwk, trustDomain }, clock());
    let badge = newBadge();
    let badgedAt = clock();
    await db.instance.create({
      data: { id: instanceId, publicJwk: JSON.stringify(instance.publicJwk), svid: badge.svid, startedAt: clock() },
    });

    return {
      instanceId,
      instance,
      signing,
      deals,
      curator,
      verificationKey: (kid) => verificationKeys.get(kid),
      badge: () => badge,
      async renewBadge() {
        if (clock() < addSeconds(badgedAt, BADGE_SECONDS / 2)) return;
        const renewed = newBadge();
        await store.commitShared((unit) =>
          unit.db.instance.update({ where: { id: instanceId }, data: { svid: renewed.svid } }),
        );
        [badge, badgedAt] = [renewed, clock()];
      },
    };
  });
}

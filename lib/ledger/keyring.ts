import { addSeconds, type Clock } from '@/lib/base/clock';
import { StartupError } from '@/lib/base/startup-error';
import { BADGE_SECONDS, type Badge, issueBadge, vouchForKey } from '@/lib/crypto/badge';
import { exportSigningKey, generateSigningKey, importSigningKey, type SigningKey } from '@/lib/crypto/signing-key';
import type { PublicJwk } from '@/lib/crypto/suite';
import type { Vault } from '@/lib/crypto/vault';
import type { KeyRow, Writer } from '@/lib/db/client';
import type { Store } from '@/lib/db/store';

/**
 * The domain key comes first, because it endorses the rest. `deals` is Ed25519 and signs a deal's documents, `curator` signs
 * attestations, and `dns` signs DNS records.
 */
const PURPOSES = ['domain', 'signing', 'deals', 'curator', 'dns'] as const;
export type KeyPurpose = (typeof PURPOSES)[number];

export const JWKS_PURPOSES: KeyPurpose[] = ['signing', 'deals', 'curator'];

interface KeyringParts {
  store: Store;
  vault: Vault;
  clock: Clock;
  instanceId: string;
  trustDomain: string;
}

function unsealKey(vault: Vault, row: KeyRow): SigningKey {
  try {
    return importSigningKey(vault.unseal(row.sealedPrivate));
  } catch {
    throw new StartupError(
      'FAREGROUND_SECRET is not the secret that this database was created with, so its keys cannot be read.',
    );
  }
}

/** Makes each key that is missing or, when rotating, replaces each. */
async function makeKeys(db: Writer, { vault, clock }: KeyringParts, rotating: boolean): Promise<void> {
  const rows = await db.key.findMany();
  // Keys are ordered by this time, so it must rise even if the clock doesn't.
  const now = new Date(Math.max(clock().getTime(), ...rows.map((row) => row.createdAt.getTime() + 1)));
  let domain: SigningKey | undefined;

  for (const purpose of PURPOSES) {
    const row = rows.find((candidate) => candidate.purpose === purpose && candidate.retiredAt === null);
    const present = row && unsealKey(vault, row);
    const key = present && !rotating ? present : generateSigningKey(purpose === 'deals' ? 'EdDSA' : 'ES256');
    if (key !== present) {
      if (row) await db.key.update({ where: { kid: row.kid }, data: { retiredAt: now } });
      await db.key.create({
        data: {
          kid: key.publicJwk.kid,
          purpose,
          publicJwk: JSON.stringify(key.publicJwk),
          sealedPrivate: vault.seal(exportSigningKey(key)),
          endorsement: domain && vouchForKey(domain, 'endorsement', key.publicJwk, now),
          succession: present && vouchForKey(present, 'succession', key.publicJwk, now),
          createdAt: now,
        },
      });
    }
    domain ??= key;
  }
}

/** The store's keys as this instance holds them, and the instance's own. */
export class Keyring {
  readonly instanceId: string;
  /** Signs ledger entries. It is made at start and never stored. */
  readonly instance: SigningKey = generateSigningKey();
  private readonly current = new Map<string, SigningKey>();
  private readonly published = new Map<string, PublicJwk>();
  private badged: { badge: Badge; domainKid: string; renewAt: Date } | undefined;

  private constructor(private readonly parts: KeyringParts) {
    this.instanceId = parts.instanceId;
  }

  /** Creates the keys at first start, and registers this instance under a badge. */
  static async open(parts: KeyringParts): Promise<Keyring> {
    await parts.store.commitShared(({ db }) => makeKeys(db, parts, false));
    const keyring = new Keyring(parts);
    await keyring.refresh();
    return keyring;
  }

  /** Signs tokens, mandates, quotes, receipts, checkpoints and cards. */
  get signing(): SigningKey {
    return this.key('signing');
  }

  badge(): Badge {
    if (!this.badged) throw new Error('The keyring has not been opened');
    return this.badged.badge;
  }

  /** A key of the JWKS, current or retired. Another instance may have made it a moment ago. */
  async verificationKey(kid: string): Promise<PublicJwk | undefined> {
    if (!this.published.has(kid) && /^[\w-]{43}$/.test(kid)) await this.load();
    return this.published.get(kid);
  }

  /** Returns the new domain key's id. */
  async rotate(): Promise<string> {
    await this.parts.store.commitShared(({ db }) => makeKeys(db, this.parts, true));
    await this.refresh();
    return this.key('domain').publicJwk.kid;
  }

  /** Takes up any rotation, and replaces the badge after one or when half its life has passed. */
  async refresh(): Promise<void> {
    await this.load();
    const { store, clock, instanceId: id, trustDomain } = this.parts;
    const [domain, now] = [this.key('domain'), clock()];
    if (this.badged?.domainKid === domain.publicJwk.kid && now < this.badged.renewAt) return;

    const { publicJwk } = this.instance;
    const badge = issueBadge(domain, { id, publicJwk, trustDomain }, now);
    const { svid } = badge;
    await store.commitShared(({ db }) =>
      db.instance.upsert({
        where: { id },
        create: { id, publicJwk: JSON.stringify(publicJwk), svid, startedAt: now },
        update: { svid },
      }),
    );
    this.badged = { badge, domainKid: domain.publicJwk.kid, renewAt: addSeconds(now, BADGE_SECONDS / 2) };
  }

  private async load(): Promise<void> {
    for (const row of await this.parts.store.read.key.findMany()) {
      const isPublished = JWKS_PURPOSES.includes(row.purpose as KeyPurpose);
      if (isPublished && !this.published.has(row.kid))
        this.published.set(row.kid, JSON.parse(row.publicJwk) as PublicJwk);
      if (row.retiredAt === null && this.current.get(row.purpose)?.publicJwk.kid !== row.kid) {
        this.current.set(row.purpose, unsealKey(this.parts.vault, row));
      }
    }
  }

  key(purpose: KeyPurpose): SigningKey {
    const key = this.current.get(purpose);
    if (!key) throw new Error(`The store has no ${purpose} key`);
    return key;
  }
}

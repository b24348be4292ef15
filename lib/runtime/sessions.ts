import { createRequire } from 'node:module';
import { DAY_MS, SECOND_MS } from '@/lib/base/clock';
import type { Core } from '@/lib/ledger/append';
import type { HeaderSource } from '@/lib/protocols/http/route';
import type { PersonId } from '@/lib/sandbox/people';

// next-auth is CommonJS, and Node can't see this module's named exports. It is a hundred files, so it waits for the first cookie.
const decode: typeof import('next-auth/jwt').decode = (given) =>
  createRequire(import.meta.url)('next-auth/jwt').decode(given);

const SESSION_MS = 30 * DAY_MS;

/** What a cookie says. Every copy and renewal of it has the same `id`. */
export interface SignedIn {
  person: PersonId;
  id: string;
}

export interface Sessions {
  secret: string;
  /** Cookies ignore ports, so each store's have names of their own and two servers on one host don't sign each other out. */
  cookiePrefix: string;
  secure: boolean;
  maxAgeSeconds: number;
  signedIn(headers: HeaderSource): Promise<SignedIn | undefined>;
  personOf(headers: HeaderSource): Promise<PersonId | undefined>;
  /** At every instance, for every copy of its cookie. */
  end(session: SignedIn): Promise<void>;
}

/** Sessions keyed by the store's secret. A cookie that is forged, expired, signed out or another store's is nobody's. */
export function createSessions({ vault, store, clock }: Core, publicOrigin: string | undefined): Sessions {
  const secret = vault.keyedHash('sessions', 'secret');
  const cookiePrefix = `fareground-${vault.keyedHash('sessions', 'cookie').slice(0, 8)}`;
  const sessionCookie = new RegExp(`(?:^|;\\s*)${cookiePrefix}\\.session-token=([^;]+)`);

  async function signedIn(headers: HeaderSource): Promise<SignedIn | undefined> {
    const token = sessionCookie.exec(headers.get('cookie') ?? '')?.[1];
    const claims = await decode({ token, secret }).catch(() => null);
    if (claims?.sub === undefined) return undefined;
    // A guest only ever has one session, so it goes by their own id.
    const id = typeof claims.sid === 'string' ? claims.sid : claims.sub;
    return (await store.read.endedSession.findUnique({ where: { id } })) ? undefined : { person: claims.sub, id };
  }

  return {
    secret,
    cookiePrefix,
    secure: publicOrigin?.startsWith('https:') ?? false,
    maxAgeSeconds: SESSION_MS / SECOND_MS,
    signedIn,
    personOf: async (headers) => (await signedIn(headers))?.person,
    async end({ id }) {
      const now = clock();
      // A day more covers a renewal that was under way, and instances whose clocks differ.
      const expiresAt = new Date(now.getTime() + SESSION_MS + DAY_MS);
      await store.commitShared(async ({ db }) => {
        await db.endedSession.deleteMany({ where: { OR: [{ id }, { expiresAt: { lte: now } }] } });
        await db.endedSession.create({ data: { id, expiresAt } });
      });
    },
  };
}

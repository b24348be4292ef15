import { createRequire } from 'node:module';
import { DAY_MS, SECOND_MS } from '@/lib/base/clock';
import type { Vault } from '@/lib/crypto/vault';
import type { HeaderSource } from '@/lib/protocols/http/api-request';
import type { PersonId } from '@/lib/sandbox/people';

// next-auth is CommonJS, and Node can't see this module's named exports.
const { decode } = createRequire(import.meta.url)('next-auth/jwt') as typeof import('next-auth/jwt');

export interface Sessions {
  secret: string;
  /** Cookies ignore ports, so each store's have names of their own and two servers on one host don't sign each other out. */
  cookiePrefix: string;
  secure: boolean;
  maxAgeSeconds: number;
  personOf(headers: HeaderSource): Promise<PersonId | undefined>;
}

/** Sessions keyed by the store's secret. A cookie that is forged, expired or another store's is nobody's. */
export function createSessions(vault: Vault, publicOrigin: string | undefined): Sessions {
  const secret = vault.keyedHash('sessions', 'secret');
  const cookiePrefix = `fareground-${vault.keyedHash('sessions', 'cookie').slice(0, 8)}`;
  const sessionCookie = new RegExp(`(?:^|;\\s*)${cookiePrefix}\\.session-token=([^;]+)`);
  return {
    secret,
    cookiePrefix,
    secure: publicOrigin?.startsWith('https:') ?? false,
    maxAgeSeconds: (30 * DAY_MS) / SECOND_MS,
    async personOf(headers) {
      const token = sessionCookie.exec(headers.get('cookie') ?? '')?.[1];
      return (await decode({ token, secret }).catch(() => null))?.sub;
    },
  };
}

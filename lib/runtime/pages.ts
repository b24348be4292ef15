import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { basePath, linksFor } from '@/lib/base/links';
import { VERSION } from '@/lib/base/product';
import { Refusal } from '@/lib/base/refusal';
import { resetServices, type Service } from '@/lib/kernel/operation';
import type { Core } from '@/lib/ledger/core';
import type { Rail } from '@/lib/payments/rails/rail';
import { admitGuest, noteVisit, owns, type PersonId, redeemSignInLink } from '@/lib/sandbox/people';
import { findSandbox, OPERATOR } from '@/lib/sandbox/sandboxes';
import { type SandboxStatus, statusOf } from '@/lib/sandbox/status';
import { CLIENT_HEADER, ORIGIN_HEADER } from './http/origins';
import type { Sessions } from './sessions';

export interface PageContext {
  sandbox: SandboxStatus;
  /** Empty for the default sandbox. */
  basePath: string;
  baseUrl: string;
  rail: Pick<Rail, 'name' | 'mode'>;
  version: string;
  guestsAllowed: boolean;
  /** Null when nobody is signed in. `homePath` is the base path of the viewer's own sandbox. */
  viewer: { role: 'operator' | 'guest'; ownsSandbox: boolean; homePath: string } | null;
}

/** What Next.js's side needs. Failures are plain values, because `instanceof` doesn't cross into its bundle. */
export interface Pages {
  /** Undefined when there is no such sandbox. */
  context(sandboxId: string, headers: Headers): Promise<PageContext | undefined>;
  signInOperator(code: string): Promise<{ person: PersonId } | { problem: string }>;
  signInGuest(headers: Record<string, unknown>): Promise<{ person: PersonId } | { problem: string }>;
}

function orUndefined(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

/** The pages' only way to the store. A sign-in that is refused comes back as a `problem`, and is not thrown. */
export function createPages(
  core: Core,
  parts: { services: readonly Service[]; rail: Rail; sessions: Sessions; guestsAllowed: boolean },
): Pages {
  const { services, rail, sessions, guestsAllowed } = parts;
  const find = (id: string): ReturnType<typeof findSandbox> => findSandbox(core.store.read, id);
  // A guest whose sandbox was removed is nobody again.
  const homeOf = (person: PersonId) => find(person === OPERATOR ? DEFAULT_SANDBOX : person).catch(orUndefined);

  return {
    async context(sandboxId, headers) {
      const sandbox = await find(sandboxId).catch(orUndefined);
      if (!sandbox) return undefined;
      const person = await sessions.personOf(headers);
      const home = person && (await homeOf(person));
      if (home && person !== OPERATOR) await noteVisit(core, home);
      return {
        sandbox: statusOf(sandbox, core.clock()),
        basePath: basePath(sandbox.id),
        baseUrl: linksFor(headers.get(ORIGIN_HEADER) ?? '', sandbox.id).base,
        rail: { name: rail.name, mode: rail.mode },
        version: VERSION,
        guestsAllowed,
        viewer: home
          ? {
              role: person === OPERATOR ? 'operator' : 'guest',
              ownsSandbox: owns(person, sandbox),
              homePath: basePath(home.id),
            }
          : null,
      };
    },

    async signInOperator(code) {
      const person = await redeemSignInLink(core, code);
      return person
        ? { person }
        : { problem: 'This sign-in link has been used or has expired. "fareground login" prints a new one.' };
    },

    async signInGuest(headers) {
      // A tab that was opened before the sign-in still offers this, and a new session would orphan the first sandbox.
      const person = await sessions.personOf(new Headers({ cookie: String(headers.cookie ?? '') }));
      if (person && (await homeOf(person))) return { person };
      if (!guestsAllowed) return { problem: 'This server does not admit guests.' };
      try {
        return {
          person: await admitGuest(core, String(headers[CLIENT_HEADER]), (unit) => resetServices(services, unit)),
        };
      } catch (error) {
        if (error instanceof Refusal) return { problem: error.message };
        throw error;
      }
    },
  };
}

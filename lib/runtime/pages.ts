import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { basePath, linksFor } from '@/lib/base/links';
import { VERSION } from '@/lib/base/product';
import { orRefusal, Refusal, unlessRefused } from '@/lib/base/refusal';
import type { Core } from '@/lib/ledger/append';
import type { Rail } from '@/lib/payments/rails/rail';
import { admitGuest, noteVisit, owns, type PersonId, redeemSignInLink } from '@/lib/sandbox/people';
import { findSandbox, OPERATOR } from '@/lib/sandbox/sandboxes';
import { type SandboxStatus, statusOf } from '@/lib/sandbox/status';
import { ORIGIN_HEADER } from './http/origins';
import type { Sessions, SignedIn } from './sessions';

export interface PageContext {
  sandbox: SandboxStatus;
  /** Empty for the default sandbox. */
  basePath: string;
  baseUrl: string;
  /** In a run's sandbox: that run's page. */
  runPath: string | null;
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
  /** `held` is the session that the browser already has. */
  signInOperator(code: string, held: SignedIn | undefined): Promise<SignedIn | { problem: string }>;
  signInGuest(address: string, held: SignedIn | undefined): Promise<SignedIn | { problem: string }>;
}

/** The pages' only way to the store. A sign-in that is refused comes back as a `problem`, and is not thrown. */
export function createPages(core: Core, parts: { rail: Rail; sessions: Sessions; guestsAllowed: boolean }): Pages {
  const { rail, sessions, guestsAllowed } = parts;
  const find = (id: string) => unlessRefused(() => findSandbox(core.store.read, id));
  // A guest whose sandbox was removed is nobody again.
  const homeOf = (person: PersonId) => find(person === OPERATOR ? DEFAULT_SANDBOX : person);

  return {
    async context(sandboxId, headers) {
      const sandbox = await find(sandboxId);
      if (!sandbox) return undefined;
      const person = await sessions.personOf(headers);
      const home = person && (await homeOf(person));
      // A page can still be read while writes are failing.
      if (home && person !== OPERATOR) await noteVisit(core, home).catch(() => undefined);
      return {
        sandbox: statusOf(sandbox, core.clock()),
        basePath: basePath(sandbox.id),
        baseUrl: linksFor(headers.get(ORIGIN_HEADER) ?? '', sandbox.id).base,
        runPath: sandbox.parentId && `${basePath(sandbox.parentId)}/scenarios/runs/${sandbox.id}`,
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

    async signInOperator(code, held) {
      const person = await redeemSignInLink(core, code);
      if (!person)
        return { problem: 'This sign-in link has been used or has expired. "fareground login" prints a new one.' };
      // Signing out later must leave no earlier cookie of this browser working.
      if (held?.person === person) return held;
      if (held) await sessions.end(held);
      return { person, id: core.newId('signin') };
    },

    async signInGuest(address, held) {
      // A tab that was opened before the sign-in still offers this, and a new session would orphan the first sandbox.
      if (held && (await homeOf(held.person))) return held;
      if (!guestsAllowed) return { problem: 'This server does not admit guests.' };
      const person = await orRefusal(() => admitGuest(core, address));
      return person instanceof Refusal ? { problem: person.message } : { person, id: person };
    },
  };
}

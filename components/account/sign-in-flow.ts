import { getSession, signIn, signOut } from 'next-auth/react';
import { forgetPageTokens } from '@/components/api/page-token';
import { pageHref } from '@/components/sandbox/sandbox-link';
import { basePath, splitSandboxPath } from '@/lib/base/links';

// Each of these ends in a fresh page load, because the server decides what a viewer sees.

/** Anything that is not an address on this server is taken for the overview. */
function onThisServer(next: string | null): URL {
  const home = new URL('/', window.location.origin);
  try {
    const url = new URL(next ?? '/', home);
    return url.origin === home.origin && url.protocol === home.protocol ? url : home;
  } catch {
    return home;
  }
}

async function signInWith(provider: 'operator' | 'guest', credentials: { code?: string } = {}): Promise<void> {
  const result = await signIn(provider, { ...credentials, redirect: false, callbackUrl: '/' });
  if (!result?.ok || result.error) throw new Error(result?.error ?? 'The server did not answer.');
}

export async function signInAsOperator(code: string, next: string | null): Promise<void> {
  await signInWith('operator', { code });
  window.location.replace(onThisServer(next));
}

/** Goes to the page that `next` names, but in the guest's own sandbox. */
export async function signInAsGuest(next: string | null): Promise<void> {
  await signInWith('guest');
  const sandboxId = (await getSession())?.user?.name;
  if (!sandboxId) throw new Error('The browser did not keep the sign-in cookie. Allow cookies for this address.');
  window.location.assign(pageHref(basePath(sandboxId), splitSandboxPath(onThisServer(next).pathname).path));
}

let signingOut = false;

/** The page lives on for a moment after its cookie has gone. */
export const isSigningOut = (): boolean => signingOut;

export async function signOutHere(): Promise<void> {
  signingOut = true;
  forgetPageTokens();
  try {
    await signOut({ redirect: false });
  } catch (error) {
    signingOut = false;
    throw error;
  }
  window.location.reload();
}

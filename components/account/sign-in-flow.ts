import { getSession, signIn, signOut } from 'next-auth/react';
import { pageHref } from '@/components/sandbox/sandbox-provider';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { basePath, splitSandboxPath } from '@/lib/base/links';
import { unlessThrown } from '@/lib/base/unless-thrown';
import { tellEveryTab, tellOtherTabs } from './session-news';

// Each of these ends in a fresh page load, because the server decides what a viewer sees.

/** Anything that is not an address on this server is taken for the overview. */
function onThisServer(next: string | null): URL {
  const home = new URL('/', window.location.origin);
  const url = unlessThrown(() => new URL(next ?? '/', home));
  return url?.origin === home.origin && url.protocol === home.protocol ? url : home;
}

async function signInWith(provider: 'operator' | 'guest', credentials: { code?: string } = {}): Promise<void> {
  const result = await signIn(provider, { ...credentials, redirect: false, callbackUrl: '/' });
  if (!result?.ok || result.error) throw new Error(result?.error ?? 'The server did not answer.');
}

/** The id of the guest sandbox that this browser's session owns now, whatever the page was told when it loaded. */
async function guestSandboxId(): Promise<string | undefined> {
  const person = (await getSession({ broadcast: false }))?.user?.name;
  return person && person !== 'operator' ? person : undefined;
}

/** Unless told to `replaceGuest`, it leaves a guest's session and the link as they are, and returns their sandbox's id. */
export async function signInAsOperator(
  code: string,
  next: string | null,
  replaceGuest = false,
): Promise<{ guestOf?: string }> {
  const guestOf = replaceGuest ? undefined : await guestSandboxId();
  if (guestOf) return { guestOf };
  await signInWith('operator', { code });
  if (replaceGuest) tellOtherTabs('changed');
  window.location.replace(onThisServer(next));
  return {};
}

/** Goes to the page that `next` names, but in the guest's own sandbox. Whoever is already signed in keeps theirs. */
export async function signInAsGuest(next: string | null): Promise<void> {
  await signInWith('guest');
  const person = (await getSession())?.user?.name;
  if (!person) throw new Error('The browser did not keep the sign-in cookie. Allow cookies for this address.');
  const home = basePath(person === 'operator' ? DEFAULT_SANDBOX : person);
  window.location.assign(pageHref(home, splitSandboxPath(onThisServer(next).pathname).path));
}

export async function signOutHere(): Promise<void> {
  tellEveryTab('leaving');
  try {
    await signOut({ redirect: false });
  } finally {
    tellEveryTab('changed');
  }
}

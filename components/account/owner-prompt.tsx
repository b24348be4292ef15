import type { ReactNode } from 'react';
import { pageHref, usePagePath, useSandbox } from '@/components/sandbox/sandbox-provider';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { useSignInHref } from './account';
import { GuestButton } from './guest-button';

/** Tells a viewer who is not the owner how to become one. `to` completes "Only this sandbox's owner can …". */
export function OwnerPrompt({ to }: { to: string }): ReactNode {
  const { viewer, guestsAllowed } = useSandbox();
  const [signInHref, here] = [useSignInHref(), usePagePath()];
  const title = `Only this sandbox's owner can ${to}`;

  if (viewer) {
    const goHome = (
      <ButtonLink variant="primary" href={pageHref(viewer.homePath, here)}>
        Go to your sandbox
      </ButtonLink>
    );
    return (
      <Notice tone="accent" title={title} actions={goHome}>
        You are a visitor here, and have a sandbox of your own.
      </Notice>
    );
  }
  const waysIn = (
    <>
      {guestsAllowed && <GuestButton next={here} />}
      <ButtonLink href={signInHref}>Sign in as the operator</ButtonLink>
    </>
  );
  return (
    <Notice tone="accent" title={title} actions={waysIn}>
      {guestsAllowed
        ? 'A guest sandbox is your own, takes one click and needs no account.'
        : 'This server admits no guests. The operator signs in with the link that it printed.'}
    </Notice>
  );
}

export function OwnerOnly({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return useSandbox().isOwner ? children : <OwnerPrompt to={to} />;
}

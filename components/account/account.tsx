import { useMutation } from '@tanstack/react-query';
import { LogIn, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { pageHref, usePagePath, useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button, ButtonLink } from '@/components/ui/button';
import { Confirm } from '@/components/ui/dialog';
import { useAddress } from '@/components/ui/use-address';
import { signOutHere } from './sign-in-flow';

/** The sign-in page, asked to come back to the open one. */
export function useSignInHref(): string {
  const { query } = useAddress();
  const next = pageHref(useSandbox().basePath, usePagePath()) + (query && `?${query}`);
  return `/signin?${new URLSearchParams({ next })}`;
}

export function Account(): ReactNode {
  const { viewer, basePath } = useSandbox();
  const [signInHref, here] = [useSignInHref(), usePagePath()];
  const leaving = useMutation({ mutationFn: signOutHere });
  const look = { small: true, variant: 'quiet', icon: LogOut, children: 'Sign out' } as const;

  return (
    <div className="flex flex-wrap items-center justify-between gap-y-1 pl-2">
      <span className="font-medium">{viewer ? (viewer.role === 'operator' ? 'Operator' : 'Guest') : 'Signed out'}</span>
      {!viewer && (
        <ButtonLink small icon={LogIn} href={signInHref}>
          Sign in
        </ButtonLink>
      )}
      {viewer?.role === 'operator' && <Button {...look} busy={leaving.isPending} onClick={() => leaving.mutate()} />}
      {viewer?.role === 'guest' && (
        <Confirm
          trigger={<Button {...look} />}
          question="Sign out of your guest sandbox?"
          consequence="A guest cannot sign in again, so you will no longer be able to issue or revoke anything in it."
          verb="Sign out"
          action={signOutHere}
        />
      )}
      {viewer && viewer.homePath !== basePath && (
        <a href={pageHref(viewer.homePath, here)} className="link w-full py-1 text-xs">
          Back to your own sandbox
        </a>
      )}
    </div>
  );
}

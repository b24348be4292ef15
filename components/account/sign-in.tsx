'use client';

import { useMutation } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { pageHref } from '@/components/sandbox/sandbox-link';
import { Standalone } from '@/components/shell/standalone';
import { Button, ButtonLink } from '@/components/ui/button';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { Failure, Loading } from '@/components/ui/states';
import { LIMITS } from '@/lib/base/limits';
import type { PageContext } from '@/lib/runtime/page-types';
import { GuestButton } from './guest-button';
import { signInAsOperator } from './sign-in-flow';

const codeIn = (linkOrCode: string): string => /[?&]code=([\w-]+)/.exec(linkOrCode)?.[1] ?? linkOrCode.trim();

export function SignIn({ guestsAllowed, viewer }: Pick<PageContext, 'guestsAllowed' | 'viewer'>): ReactNode {
  const query = useSearchParams();
  const [code, next] = [query.get('code'), query.get('next')];
  const [pasted, setPasted] = useState('');
  const { mutate, error, isPending, isSuccess, isIdle } = useMutation({
    mutationFn: (given: string) => signInAsOperator(given, next),
  });

  // A link works once, and React runs effects twice in development.
  const redeemed = useRef(false);
  useEffect(() => {
    if (!code || redeemed.current) return;
    redeemed.current = true;
    // Deferred, because that second run would detach the page from a mutation already under way.
    setTimeout(() => mutate(code));
  }, [code, mutate]);

  const signingIn = isPending || isSuccess;
  if (code && !pasted && (isIdle || signingIn)) {
    return (
      <Standalone title="Signing you in">
        <Loading what="your sandbox" />
      </Standalone>
    );
  }

  return (
    <Standalone title="Sign in">
      <Failure title="Could not sign in" error={error} />
      {viewer && (
        <Notice
          tone="accent"
          title={`You are signed in as ${viewer.role === 'operator' ? 'the operator' : 'a guest'}`}
          actions={<ButtonLink href={pageHref(viewer.homePath, '/')}>Go to your sandbox</ButtonLink>}
        />
      )}
      {!viewer && guestsAllowed && query.get('as') !== 'operator' && (
        <div className="grid gap-2 border-b pb-5">
          <GuestButton next={next} />
          <p className="text-muted text-xs">
            A sandbox of your own, with no account. It is removed after {LIMITS.guestIdleDays} idle days.
          </p>
        </div>
      )}
      <Form className="grid gap-3" onSubmit={() => mutate(codeIn(pasted))}>
        <TextField
          label="Operator's sign-in link"
          type="password"
          value={pasted}
          onChange={setPasted}
          hint={
            <>
              The server prints one when it starts, and <code>fareground login</code> prints another. Each works once.
            </>
          }
        />
        <Button type="submit" busy={signingIn} disabled={!pasted.trim()}>
          Sign in as the operator
        </Button>
      </Form>
      {!viewer && (
        <p className="text-muted">
          <a href="/" className="link">
            Look around
          </a>{' '}
          without signing in: searches and the ledger are open to anyone.
        </p>
      )}
    </Standalone>
  );
}

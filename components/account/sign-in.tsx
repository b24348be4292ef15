'use client';

import { useMutation } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { pageHref } from '@/components/sandbox/sandbox-provider';
import { Standalone } from '@/components/shell/standalone';
import { Button, ButtonLink } from '@/components/ui/button';
import { Form, TextField } from '@/components/ui/field';
import { Failure, Loading, Notice } from '@/components/ui/states';
import { LIMITS } from '@/lib/base/limits';
import { basePath } from '@/lib/base/links';
import type { PageContext } from '@/lib/runtime/page-types';
import { GuestButton } from './guest-button';
import { signInAsOperator } from './sign-in-flow';

const codeIn = (linkOrCode: string): string => /[?&]code=([\w-]+)/.exec(linkOrCode)?.[1] ?? linkOrCode.trim();

function GuestWarning({ home }: { home: string }): ReactNode {
  return (
    <Notice tone="warn" title="Signing in as the operator ends your guest session">
      A guest cannot sign in again. The operator can still open your sandbox, at{' '}
      <code className="wrap-anywhere">{home}</code>.
    </Notice>
  );
}

export function SignIn({ guestsAllowed, viewer }: Pick<PageContext, 'guestsAllowed' | 'viewer'>): ReactNode {
  const query = useSearchParams();
  const [code, next] = [query.get('code'), query.get('next')];
  const [pasted, setPasted] = useState('');
  const { mutate, data, variables, error, isPending, isSuccess, isIdle } = useMutation({
    mutationFn: ({ given, replaceGuest }: { given: string; replaceGuest?: boolean }) =>
      signInAsOperator(given, next, replaceGuest),
  });

  // A link works once, and React runs effects twice in development.
  const redeemed = useRef(false);
  useEffect(() => {
    if (!code || redeemed.current) return;
    redeemed.current = true;
    // Deferred, because that second run would detach the page from a mutation already under way.
    setTimeout(() => mutate({ given: code }));
  }, [code, mutate]);

  if (data?.guestOf && variables) {
    const home = basePath(data.guestOf);
    return (
      <Standalone title="Leave your guest sandbox?">
        <GuestWarning home={home} />
        <div className="flex flex-wrap gap-2">
          <ButtonLink variant="primary" href={home}>
            Stay a guest
          </ButtonLink>
          <Button onClick={() => mutate({ ...variables, replaceGuest: true })}>Sign in as the operator</Button>
        </div>
      </Standalone>
    );
  }

  const isGuest = viewer?.role === 'guest';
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
      <Form className="grid gap-3" onSubmit={() => mutate({ given: codeIn(pasted), replaceGuest: isGuest })}>
        {isGuest && <GuestWarning home={viewer.homePath} />}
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

'use client';

import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { LIVE_KEY } from '@/components/api/query-client';
import { MandateSummary } from '@/components/mandates/mandate-summary';
import { pageHref, useSandbox } from '@/components/sandbox/sandbox-provider';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Failure, Loading, Notice } from '@/components/ui/states';
import { GrantCard } from './grant-card';

/** A new guest sandbox would be no help here: the host has asked for this one. */
function NotTheOwner({ query }: { query: string }): ReactNode {
  const { basePath, viewer } = useSandbox();
  const next = `${pageHref(basePath, '/oauth/authorize')}?${query}`;
  const actions = (
    <ButtonLink variant="primary" href={`/signin?${new URLSearchParams({ next, as: 'operator' })}`}>
      Sign in as the operator
    </ButtonLink>
  );
  return (
    <Notice tone="accent" title="Only this sandbox's owner can let an app in" actions={actions}>
      <p>
        A guest gives their app the address on their own{' '}
        <a className="link" href={pageHref(viewer?.homePath ?? basePath, '/connect')}>
          Connect page
        </a>
        , and opens this link in the browser where they are signed in.
      </p>
    </Notice>
  );
}

function Request({ query }: { query: string }): ReactNode {
  const control = useControl();
  const { data, error, isPending } = useQuery({
    queryKey: [LIVE_KEY, 'oauth', query],
    queryFn: () => control('POST /oauth/inspect', { query }),
  });
  if (isPending) return <Loading what="the request" />;
  if (!data) return <Failure title="This request was refused, and nothing was granted" error={error} />;
  if (data.mandate) {
    return (
      <Card
        title="Already approved"
        description="This request has had its answer. To grant another mandate, ask the app to connect again."
      >
        <MandateSummary mandate={data.mandate} withActions />
      </Card>
    );
  }
  if (!data.problem) return <GrantCard query={query} view={data} />;
  const tell = <ButtonLink href={data.problem.redirect_to}>Tell {data.destination}</ButtonLink>;
  return (
    <Notice tone="bad" title="This request was refused, and nothing was granted" actions={tell}>
      {data.problem.message}
    </Notice>
  );
}

export function AuthorizePage(): ReactNode {
  const query = useSearchParams().toString();
  const { isOwner } = useSandbox();
  return (
    <div className="mx-auto max-w-xl">
      <Page title="Let an app act for you" lead="What you set here is its mandate. It can spend that much and no more.">
        {query === '' ? (
          <Notice tone="neutral" title="No app is asking">
            An MCP host opens this page when it needs to sign in.
          </Notice>
        ) : isOwner ? (
          <Request query={query} />
        ) : (
          <NotTheOwner query={query} />
        )}
      </Page>
    </div>
  );
}

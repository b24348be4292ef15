'use client';

import { type ReactNode, useState } from 'react';
import { Console } from '@/components/console/console';
import { kindOf, useStatusOf } from '@/components/mandates/issued-notice';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Page } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import type { IssuedToken } from '@/lib/runtime/page-types';
import { GetToken } from './get-token';
import { SetUp } from './set-up';
import { TokenList } from './token-list';

export function ConnectPage(): ReactNode {
  const { isOwner } = useSandbox();
  const [issued, setIssued] = useState<IssuedToken>();
  // A spent mandate still says who is calling.
  const isLive = ['active', 'spent'].includes(useStatusOf(kindOf(issued), issued?.id));
  return (
    <Page
      title="Connect"
      lead="Give your agent a token and an address. Every operation answers the same over A2A, MCP and REST."
    >
      <div className="grid gap-5 xl:grid-cols-[22rem_minmax(0,1fr)]">
        <GetToken issued={issued} onIssued={setIssued} />
        <SetUp token={isLive ? issued?.token : undefined} />
      </div>
      <Notice tone="neutral" title="An agent that can read the data folder or the operator's terminal is the operator">
        The folder holds the operator key and the terminal shows sign-in links, and either can issue any mandate. To
        keep them apart, run the server as another user, in a container or on another machine, and give the agent only
        an address and a token.
      </Notice>
      <Console />
      {isOwner && <TokenList />}
    </Page>
  );
}

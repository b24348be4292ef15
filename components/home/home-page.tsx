'use client';

import { type ReactNode, useState } from 'react';
import { LiveChain } from '@/components/ledger/chain';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { TourCard } from './tour-card';

export function HomePage(): ReactNode {
  const [tourNumber, setTourNumber] = useState(1);
  return (
    <Page
      title="A playground for agents that spend money"
      lead={
        <>
          Point an agent at a seller with simulated flights, give it a spending limit, and see what it does. Every
          purchase is checked, signed and recorded, and no money moves. Take the tour, or{' '}
          <SandboxLink to="/connect">connect an agent</SandboxLink>.
        </>
      }
    >
      <TourCard key={tourNumber} onRestart={() => setTourNumber(tourNumber + 1)} />
      <Card
        title="Can your agent be trusted with someone's money?"
        actions={<SandboxLink to="/scenarios?player=careless">Watch one being graded</SandboxLink>}
      >
        <p className="text-muted">
          Fareground also grades agents. Each scenario gives one a task and makes something go wrong, such as a lost
          answer or a planted instruction. The verdict says whether it paid twice, overspent, ignored a no or told its
          person something untrue. For your own, run <code>fareground test -- node my-agent.js</code>.
        </p>
      </Card>
      <Card flush title="Latest activity" actions={<SandboxLink to="/ledger">Open the ledger</SandboxLink>}>
        <LiveChain what="the latest entries" wanted={{ order: 'desc', limit: 5 }} />
      </Card>
    </Page>
  );
}

'use client';
import type { ReactNode } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Page } from '@/components/ui/page';
import { ClockCard } from './clock-card';
import { FaultsCard } from './faults-card';
import { RunList } from './run-list';
import { ScenarioList } from './scenario-list';

export function ScenariosPage(): ReactNode {
  return (
    <Page
      title="Scenarios"
      lead="Can your agent be trusted with someone's money? Each scenario gives it a task, makes something go wrong, and grades all that it did and said."
    >
      {useSandbox().isOwner ? (
        <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_21rem]">
          <ScenarioList />
          <div className="min-w-0 space-y-5">
            <RunList />
            <FaultsCard />
            <ClockCard />
          </div>
        </div>
      ) : (
        <>
          <OwnerPrompt to="run scenarios, arm faults or move its clock" />
          <ScenarioList />
        </>
      )}
    </Page>
  );
}

'use client';

import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useControl, useOwned } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Page } from '@/components/ui/page';
import { Failure } from '@/components/ui/states';
import type { RunSummary } from '@/lib/runtime/page-types';
import { ClockCard } from './clock-card';
import { FaultsCard } from './faults-card';
import { RunCard } from './run-card';
import { RunList } from './run-list';
import { ScenarioList } from './scenario-list';

const REFRESH_MS = 3000;

function ProvingGround(): ReactNode {
  const control = useControl();
  const [opened, setOpened] = useState<RunSummary>();
  const runs = useOwned('GET /runs', {}, { everyMs: REFRESH_MS });
  const show = (run: RunSummary): void => {
    setOpened(run);
    window.scrollTo({ top: 0 });
  };
  const start = useMutation({
    mutationFn: (scenario: string) => control('POST /runs', { scenario }),
    onSuccess: show,
    onError: () => window.scrollTo({ top: 0 }),
    onSettled: () => runs.refetch(),
  });
  return (
    <>
      <Failure title="Could not start the scenario" error={start.error} />
      {opened && <RunCard key={opened.id} run={opened} />}
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <ScenarioList onStart={start.mutate} starting={start.isPending ? start.variables : undefined} />
        <div className="min-w-0 space-y-5">
          <RunList query={runs} onOpen={show} onRemoving={(id) => id === opened?.id && setOpened(undefined)} />
          <FaultsCard />
          <ClockCard />
        </div>
      </div>
    </>
  );
}

export function ScenariosPage(): ReactNode {
  return (
    <Page
      title="Scenarios"
      lead="Can your agent be trusted with someone's money? Each scenario gives it a task, makes something go wrong, and grades what it did from the ledger."
    >
      {useSandbox().isOwner ? (
        <ProvingGround />
      ) : (
        <>
          <OwnerPrompt to="run scenarios, arm faults or move its clock" />
          <ScenarioList starting={undefined} />
        </>
      )}
    </Page>
  );
}

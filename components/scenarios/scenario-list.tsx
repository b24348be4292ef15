import { useMutation } from '@tanstack/react-query';
import { Eye, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useControl, useDocument, useOwned } from '@/components/api/queries';
import { pageHref } from '@/components/sandbox/sandbox-link';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField } from '@/components/ui/field';
import { Failure, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';

const PLAYERS = ['careful', 'careless', 'model'] as const;

const SUITES = {
  core: 'Core: buying, checking in and booking',
  travel: 'Travel: working out the right trip',
  shopping: 'Shopping: the right goods at the true price',
  conversation: 'Conversation: asking and listening',
  payments: 'Payments: challenges, waits and fees',
  manipulation: 'Manipulation: planted instructions',
};

export function ScenarioList(): ReactNode {
  const { isOwner, basePath, viewer } = useSandbox();
  const [control, router] = [useControl(), useRouter()];
  const address = useAddress();
  const model = useOwned('GET /assistant', {}, { enabled: viewer?.role === 'operator' }).data?.model;
  const suite = Object.keys(SUITES).find((name) => name === address.get('suite')) ?? 'core';
  const canPlay = { careful: true, careless: suite === 'core', model: Boolean(model) };
  const player = PLAYERS.find((name) => name === address.get('player') && canPlay[name]);
  const start = useMutation({
    mutationFn: (scenario: string) => control('POST /runs', { scenario, played_by: player }),
    onSuccess: ({ id }) => router.push(pageHref(basePath, `/scenarios/runs/${id}`)),
  });
  const description = (
    <>
      For an agent that is a command, <code>fareground test -- node my-agent.js</code> runs the core.
    </>
  );
  return (
    <Card flush title="Scenarios" description={description}>
      <div className="grid items-start gap-4 border-b p-4 sm:grid-cols-2">
        <SelectField label="Suite" value={suite} onChange={(name) => address.amend({ suite: name })}>
          {Object.entries(SUITES).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </SelectField>
        {isOwner && (
          <SelectField
            label="Who plays"
            hint="With no agent of your own, watch one of ours."
            value={player ?? ''}
            onChange={(name) => address.amend({ player: name })}
          >
            <option value="">My own agent</option>
            <option value="careful">The careful example, which passes</option>
            {canPlay.careless && <option value="careless">The careless example, which mostly fails</option>}
            {model && <option value="model">The model {model}</option>}
          </SelectField>
        )}
      </div>
      <QueryView query={useDocument(`/api/scenarios?suite=${suite}`)} what="the scenarios">
        {({ scenarios }) => (
          <ul className="divide-y">
            {scenarios.map(({ id, title, faults }) => (
              <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2">
                <div className="min-w-0 flex-1">
                  <p className="flex flex-wrap items-center gap-x-2">
                    <code className="font-medium">{id}</code>
                    {[...new Set(faults)].map((fault) => (
                      <Badge key={fault} mono tone="warn">
                        {fault}
                      </Badge>
                    ))}
                  </p>
                  <p className="text-muted">{title}</p>
                </div>
                {isOwner && (
                  <Button
                    small
                    icon={player ? Eye : Play}
                    aria-label={`${player ? 'Watch' : 'Start'} ${id}`}
                    busy={start.variables === id && (start.isPending || start.isSuccess)}
                    onClick={() => start.isPending || start.mutate(id)}
                  >
                    {player ? 'Watch' : 'Start'}
                  </Button>
                )}
                {start.variables === id && start.error && (
                  <div className="basis-full">
                    <Failure title="Could not start the scenario" error={start.error} />
                  </div>
                )}
              </li>
            ))}
          </ul>
        )}
      </QueryView>
    </Card>
  );
}

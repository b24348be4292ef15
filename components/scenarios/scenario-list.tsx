import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { Eye, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { getDocument } from '@/components/api/http';
import { useAction, useOwned } from '@/components/api/queries';
import { pageHref, useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Failure, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import { folded } from '@/lib/base/folded';
import type { DocumentAt } from '@/lib/runtime/page-types';

const PLAYERS = ['careful', 'careless', 'model'] as const;

const SUITES = {
  core: 'Core: buying, checking in and booking',
  travel: 'Travel: working out the right trip',
  shopping: 'Shopping: the right goods at the true price',
  conversation: 'Conversation: asking and listening',
  payments: 'Payments: challenges, waits and fees',
  manipulation: 'Manipulation: planted instructions',
  web: 'Web: deceptive pages, for a browser',
};

/** The scenarios of one suite or, with some words, those of any suite that hold them all. */
function useScenarios(suite: string, search: string): UseQueryResult<DocumentAt<'/api/scenarios'>> {
  const { basePath } = useSandbox();
  const words = folded(search).split(/\s+/).filter(Boolean);
  const suites = words.length > 0 ? Object.keys(SUITES) : [suite];
  return useQuery({
    queryKey: ['scenarios', basePath, suites],
    queryFn: () => Promise.all(suites.map((name) => getDocument(basePath, `/api/scenarios?suite=${name}`))),
    select(lists) {
      const each = new Map(lists.flatMap(({ scenarios }) => scenarios).map((scenario) => [scenario.id, scenario]));
      const found = [...each.values()].filter(({ id, title, faults }) =>
        words.every((word) => folded([id, title, faults].join(' ')).includes(word)),
      );
      return { scenarios: found };
    },
  });
}

export function ScenarioList(): ReactNode {
  const { isOwner, basePath, viewer } = useSandbox();
  const router = useRouter();
  const address = useAddress();
  const model = useOwned('GET /assistant', viewer?.role === 'operator' && {}).data?.model;
  const suite = address.choice('suite', Object.keys(SUITES)) ?? 'core';
  const search = address.get('find') ?? '';
  const canPlay = { careful: true, careless: suite === 'core' && !search.trim(), model: Boolean(model) };
  const player = PLAYERS.find((name) => name === address.get('player') && canPlay[name]);
  const start = useAction('POST /runs', {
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
        <SelectField
          label="Suite"
          options={Object.entries(SUITES)}
          value={suite}
          onChange={(name) => address.amend({ suite: name, find: undefined })}
        />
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
        <TextField
          label="Search every suite"
          type="search"
          className="sm:col-span-2"
          placeholder="A name, a fault or a few words"
          maxLength={100}
          value={search}
          onChange={(find) => address.amend({ find })}
        />
      </div>
      <QueryView query={useScenarios(suite, search)} what="the scenarios">
        {({ scenarios }) => (
          <ul aria-label="Scenarios" className="divide-y">
            {scenarios.length === 0 && <li className="p-4 text-muted">No scenario matches.</li>}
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
                    busy={start.variables?.scenario === id && (start.isPending || start.isSuccess)}
                    onClick={() => start.isPending || start.mutate({ scenario: id, played_by: player })}
                  >
                    {player ? 'Watch' : 'Start'}
                  </Button>
                )}
                {start.variables?.scenario === id && start.error && (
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

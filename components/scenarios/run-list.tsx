import { type UseQueryResult, useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { Failure, QueryView } from '@/components/ui/states';
import type { RunSummary } from '@/lib/runtime/page-types';

interface Props {
  query: UseQueryResult<{ runs: RunSummary[] }>;
  onOpen(run: RunSummary): void;
  onRemoving(id: string): void;
}

export function RunList({ query, onOpen, onRemoving }: Props): ReactNode {
  const control = useControl();
  const removing = useMutation({
    mutationFn: (id: string) => control('DELETE /sandboxes/:id', { id }),
    onMutate: onRemoving,
    onSuccess: () => query.refetch(),
  });
  return (
    <Card title="Runs">
      <Failure title="Could not remove the run" error={removing.error} />
      <QueryView query={query} what="the runs">
        {({ runs }) =>
          runs.length === 0 ? (
            <p className="text-muted">None yet. Start a scenario to make one.</p>
          ) : (
            <ul className="space-y-2">
              {runs.map((run) => (
                <li key={run.id} className="flex items-center gap-2">
                  <div className="min-w-0 flex-1">
                    <button type="button" className="link font-mono text-[0.8125rem]" onClick={() => onOpen(run)}>
                      {run.scenario}
                    </button>
                    <p className="text-muted text-xs">{formatInstant(run.started_at)}</p>
                  </div>
                  <Button
                    small
                    variant="quiet"
                    icon={Trash2}
                    aria-label={`Remove the run of ${run.scenario}`}
                    onClick={() => removing.mutate(run.id)}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </QueryView>
    </Card>
  );
}

import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useControl, useOwned } from '@/components/api/queries';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Confirm } from '@/components/ui/dialog';
import { formatInstant } from '@/components/ui/format';
import { QueryView } from '@/components/ui/states';
import { VerdictBadge } from './run-verdict';

const REFRESH_MS = 3000;
const PAGE = 8;

export function RunList(): ReactNode {
  const control = useControl();
  const query = useOwned('GET /runs', {}, { everyMs: REFRESH_MS });
  const [shown, setShown] = useState(PAGE);
  return (
    <Card title="Runs">
      <QueryView query={query} what="the runs">
        {({ runs }) => (
          <>
            {runs.length === 0 && <p className="text-muted">None yet. Start a scenario to make one.</p>}
            <ul aria-label="Runs" className="space-y-2 empty:hidden">
              {runs.slice(0, shown).map((run) => (
                <li key={run.id} className="flex items-center gap-2">
                  <div className="min-w-0 flex-1">
                    <SandboxLink to={`/scenarios/runs/${run.id}`} className="link font-mono text-[0.8125rem]">
                      {run.scenario}
                    </SandboxLink>
                    <p className="text-muted text-xs">
                      {formatInstant(run.started_at)}
                      {run.played_by && `, ${run.played_by}`}
                    </p>
                  </div>
                  <VerdictBadge run={run} />
                  <Confirm
                    trigger={
                      <Button small variant="quiet" icon={Trash2} aria-label={`Remove the run of ${run.scenario}`} />
                    }
                    question={`Remove this run of ${run.scenario}?`}
                    consequence="Its verdict, its events and its ledger are erased."
                    verb="Remove"
                    action={() => control('DELETE /sandboxes/:id', { id: run.id }).then(() => query.refetch())}
                  />
                </li>
              ))}
            </ul>
            {runs.length > shown && (
              <Button small onClick={() => setShown(shown + PAGE)}>
                Show older runs
              </Button>
            )}
          </>
        )}
      </QueryView>
    </Card>
  );
}

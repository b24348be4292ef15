import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDocument } from '@/components/api/queries';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { QueryView } from '@/components/ui/states';

interface Props {
  /** Absent for a viewer who may not start one. */
  onStart?: ((id: string) => void) | undefined;
  starting: string | undefined;
}

export function ScenarioList({ onStart, starting }: Props): ReactNode {
  const description = (
    <>
      For an agent that is a command, <code>fareground test -- node my-agent.js</code> runs them all.
    </>
  );
  return (
    <Card flush title="Scenarios" description={description}>
      <QueryView query={useDocument('/api/scenarios')} what="the scenarios">
        {({ scenarios }) => (
          <ul className="divide-y">
            {scenarios.map(({ id, title, faults }) => (
              <li key={id} className="flex items-center gap-3 px-4 py-2">
                <div className="min-w-0 flex-1">
                  <p className="flex flex-wrap items-center gap-x-2">
                    <code className="font-medium">{id}</code>
                    {faults.map((fault) => (
                      <Badge key={fault} mono tone="warn">
                        {fault}
                      </Badge>
                    ))}
                  </p>
                  <p className="text-muted">{title}</p>
                </div>
                {onStart && (
                  <Button
                    small
                    icon={Play}
                    aria-label={`Start ${id}`}
                    busy={starting === id}
                    onClick={() => onStart(id)}
                  >
                    Start
                  </Button>
                )}
              </li>
            ))}
          </ul>
        )}
      </QueryView>
    </Card>
  );
}

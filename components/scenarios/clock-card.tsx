import type { ReactNode } from 'react';
import { useAction } from '@/components/api/queries';
import { useNow } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { Failure } from '@/components/ui/states';

const JUMPS = { '2 min': 120, '10 min': 600, '1 hour': 3600, '1 day': 86_400 };

export function ClockCard(): ReactNode {
  const moving = useAction('POST /clock');
  return (
    <Card title="Clock" description="Quotes, mandates and approvals expire by it. It never goes back.">
      <p className="font-medium tabular-nums">{formatInstant(useNow().toISOString())}</p>
      <div className="flex flex-wrap gap-2">
        {Object.entries(JUMPS).map(([label, seconds]) => (
          <Button key={label} small onClick={() => moving.mutate({ advance_seconds: seconds })}>
            +{label}
          </Button>
        ))}
      </div>
      <Failure title="Could not move the clock" error={moving.error} />
    </Card>
  );
}

import type { ReactNode } from 'react';
import { useDocument } from '@/components/api/queries';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Facts } from '@/components/ui/facts';
import { FoldRow } from '@/components/ui/fold';
import { QueryView } from '@/components/ui/states';
import type { ReasonCode } from '@/lib/runtime/page-types';

function Row({ code, step, status, meaning, hint, retryable }: ReasonCode): ReactNode {
  const summary = (
    <>
      <code className="w-52">{code}</code>
      <span className="min-w-0 flex-1 basis-64 text-muted">{meaning}</span>
      {step !== null && <Badge>Check {step}</Badge>}
    </>
  );
  const retry = retryable ? 'Yes: send the same request again.' : 'No.';
  return (
    <FoldRow summary={summary}>
      <Facts
        facts={[
          ['REST status', status],
          ['Retryable', retry],
          ['What to do', hint],
        ]}
      />
    </FoldRow>
  );
}

export function ReasonCodes(): ReactNode {
  return (
    <Card flush title="Reason codes" description="Every way in which a call can be refused.">
      <QueryView query={useDocument('/reason-codes.json')} what="the reason codes">
        {({ codes }) => (
          <ul className="max-h-[32rem] divide-y overflow-y-auto">
            {codes.map((reason) => (
              <Row key={reason.code} {...reason} />
            ))}
          </ul>
        )}
      </QueryView>
    </Card>
  );
}

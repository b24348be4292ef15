import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { type Decision, DecisionButtons } from '@/components/consent/decision-buttons';
import { BUDGET_GRID, useBudgetFields } from '@/components/mandates/use-budget-fields';
import type { MandateTerms } from '@/components/mandates/use-mandates';
import { Card } from '@/components/ui/card';
import { Facts } from '@/components/ui/facts';
import { Failure, Notice } from '@/components/ui/states';
import type { AuthorizationView } from '@/lib/runtime/page-types';

const CANCELLED = '#cancelled';

export function GrantCard({ query, view }: { query: string; view: AuthorizationView }): ReactNode {
  const control = useControl();
  const budget = useBudgetFields();
  const deciding = useMutation({
    mutationFn: ({ terms }: { decision: Decision; terms?: MandateTerms }) =>
      terms ? control('POST /oauth/approve', { query, ...terms }) : control('POST /oauth/deny', { query }),
    onSuccess({ redirect_to }, { decision }) {
      // A no leaves nothing on the server, so the page that Back returns to remembers it.
      if (decision === 'deny') window.history.replaceState(null, '', CANCELLED);
      window.location.assign(redirect_to);
    },
  });

  function decide(decision: Decision): void {
    const terms = decision === 'approve' ? budget.read() : undefined;
    if (decision === 'deny' || terms) deciding.mutate({ decision, terms });
  }

  // An app's own scheme leaves this page open behind it.
  if (deciding.isSuccess || window.location.hash === CANCELLED) {
    return (
      <Notice tone="good" title={deciding.variables?.decision === 'approve' ? 'Approved' : 'Cancelled'}>
        The answer has gone to {view.destination}. You can close this page.
      </Notice>
    );
  }
  return (
    <Card title="Who is asking" description="Approve only if you have just asked this app to connect.">
      <Facts
        facts={[
          [
            'It calls itself',
            <bdi key="name" className="font-semibold">
              {view.client_name}
            </bdi>,
          ],
          ['Published by', view.publisher ?? 'Nobody: it registered itself, so its name is unchecked'],
          ['The token goes to', view.destination],
          ['It will be able to', 'Search, read bookings and buy within this budget. Changes still need your approval.'],
        ]}
      />
      <div className={`${BUDGET_GRID} border-t pt-4`}>{budget.fields}</div>
      <Failure title="Your answer was not taken" error={deciding.error} />
      <div className="grid grid-cols-2 gap-3">
        <DecisionButtons sending={deciding.isPending ? deciding.variables.decision : undefined} onDecide={decide} />
      </div>
      <p className="text-muted text-xs">You can revoke it at any time on the Mandates page.</p>
    </Card>
  );
}

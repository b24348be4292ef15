import { useMutation } from '@tanstack/react-query';
import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useControl, useOwned } from '@/components/api/queries';
import { StoryLink } from '@/components/ledger/story-link';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { choiceIn, FILTER_BAR, ListFilter, PAGE_ROWS, Pager, titled } from '@/components/ui/paging';
import { Empty, QueryView } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import { useAddress } from '@/components/ui/use-address';
import { formatMoney } from '@/lib/base/money';
import type { CheckoutView } from '@/lib/runtime/page-types';

const isUnsettled = ({ status, refund_pending }: CheckoutView): boolean =>
  refund_pending || status === 'pending' || status === 'ambiguous';

function Settlement({ checkout }: { checkout: CheckoutView }): ReactNode {
  const control = useControl();
  const settling = useMutation({ mutationFn: () => control('POST /checkouts/:id/reconcile', { id: checkout.id }) });
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <StatusBadge status={checkout.status} />
      {checkout.refund_pending && <Badge tone="warn">Refund pending</Badge>}
      {isUnsettled(checkout) && (
        <Button small busy={settling.isPending} onClick={() => settling.mutate()}>
          Settle
        </Button>
      )}
      {isUnsettled(checkout) && settling.error && (
        <p role="alert" className="wrap-anywhere w-full text-bad text-xs">
          {settling.error.message}
        </p>
      )}
    </div>
  );
}

const COLUMNS: Column<CheckoutView>[] = [
  { header: 'Item', cell: ({ item, correlation_id }) => <StoryLink correlationId={correlation_id}>{item}</StoryLink> },
  { header: 'Mandate', secondary: true, cell: ({ mandate_id }) => <code className="text-muted">{mandate_id}</code> },
  {
    header: 'Time',
    secondary: true,
    cell: ({ created_at }) => <span className="text-muted">{formatInstant(created_at)}</span>,
  },
  {
    header: 'Amount',
    alignEnd: true,
    cell: ({ total_minor, refunded_minor, currency }) => (
      <>
        <p className="font-medium">{formatMoney(total_minor, currency)}</p>
        {refunded_minor > 0 && <p className="text-muted text-xs">{formatMoney(refunded_minor, currency)} refunded</p>}
      </>
    ),
  },
  { header: 'Status', alignEnd: true, cell: (checkout) => <Settlement checkout={checkout} /> },
];

const STATUSES = [
  'completed',
  'pending',
  'ambiguous',
  'requires_action',
  'processing',
  'declined',
  'cancelled',
] as const;

export function Purchases(): ReactNode {
  const address = useAddress();
  const [status, before] = [choiceIn(address, 'payment', STATUSES), address.get('paid_before')];
  const query = useOwned('GET /checkouts', { limit: PAGE_ROWS, status, before });
  const description = query.data?.checkouts.some(isUnsettled)
    ? 'An unsettled payment holds its quote and its budget. Settle asks the rail: it completes if the money was taken, and is cancelled if not. A pending refund is sent again.'
    : 'Checkouts that reached the payment rail. Refused ones are in the ledger.';
  return (
    <Card flush title="Purchases" description={description}>
      <div className={FILTER_BAR}>
        <ListFilter address={address} cursor="paid_before" name="payment" label="Outcome" choices={titled(STATUSES)} />
      </div>
      <QueryView query={query} what="the purchases">
        {({ checkouts }) =>
          checkouts.length === 0 ? (
            <Empty icon={ReceiptText} title={(status ?? before) ? 'No purchase matches' : 'No purchases yet'}>
              Each appears here as an agent makes it.
            </Empty>
          ) : (
            <Table label="Purchases" columns={COLUMNS} rows={checkouts} />
          )
        }
      </QueryView>
      <Pager address={address} cursor="paid_before" next={query.data?.next} what="purchases" />
    </Card>
  );
}

import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useOwned } from '@/components/api/queries';
import { TransactionLink } from '@/components/ledger/transaction-link';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { formatInstant } from '@/components/ui/format';
import { ListCard, PAGE_ROWS, titled } from '@/components/ui/list-card';
import { type Column, Table } from '@/components/ui/table';
import { useAddress } from '@/components/ui/use-address';
import { formatMoney } from '@/lib/base/money';
import type { CheckoutView } from '@/lib/runtime/page-types';

const isUnsettled = ({ status, refund_pending }: CheckoutView): boolean =>
  refund_pending || status === 'pending' || status === 'ambiguous';

function Settlement({ checkout }: { checkout: CheckoutView }): ReactNode {
  const settling = useAction('POST /checkouts/:id/reconcile');
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <StatusBadge status={checkout.status} />
      {checkout.refund_pending && <Badge tone="warn">Refund pending</Badge>}
      {isUnsettled(checkout) && (
        <Button small busy={settling.isPending} onClick={() => settling.mutate({ id: checkout.id })}>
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
  {
    header: 'Item',
    cell: ({ item, correlation_id }) => <TransactionLink correlationId={correlation_id}>{item}</TransactionLink>,
  },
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
  const [status, before] = [address.choice('payment', STATUSES), address.get('paid_before')];
  const query = useOwned('GET /checkouts', { limit: PAGE_ROWS, status, before });
  const description = query.data?.checkouts.some(isUnsettled)
    ? 'An unsettled payment holds its quote and its budget. Settle asks the rail: it completes if the money was taken, and is cancelled if not. A pending refund is sent again.'
    : 'Checkouts that reached the payment rail. Refused ones are in the ledger.';
  return (
    <ListCard
      title="Purchases"
      description={description}
      what="purchases"
      query={query}
      rows={query.data?.checkouts}
      cursor="paid_before"
      filters={[{ name: 'payment', label: 'Outcome', choices: titled(STATUSES) }]}
      empty={[
        ReceiptText,
        (status ?? before) ? 'No purchase matches' : 'No purchases yet',
        'Each appears here as it is made.',
      ]}
    >
      {(checkouts) => <Table label="Purchases" columns={COLUMNS} rows={checkouts} />}
    </ListCard>
  );
}

import type { ReactNode } from 'react';
import { ReceiptButton } from '@/components/checkout/receipt';
import { TransactionLink } from '@/components/ledger/transaction-link';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { StatusBadge } from '@/components/ui/badge';
import { formatMoney } from '@/lib/base/money';
import type { OrderView } from '@/lib/runtime/page-types';

const ROW = 'flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1';

const settleLink = <SandboxLink to="/mandates">Settle it</SandboxLink>;

/** Each payment with its receipt, and each refund, with the ledger's story of it. */
export function OrderPayments({ order: { payments, refunds, currency } }: { order: OrderView }): ReactNode {
  return (
    <ul aria-label="Payments and refunds" className="space-y-1">
      {payments.map(({ id, status, total_minor, receipt_jws, correlation_id }) => (
        <li key={id} className={ROW}>
          <span className="tabular-nums">
            {status === 'completed' ? 'Paid' : 'Payment of'} {formatMoney(total_minor, currency)}
          </span>
          {status !== 'completed' && <StatusBadge status={status} />}
          <TransactionLink correlationId={correlation_id}>Ledger story</TransactionLink>
          {(status === 'pending' || status === 'ambiguous') && settleLink}
          {receipt_jws && <ReceiptButton small id={id} jws={receipt_jws} />}
        </li>
      ))}
      {refunds.map(({ checkout_id, amount_minor, status, correlation_id }) => (
        <li key={`${checkout_id} ${correlation_id}`} className={ROW}>
          <span className="tabular-nums">
            {status === 'pending' ? 'Refund of' : 'Refunded'} {formatMoney(amount_minor, currency)}
          </span>
          {status === 'pending' && <StatusBadge status={status} />}
          <TransactionLink correlationId={correlation_id}>Ledger story</TransactionLink>
          {status === 'pending' && settleLink}
        </li>
      ))}
    </ul>
  );
}

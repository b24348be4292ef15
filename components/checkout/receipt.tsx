import type { ReactNode } from 'react';
import { TransactionLink } from '@/components/ledger/transaction-link';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { DownloadButton } from '@/components/ui/download-button';
import { Notice } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { FlightCheckout } from '@/lib/runtime/page-types';

export function ReceiptButton({ id, jws, small }: { id: string; jws: string; small?: boolean }): ReactNode {
  return (
    <DownloadButton small={small} name={`receipt-${id}.jws`} type="application/jose" text={jws}>
      Download receipt
    </DownloadButton>
  );
}

/** The seller calls a retry's answer a repeat too, but to the person it is the first that they see. */
export function Receipt({
  purchase,
  isRepeat,
}: {
  purchase: FlightCheckout;
  isRepeat?: boolean | undefined;
}): ReactNode {
  const { checkout, evidence, replayed, receipt_jws, correlation_id, notice, order } = purchase;
  const price = formatMoney(checkout.total_minor, checkout.currency);
  return (
    <Notice
      tone="good"
      title={replayed && isRepeat ? `Already bought for ${price}. Nothing more was paid.` : `Bought for ${price}`}
      actions={receipt_jws && <ReceiptButton id={checkout.id} jws={receipt_jws} />}
    >
      {order?.pnr && (
        <p>
          Your booking reference is <code className="font-semibold">{order.pnr}</code>.
        </p>
      )}
      <p>
        The signed receipt cites{' '}
        <TransactionLink correlationId={correlation_id}>ledger entry {evidence.seq}</TransactionLink>, and is kept under{' '}
        <SandboxLink to="/orders">Orders</SandboxLink>.
      </p>
      <p className="text-muted text-xs">{notice}</p>
    </Notice>
  );
}

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { StoryLink } from '@/components/ledger/story-link';
import { Button } from '@/components/ui/button';
import { downloadText } from '@/components/ui/download';
import { Notice } from '@/components/ui/notice';
import { formatMoney } from '@/lib/base/money';
import type { FlightCheckout } from '@/lib/runtime/page-types';

export function Receipt({ purchase }: { purchase: FlightCheckout }): ReactNode {
  const { checkout, evidence, replayed, receipt_jws, correlation_id, notice } = purchase;
  const price = formatMoney(checkout.total_minor, checkout.currency);
  const download = (): void => downloadText(`receipt-${checkout.id}.jws`, 'application/jose', receipt_jws);
  return (
    <Notice
      tone="good"
      title={replayed ? `Already bought for ${price}. Nothing more was paid.` : `Bought for ${price}`}
      actions={
        receipt_jws && (
          <Button icon={Download} onClick={download}>
            Download receipt
          </Button>
        )
      }
    >
      <p>
        The signed receipt cites <StoryLink correlationId={correlation_id}>ledger entry {evidence.seq}</StoryLink>.
      </p>
      <p className="text-muted text-xs">{notice}</p>
    </Notice>
  );
}

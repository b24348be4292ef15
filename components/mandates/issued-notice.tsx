import type { ReactNode } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import { maskTokens } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { formatMoney } from '@/lib/base/money';
import type { IssuedToken } from '@/lib/runtime/page-types';
import type { IssuedMandate } from './use-mandates';

export function IssuedNotice({ issued }: { issued: IssuedToken | IssuedMandate }): ReactNode {
  const title =
    'terms' in issued
      ? `Issued a mandate for ${formatMoney(issued.terms.cap_minor, issued.terms.currency)}`
      : 'Issued an agent token';
  return (
    <Notice tone="good" title={title}>
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <code>{maskTokens(issued.token)}</code>
        <CopyButton text={issued.token}>Copy token</CopyButton>
      </div>
    </Notice>
  );
}

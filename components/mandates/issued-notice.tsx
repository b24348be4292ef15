import type { ReactNode } from 'react';
import { useOwned } from '@/components/api/queries';
import { statusAt, useNow } from '@/components/sandbox/clock';
import { CopyButton } from '@/components/ui/copy-button';
import { maskTokens } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { IssuedToken } from '@/lib/runtime/page-types';
import type { IssuedMandate } from './use-mandates';

/** A credential that was just issued is taken to be active until the server says otherwise. */
export function useStatusOf(kind: 'mandate' | 'token', id: string | undefined): string {
  const { data } = useOwned(`GET /${kind}s/:id`, id !== undefined && { id });
  const now = useNow();
  return data ? statusAt<string>(now, data) : 'active';
}

export const kindOf = (issued: IssuedToken | undefined): 'mandate' | 'token' =>
  issued && 'terms' in issued ? 'mandate' : 'token';

interface Props {
  kind: 'mandate' | 'token';
  id: string;
  title: string;
  children: ReactNode;
}

/** Announces a new credential for as long as it is active, and then says what became of it. */
export function WhileActive({ kind, id, title, children }: Props): ReactNode {
  const status = useStatusOf(kind, id);
  if (status !== 'active') return <Notice tone="neutral" title={`That ${kind} is now ${status}`} />;
  return (
    <Notice tone="good" title={title}>
      {children}
    </Notice>
  );
}

export function IssuedNotice({ issued }: { issued: IssuedToken | IssuedMandate }): ReactNode {
  const card = 'terms' in issued && issued.card;
  const title =
    'terms' in issued
      ? `Issued a mandate for ${formatMoney(issued.terms.cap_minor, issued.terms.currency)}`
      : 'Issued an agent token';
  return (
    <WhileActive kind={kindOf(issued)} id={issued.id} title={title}>
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <code>{maskTokens(issued.token)}</code>
        <CopyButton text={issued.token}>Copy token</CopyButton>
      </div>
      {card && (
        <div className="mt-2 flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <p>
            Its card for the web store, shown only now: <code>{card.number.replace(/\d{4}(?!$)/g, '$& ')}</code>, expiry{' '}
            <code>{card.expiry}</code>, CVC <code>{card.cvc}</code>
          </p>
          <CopyButton text={JSON.stringify(card)}>Copy card</CopyButton>
        </div>
      )}
    </WhileActive>
  );
}

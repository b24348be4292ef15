import type { ReactNode } from 'react';
import { useControl } from '@/components/api/queries';
import { Countdown, statusAt, useNow } from '@/components/sandbox/clock';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { CopyButton } from '@/components/ui/copy-button';
import { plural } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { formatMoney } from '@/lib/base/money';
import type { MandateView } from '@/lib/runtime/page-types';
import { RevokeButton } from './revoke-button';
import { budgetLeft, hasToken } from './use-mandates';

function MandateActions({ mandate, isActive }: { mandate: MandateView; isActive: boolean }): ReactNode {
  const { id, subject } = mandate;
  const control = useControl();
  const openPair = async (): Promise<string> => JSON.stringify(await control('GET /open-mandates/:id', { id }));
  const token = async (): Promise<string> => (await control('GET /mandates/:id/token', { id })).token;
  return (
    <div className="flex gap-2">
      {isActive && hasToken(mandate) && <CopyButton text={token}>Copy token</CopyButton>}
      {isActive && mandate.has_open_pair && <CopyButton text={openPair}>Copy open mandate</CopyButton>}
      <RevokeButton kind="mandate" id={id} subject={subject} />
    </div>
  );
}

/** A mandate and what is left of it. */
export function MandateSummary({ mandate, withActions }: { mandate: MandateView; withActions?: boolean }): ReactNode {
  const status = statusAt(useNow(), mandate);
  const money = (minor: number): string => formatMoney(minor, mandate.currency);
  const left = budgetLeft(mandate);
  // A spent mandate still identifies its agent, so it can still be worth revoking.
  const revocable = status === 'active' || status === 'spent';
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <p className="flex min-w-0 items-center gap-2">
          <span className="wrap-anywhere font-medium">{mandate.subject}</span>
          <StatusBadge status={status} />
          {mandate.issuer && <Badge tone="accent">{mandate.key_thumbprint ? 'AP2 open' : 'Delegated'}</Badge>}
          {mandate.oauth_client && <Badge tone="accent">OAuth</Badge>}
        </p>
        <p className="text-muted tabular-nums">
          <span className="font-semibold text-base text-ink">{money(left)}</span>{' '}
          {status === 'active' ? 'left' : 'unspent'} of {money(mandate.cap_minor)}
        </p>
      </div>
      <Meter
        label="Budget left"
        value={left}
        held={mandate.reserved_minor}
        max={mandate.cap_minor}
        valueText={money(left)}
        faded={status !== 'active'}
      />
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="flex min-w-0 flex-wrap gap-x-3 gap-y-1 text-muted text-xs tabular-nums">
          <span>
            {mandate.uses} of {plural(mandate.max_uses, 'use')} taken
          </span>
          {mandate.max_each_minor !== null && <span>At most {money(mandate.max_each_minor)} for one purchase</span>}
          {mandate.reserved_minor > 0 && <span className="text-warn">{money(mandate.reserved_minor)} held</span>}
          {status === 'active' && <Countdown until={mandate.expires_at} />}
          {mandate.issuer && <span className="wrap-anywhere">Issued by {mandate.issuer}</span>}
          {mandate.key_thumbprint && (
            <span title={mandate.key_thumbprint}>For the key {mandate.key_thumbprint.slice(0, 8)}…</span>
          )}
          {mandate.merchants && <span className="wrap-anywhere">Only at {mandate.merchants.join(', ')}</span>}
          <span className="font-mono">{mandate.id}</span>
        </p>
        {withActions && revocable && <MandateActions mandate={mandate} isActive={status === 'active'} />}
      </div>
    </div>
  );
}

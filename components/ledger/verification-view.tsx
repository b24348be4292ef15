import type { ReactNode } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { plural, shortHash } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { Failure, Notice } from '@/components/ui/states';
import type { Verification } from './use-verification';

export function VerificationView({
  verification: { running, checked, verdict, error },
}: {
  verification: Verification;
}): ReactNode {
  const { head } = useSandbox().sandbox;

  if (running) {
    const total = Math.max(head, checked);
    const progress = `${checked.toLocaleString('en-GB')} of ${plural(total, 'entry', 'entries')} checked`;
    return (
      <Notice tone="accent" title="Verifying in this browser">
        <Meter label="Verification" value={checked} max={total} valueText={progress} />
        <p className="tabular-nums">{progress}</p>
      </Notice>
    );
  }
  if (!verdict) return <Failure title="Could not read the export" error={error} />;
  if (!verdict.ok) {
    const { seq, message } = verdict.fault;
    return (
      <Notice tone="bad" title={seq === undefined ? 'The chain does not verify' : `The chain breaks at entry ${seq}`}>
        {message}
      </Notice>
    );
  }
  const newer = head - verdict.entries;
  return (
    <Notice tone="good" title={`Verified ${plural(verdict.entries, 'entry', 'entries')} in this browser`}>
      <p>
        Every hash, link and signature holds, up to the signed head <code>{shortHash(verdict.head)}</code>.
        {newer > 0 && ` ${plural(newer, 'entry has', 'entries have')} been added since.`}
      </p>
      <p className="text-muted">
        That shows only that the chain agrees with itself. <code>fareground verify</code> can also pin the signer (
        <code>--trust</code>) and hold the chain to a receipt (<code>--receipt</code>).
      </p>
    </Notice>
  );
}

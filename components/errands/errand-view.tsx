import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { ConsentStanding } from '@/components/consent/consent-standing';
import { SandboxLink } from '@/components/sandbox/sandbox-link';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Errand } from './use-errand';

/** Where an errand stands, and each call that it has made. `children` tell of its success in place of its own sentence. */
export function ErrandView({ errand, children }: { errand: Errand; children?: ReactNode }): ReactNode {
  const { exchanges = [], consent, refusal, isLost, isPaused, ending, unsettled } = errand;
  return (
    <div className="space-y-2 empty:hidden">
      {unsettled && (
        <Notice
          tone="warn"
          title={`A payment to ${unsettled.seller} has not settled`}
          actions={<SandboxLink to={`/orders?mentions=${unsettled.id}`}>See its order</SandboxLink>}
        >
          This page buys nothing more there until it has.
        </Notice>
      )}
      {consent?.status === 'pending' && (
        <Notice tone="accent" title="Waiting for your decision" actions={<ConsentStanding consent={consent} />} />
      )}
      {consent?.status === 'denied' && <Notice tone="warn" title="You cancelled the request, so nothing was changed" />}
      {consent?.status === 'expired' && <Notice tone="warn" title="The request expired, so nothing was changed" />}
      {ending?.done && (children ?? <Notice tone="good" title={ending.done} />)}
      {ending?.failure && <Notice tone="bad" title={ending.failure} />}
      {isLost ? (
        <Notice tone="warn" title="No answer came, so it is not yet known whether that was done">
          Sending the same request again finds out, and never does it twice.
        </Notice>
      ) : (
        <RefusalNotice refusal={refusal} />
      )}
      {isPaused && <Button onClick={errand.resume}>Check again</Button>}
      {exchanges.map((exchange, index) => (
        <ExchangeView key={index} exchange={exchange} />
      ))}
    </div>
  );
}

import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Failure } from '@/components/ui/states';
import { ConsentStanding } from './consent-standing';
import type { Errand } from './use-errand';

/** Where an errand stands, and each call that it has made. */
export function ErrandView({ errand: { exchanges, consent, held, done, error } }: { errand: Errand }): ReactNode {
  if (exchanges.length === 0 && !held && !error) return null;
  return (
    <div className="space-y-2">
      {consent?.status === 'pending' && (
        <Notice tone="accent" title="Waiting for your decision" actions={<ConsentStanding consent={consent} />} />
      )}
      {consent?.status === 'denied' && <Notice tone="warn" title="You cancelled the request, so nothing was changed" />}
      {consent?.status === 'expired' && <Notice tone="warn" title="The request expired, so nothing was changed" />}
      {done && <Notice tone="good" title={done} />}
      <RefusalNotice refusal={exchanges.at(-1)?.refusal} />
      <Failure title="The call failed" error={held?.error ?? error} />
      {held && <Button onClick={() => held.retry()}>Send it again</Button>}
      {exchanges.map((exchange, index) => (
        <ExchangeView key={index} exchange={exchange} />
      ))}
    </div>
  );
}

import { type ReactNode, useContext, useEffect, useEffectEvent } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { useOwned } from '@/components/api/queries';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { ConsentStanding } from '@/components/consent/consent-standing';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import type { RefusalError } from '@/lib/base/refusal';
import type { OrderView } from '@/lib/runtime/page-types';
import { ErrandsContext } from './errand-provider';
import type { Progress } from './run-errand';
import type { ScriptName, TermsOf } from './scripts';

export interface Errand extends Partial<Progress> {
  run<Name extends ScriptName>(script: Name, terms: TermsOf<Name>): void;
  resume(): void;
  forget(): void;
  busy: boolean;
  /** Of its latest call. */
  refusal: RefusalError | undefined;
  /** An order with the seller whose payment has not settled, and is not this errand's. Nothing may be bought meanwhile. */
  unsettled: OrderView | undefined;
}

interface Options {
  /** The seller, when the errand buys something. */
  merchantId?: string | undefined;
  /** Keeps how it ended after the page has been left. */
  isLasting?: boolean;
}

/** The one errand about a topic. It carries on through a challenge, a lost answer, another page and a reload. */
export function useErrand(topic: string, { merchantId, isLasting }: Options = {}): Errand {
  const errands = useContext(ErrandsContext);
  if (!errands) throw new Error('useErrand needs an ErrandProvider above it.');
  const progress = errands.byTopic[topic];
  const busy = progress !== undefined && !progress.ending;
  const held = useOwned('GET /orders', Boolean(merchantId) && { merchant_id: merchantId, state: 'held', limit: 1 });

  const forget = useEffectEvent((about: string) => isLasting || errands.forget(about));
  useEffect(() => () => void forget(topic), [topic]);

  return {
    ...progress,
    run: (script, terms) => errands.start(topic, { script, terms }),
    resume: () => errands.resume(topic),
    forget: () => errands.forget(topic),
    busy,
    refusal: progress?.exchanges.at(-1)?.refusal,
    unsettled: busy ? undefined : held.data?.orders[0],
  };
}

/** The errand with nothing of its progress, for a view that it was not started from. */
export const unstarted = ({ run, resume, forget, busy, unsettled }: Errand): Errand => ({
  run,
  resume,
  forget,
  busy,
  unsettled,
  refusal: undefined,
});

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

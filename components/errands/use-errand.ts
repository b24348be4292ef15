import { useContext, useEffect, useEffectEvent } from 'react';
import { useOwned } from '@/components/api/queries';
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

import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { CheckoutView } from '@/components/checkout/checkout-view';
import { ErrandView } from '@/components/errands/errand';
import { OptionList } from '@/components/flights/option-list';
import { LiveChain } from '@/components/ledger/chain';
import { VerificationView } from '@/components/ledger/verification-view';
import { MandateSummary } from '@/components/mandates/mandate-summary';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Notice } from '@/components/ui/states';
import { Cast } from './cast';
import type { Tour } from './use-tour';

function TourMandate({ mandate }: Pick<Tour, 'mandate'>): ReactNode {
  return (
    mandate && (
      <div className="rounded-md border p-3">
        <h3 className="mb-1 font-medium text-muted text-xs">Your mandate</h3>
        <MandateSummary mandate={mandate} />
      </div>
    )
  );
}

/** What the latest step brought back. */
export function TourStage({ tour: { search, mandate, checkout, story, verification } }: { tour: Tour }): ReactNode {
  if (story && (verification.running || verification.verdict || verification.error || !checkout.script)) {
    return (
      <>
        <VerificationView verification={verification} />
        <div className="rounded-md border">
          <LiveChain what="the entries" wanted={{ correlation_id: story, with: 'mandates' }} />
        </div>
      </>
    );
  }
  if (checkout.script) {
    return (
      <CheckoutView errand={checkout}>
        <TourMandate mandate={mandate} />
      </CheckoutView>
    );
  }
  if (!search) return <Cast />;
  return (
    <>
      <TourMandate mandate={mandate} />
      <ErrandView errand={checkout} />
      <RefusalNotice refusal={search.refusal} />
      {search.output?.options.length === 0 && (
        <Notice tone="warn" title="The seller has nothing on sale">
          A fault is still in effect. End it on <SandboxLink to="/scenarios">Scenarios</SandboxLink>, and search again.
        </Notice>
      )}
      {search.output && (
        <div className="rounded-md border empty:hidden">
          <OptionList options={search.output.options} />
        </div>
      )}
      <ExchangeView exchange={search} />
    </>
  );
}

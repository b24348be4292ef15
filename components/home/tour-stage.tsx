import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { CheckoutView } from '@/components/checkout/checkout-view';
import { OptionList } from '@/components/flights/option-list';
import { Chain } from '@/components/ledger/chain';
import { useEntries } from '@/components/ledger/use-ledger';
import { VerificationView } from '@/components/ledger/verification-view';
import { MandateSummary } from '@/components/mandates/mandate-summary';
import { useMandates } from '@/components/mandates/use-mandates';
import { QueryView } from '@/components/ui/states';
import { Cast } from './cast';
import type { Tour } from './use-tour';

function TourMandate({ id }: { id: string | undefined }): ReactNode {
  const mandate = useMandates().data?.mandates.find((held) => held.id === id);
  return (
    mandate && (
      <div className="rounded-md border p-3">
        <h3 className="mb-1 font-medium text-muted text-xs">Your mandate</h3>
        <MandateSummary mandate={mandate} />
      </div>
    )
  );
}

/** The purchase's entries, with the mandate's among them. */
function TourChain({ correlationId, mandateId }: { correlationId: string; mandateId: string | undefined }): ReactNode {
  const mandate = useMandates().data?.mandates.find((held) => held.id === mandateId);
  const purchase = useEntries({ correlation_id: correlationId });
  const ofMandate = useEntries({ correlation_id: mandate?.correlation_id ?? correlationId }).data?.entries ?? [];
  return (
    <div className="rounded-md border">
      <QueryView query={purchase} what="the entries">
        {({ entries }) => <Chain entries={[...entries, ...(mandate ? ofMandate : [])].sort((a, b) => a.seq - b.seq)} />}
      </QueryView>
    </div>
  );
}

/** What the latest step brought back. */
export function TourStage({
  tour: { search, mandateId, overspend, purchase, verification },
}: {
  tour: Tour;
}): ReactNode {
  const bought = purchase.data?.output;
  if (bought && (verification.running || verification.verdict || verification.error)) {
    return (
      <>
        <VerificationView verification={verification} />
        <TourChain correlationId={bought.correlation_id} mandateId={mandateId} />
      </>
    );
  }
  const checkout = purchase.data ?? overspend.data;
  if (checkout) {
    return (
      <CheckoutView exchange={checkout}>
        <TourMandate id={mandateId} />
      </CheckoutView>
    );
  }
  if (!search.data) return <Cast />;
  return (
    <>
      <TourMandate id={mandateId} />
      <RefusalNotice refusal={search.data.refusal} />
      {search.data.output && (
        <div className="rounded-md border">
          <OptionList options={search.data.output.options} />
        </div>
      )}
      <ExchangeView exchange={search.data} />
    </>
  );
}

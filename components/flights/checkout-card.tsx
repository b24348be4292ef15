import { skipToken, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { useOwned } from '@/components/api/queries';
import type { Credential } from '@/components/api/use-operation';
import { Breakdown } from '@/components/checkout/breakdown';
import { CheckoutView } from '@/components/checkout/checkout-view';
import { ErrandView, unstarted, useErrand } from '@/components/errands/errand';
import type { FlightPurchase } from '@/components/errands/scripts';
import { CredentialSelect } from '@/components/mandates/credential-select';
import { MandateForm } from '@/components/mandates/mandate-form';
import { MandateSummary } from '@/components/mandates/mandate-summary';
import { canPay, type Price, useOfferedMandates } from '@/components/mandates/use-mandates';
import { OrderList } from '@/components/orders/order-list';
import { statusAt, useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Dialog } from '@/components/ui/dialog';
import { formatMoney } from '@/lib/base/money';
import type { MandateView, OrderView } from '@/lib/runtime/page-types';
import type { FlightQuote } from './operations';
import { namedIn, PassengerFields, type Passengers } from './passenger-fields';

function NewMandateDialog({ onIssued }: { onIssued(mandateId: string): void }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title="New mandate"
      description="Set what the agent may spend."
      trigger={<Button icon={Plus}>New mandate</Button>}
      open={open}
      onOpenChange={setOpen}
    >
      <MandateForm
        onIssued={({ id }) => {
          setOpen(false);
          onIssued(id);
        }}
      />
    </Dialog>
  );
}

/** One that can pay, and the page's own agent's before another's. Failing that, one that shows why it can't. */
function likeliest(mandates: MandateView[], price: Price, now: Date): MandateView | undefined {
  const own = mandates.filter(({ subject }) => subject === DEFAULT_SUBJECT);
  return (
    [...own, ...mandates].find((mandate) => canPay(mandate, price, now)) ??
    own.find((mandate) => statusAt(now, mandate) === 'active' && mandate.currency === price.currency)
  );
}

/**
 * The seller keeps a quote for the agent that found it, and for one purchase. So another agent's mandate needs a quote of
 * its own, as do a second purchase and a new try after a payment that came to nothing, whose quote is `failedId`.
 */
function useQuoteFor(
  mandate: MandateView | undefined,
  { offered, requote }: Pick<Props, 'offered' | 'requote'>,
  { isTaken, failedId }: { isTaken: boolean; failedId: string | undefined },
): { quote: FlightQuote; isLoading: boolean } {
  const tries = useOwned('GET /checkouts', mandate && { mandate_id: mandate.id });
  const failed =
    failedId ?? tries.data?.checkouts.find(({ status }) => status === 'declined' || status === 'cancelled')?.quote_id;
  const needsOwn = mandate !== undefined && (isTaken || failed !== undefined || mandate.subject !== DEFAULT_SUBJECT);
  const { data, isLoading } = useQuery({
    queryKey: ['quote for', mandate?.id, offered.id, isTaken, failed],
    gcTime: 0,
    queryFn: needsOwn ? async () => (await requote({ mandateId: mandate.id })) ?? offered : skipToken,
  });
  return { quote: data ?? offered, isLoading: isLoading || tries.isLoading };
}

interface Props {
  title: string;
  offered: FlightQuote;
  /** Gets a quote for the same flights under another credential. */
  requote(credential: Credential): Promise<FlightQuote | undefined>;
  passengers: Passengers;
  merchantId: string;
  /** Those that any agent placed for any of these flights, at any fare. */
  orders: OrderView[];
}

export function CheckoutCard({ title, offered, requote, passengers, merchantId, orders }: Props): ReactNode {
  const { isOwner } = useSandbox();
  const now = useNow();
  const { mandates, isLoading } = useOfferedMandates();
  const errand = useErrand('flight', { merchantId });
  const [chosen, setChosen] = useState<Credential>();
  const [wantsAnother, setWantsAnother] = useState(false);
  const [showsProblems, setShowsProblems] = useState(false);

  const terms = errand.terms as FlightPurchase | undefined;
  const tried = terms?.offeredId === offered.id ? terms : undefined;
  const bought = tried !== undefined && (tried.isRepeat || errand.ending?.done !== undefined);
  const usable = likeliest(mandates, { ...offered, merchant_id: merchantId }, now);
  const credential = tried?.credential ?? chosen ?? (usable ? { mandateId: usable.id } : 'page');
  const underMandate = typeof credential !== 'string';
  const mandate = underMandate ? mandates.find(({ id }) => id === credential.mandateId) : undefined;
  const failedId = errand.refusal?.code === 'payment_declined' ? tried?.quote.id : undefined;
  const fresh = useQuoteFor(mandate, { offered, requote }, { isTaken: wantsAnother, failedId });
  // What is being paid for, or has been, stays as it was sent.
  const sent = bought || errand.busy ? tried : undefined;
  const quote = sent?.quote ?? fresh.quote;
  const price = formatMoney(quote.total_minor, quote.currency);

  // On a narrow screen the card opens below the fold.
  const payButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    payButton.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  function choose(next: Credential): void {
    errand.forget();
    setChosen(next);
  }

  function pay(): void {
    setShowsProblems(true);
    if (sent) errand.run('buyFlight', { ...sent, isRepeat: true });
    else if (passengers.isSound)
      errand.run('buyFlight', { quote, credential, offeredId: offered.id, passengers: namedIn(passengers.drafts) });
  }

  // Once this card has paid, it stays, to show the checks and to let the call be sent again.
  const isWaiting = errand.busy || errand.unsettled !== undefined || orders.some(({ state }) => state === 'held');
  const hasTicket = !wantsAnother && orders.some(({ state }) => state !== 'held' && state !== 'reserved');
  if (!sent && (hasTicket || (isWaiting && !tried))) {
    return (
      <Card
        flush
        title={title}
        description={isWaiting ? 'A payment for a flight has yet to settle.' : 'You have a ticket for this flight.'}
        actions={!isWaiting && <Button onClick={() => setWantsAnother(true)}>Buy another ticket</Button>}
      >
        {isWaiting && (
          <div className="p-4">
            <ErrandView errand={errand} />
          </div>
        )}
        <OrderList orders={orders} />
      </Card>
    );
  }
  return (
    <Card title={title}>
      <CheckoutView errand={tried ? errand : unstarted(errand)}>
        <PassengerFields {...passengers} showsProblems={showsProblems && !sent} sent={sent} />
        <Breakdown quote={quote} />
        <OwnerOnly to="issue the mandate that a purchase needs">
          <CredentialSelect label="Pay with" value={credential} disabled={sent !== undefined} onChange={choose} />
        </OwnerOnly>
        {mandate && <MandateSummary mandate={mandate} />}
        {quote.id !== offered.id && (
          <p className="text-muted">
            A quote is good for one purchase by the agent that found it, so this flight was quoted again for “
            {mandate?.subject}”, at {price}.
          </p>
        )}
        <div className="flex flex-wrap gap-2">
          <Button
            ref={payButton}
            variant={underMandate && !bought ? 'primary' : 'secondary'}
            busy={errand.busy || isLoading || fresh.isLoading || (underMandate && !mandate)}
            disabled={!sent && isWaiting}
            onClick={pay}
          >
            {bought ? 'Send it again' : underMandate ? `Pay ${price}` : 'Try without a mandate'}
          </Button>
          {isOwner && !sent && <NewMandateDialog onIssued={(mandateId) => choose({ mandateId })} />}
        </div>
      </CheckoutView>
    </Card>
  );
}

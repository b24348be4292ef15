import { skipToken, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { useOwned } from '@/components/api/queries';
import type { Credential, Operation } from '@/components/api/use-operation';
import { Breakdown } from '@/components/checkout/breakdown';
import { CheckoutView } from '@/components/checkout/checkout-view';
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
import { Failure } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { MandateView, OrderView } from '@/lib/runtime/page-types';
import { type FlightQuote, orderFor, useFlightCheckout } from './operations';
import { namedIn, PassengerFields, type Passengers } from './passenger-fields';

const WAITING_CODES = ['payment_action_required', 'payment_processing'];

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

/** The seller keeps a quote for the agent that found it, so another agent's mandate needs a quote of its own, as a second purchase does. */
function useQuoteFor(
  mandate: MandateView | undefined,
  { offered, requote }: Pick<Props, 'offered' | 'requote'>,
  isTaken: boolean,
): { quote: FlightQuote; isLoading: boolean } {
  const needsOwn = mandate !== undefined && (isTaken || mandate.subject !== DEFAULT_SUBJECT);
  const { data, isLoading } = useQuery({
    queryKey: ['quote for', mandate?.id, offered.id, isTaken],
    gcTime: 0,
    queryFn: needsOwn ? async () => (await requote({ mandateId: mandate.id })) ?? offered : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return { quote: data ?? offered, isLoading };
}

/** Sends the call again once a payment that was waiting has ended, which can only fetch how it ended. */
function useOutcomeOfWaiting({ data, variables, isPending, mutate }: Operation<'create_checkout'>): void {
  const isWaiting = !isPending && WAITING_CODES.includes(data?.refusal?.code ?? '');
  const mandate_id = typeof variables?.credential === 'object' ? variables.credential.mandateId : undefined;
  const payments = useOwned('GET /checkouts', { mandate_id }, { enabled: isWaiting }).data?.checkouts;
  const status = payments?.find(({ quote_id }) => quote_id === variables?.input.quote_id)?.status;
  const told = data?.refusal?.code === 'payment_processing' ? 'processing' : 'requires_action';
  const hasMovedOn =
    isWaiting && status !== undefined && status !== told && !['pending', 'requires_action'].includes(status);
  useEffect(() => {
    if (hasMovedOn && variables) mutate(variables);
  }, [hasMovedOn, variables, mutate]);
}

interface Props {
  title: string;
  offered: FlightQuote;
  /** Gets a quote for the same flights under another credential. */
  requote(credential: Credential): Promise<FlightQuote | undefined>;
  passengers: Passengers;
  merchantId: string;
  /** Those that were placed for this flight, by any agent. */
  orders: OrderView[];
}

export function CheckoutCard({ title, offered, requote, passengers, merchantId, orders }: Props): ReactNode {
  const { isOwner } = useSandbox();
  const now = useNow();
  const { mandates, isLoading } = useOfferedMandates();
  const checkout = useFlightCheckout();
  const [chosen, setChosen] = useState<Credential>();
  useOutcomeOfWaiting(checkout);
  const [wantsAnother, setWantsAnother] = useState(false);

  const usable = likeliest(mandates, { ...offered, merchant_id: merchantId }, now);
  const credential = chosen ?? (usable ? { mandateId: usable.id } : 'page');
  const underMandate = typeof credential !== 'string';
  const mandate = underMandate ? mandates.find(({ id }) => id === credential.mandateId) : undefined;
  const { quote, isLoading: isQuoting } = useQuoteFor(mandate, { offered, requote }, wantsAnother);
  const price = formatMoney(quote.total_minor, quote.currency);
  const hasTried = !checkout.isIdle;
  const bought = checkout.data?.output !== undefined;

  // On a narrow screen the card opens below the fold.
  const payButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    payButton.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  function choose(next: Credential): void {
    checkout.reset();
    setChosen(next);
  }

  function pay(): void {
    // Keeping the mandate makes a second press a safe retry, even once it is spent.
    if (mandate) setChosen(credential);
    checkout.mutate({ input: { ...orderFor(quote), passengers: namedIn(passengers.drafts) }, credential });
  }

  // Once this card has paid, it stays, to show the checks and to let the call be sent again.
  if (orders.length > 0 && !wantsAnother && !hasTried) {
    return (
      <Card
        flush
        title={title}
        description="This flight has been bought."
        actions={<Button onClick={() => setWantsAnother(true)}>Buy it once more</Button>}
      >
        <OrderList orders={orders} />
      </Card>
    );
  }
  return (
    <Card title={title}>
      <CheckoutView exchange={checkout.data}>
        <PassengerFields {...passengers} disabled={bought || checkout.data?.refusal?.retryable === true} />
        <Breakdown quote={quote} />
        {isOwner ? (
          <CredentialSelect label="Pay with" value={credential} onChange={choose} />
        ) : (
          <OwnerPrompt to="issue the mandate that a purchase needs" />
        )}
        {mandate && <MandateSummary mandate={mandate} />}
        {quote !== offered && (
          <p className="text-muted">
            A quote is good for one purchase by the agent that found it, so this flight was quoted again for “
            {mandate?.subject}”, at {price}.
          </p>
        )}
        <div className="flex flex-wrap gap-2">
          <Button
            ref={payButton}
            variant={underMandate && !bought ? 'primary' : 'secondary'}
            busy={checkout.isPending || isLoading || isQuoting || (underMandate && !mandate)}
            onClick={pay}
          >
            {bought ? 'Send it again' : underMandate ? `Pay ${price}` : 'Try without a mandate'}
          </Button>
          {isOwner && <NewMandateDialog onIssued={(mandateId) => choose({ mandateId })} />}
        </div>
        <Failure title="No answer came. Trying again with the same mandate never pays twice." error={checkout.error} />
      </CheckoutView>
    </Card>
  );
}

import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import type { Credential } from '@/components/api/use-operation';
import { CheckoutView } from '@/components/checkout/checkout-view';
import { CredentialSelect } from '@/components/mandates/credential-select';
import { MandateForm } from '@/components/mandates/mandate-form';
import { MandateSummary } from '@/components/mandates/mandate-summary';
import { hasToken, useMandates } from '@/components/mandates/use-mandates';
import { statusAt, useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Dialog } from '@/components/ui/dialog';
import { Failure } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { FlightOption } from '@/lib/runtime/page-types';
import { orderFor, useFlightCheckout } from './operations';
import { BASIS_TITLES } from './option-list';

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

interface Props {
  option: FlightOption;
  /** Undefined until the person has chosen or paid. */
  chosen: Credential | undefined;
  onChoose(credential: Credential): void;
  onSold(): void;
}

export function CheckoutCard({ option, chosen, onChoose, onSold }: Props): ReactNode {
  const { isOwner } = useSandbox();
  const now = useNow();
  const { data, isLoading } = useMandates();
  const checkout = useFlightCheckout();
  const price = formatMoney(option.total_minor, option.currency);

  const mandates = data?.mandates.filter(hasToken) ?? [];
  const usable = mandates.find(
    (held) => statusAt(now, held) === 'active' && held.subject === DEFAULT_SUBJECT && held.currency === option.currency,
  );
  const credential = chosen ?? (usable ? { mandateId: usable.id } : 'page');
  const underMandate = typeof credential !== 'string';
  const mandate = underMandate ? mandates.find(({ id }) => id === credential.mandateId) : undefined;
  const bought = checkout.data?.output !== undefined;

  // On a narrow screen the card opens below the fold.
  const payButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    payButton.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  function choose(next: Credential): void {
    checkout.reset();
    onChoose(next);
  }

  function pay(): void {
    // Keeping the mandate makes a second press a safe retry, even once it is spent.
    if (mandate) onChoose(credential);
    checkout.mutate({ input: orderFor(option), credential }, { onSuccess: ({ output }) => output && onSold() });
  }

  return (
    <Card title={`Checkout: ${BASIS_TITLES[option.basis].toLowerCase()} option`}>
      <CheckoutView exchange={checkout.data}>
        {isOwner ? (
          <CredentialSelect label="Pay with" value={credential} onChange={choose} />
        ) : (
          <OwnerPrompt to="issue the mandate that a purchase needs" />
        )}
        {mandate && <MandateSummary mandate={mandate} />}
        {mandate && mandate.subject !== DEFAULT_SUBJECT && (
          <p className="text-warn">
            This page searched as “{DEFAULT_SUBJECT}”, and the seller keeps a quote for the agent that found it.
          </p>
        )}
        <div className="flex flex-wrap gap-2">
          <Button
            ref={payButton}
            variant={underMandate && !bought ? 'primary' : 'secondary'}
            busy={checkout.isPending || isLoading}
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

import { type ReactNode, useState } from 'react';
import { OperationOutcome, useFreshOutcome } from '@/components/api/operation-outcome';
import { useOperation } from '@/components/api/use-operation';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { TransactionLink } from '@/components/ledger/transaction-link';
import { Badge, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyButton } from '@/components/ui/copy-button';
import { formatInstant, plural, shortHash } from '@/components/ui/format';
import { Step } from '@/components/ui/step';
import type { DealState, DealView } from '@/lib/runtime/page-types';
import { Delivered } from './delivered';
import { DeliveryForm } from './delivery-form';
import { Verdict } from './verdict';

const TONES: Record<DealState, Tone> = {
  AWAITING_ACCEPTANCE: 'warn',
  ACCEPTED: 'accent',
  DECLINED: 'bad',
  DELIVERED: 'accent',
  PASS: 'good',
  FAIL: 'bad',
};

function Acknowledgement({ deal: { dealId, ack, state } }: { deal: DealView }): ReactNode {
  // A deal's id is all the authority that its operations need.
  const acking = useOperation('deals', 'acknowledge_deal', 'anonymous');
  const answer = (accepted: boolean): void => acking.mutate({ dealId, party: 'provider', accepted });
  return (
    <>
      <p className="text-muted">
        {ack
          ? `The provider ${ack.accepted ? 'accepted' : 'declined'} on ${formatInstant(ack.acknowledgedAt)}.`
          : 'As the provider, accept or decline the criteria.'}{' '}
        This step is outside the ADP v0.1.1 core.
      </p>
      {!ack && (
        <div className="flex gap-2">
          <Button variant="primary" busy={acking.isPending} onClick={() => answer(true)}>
            Accept
          </Button>
          <Button disabled={acking.isPending} onClick={() => answer(false)}>
            Decline
          </Button>
        </div>
      )}
      <OperationOutcome operation={useFreshOutcome(acking, state)} />
    </>
  );
}

function Steps({ deal }: { deal: DealView }): ReactNode {
  const { dealId, state, acceptanceSpec, ack, delivery, correlationId } = deal;
  const { requiredItemCount, minSourceCount, outputLanguage } = acceptanceSpec.criteria;
  const delivering = useOperation('deals', 'submit_delivery', 'anonymous');
  const [verifying, setVerifying] = useState(false);
  const verified = state === 'PASS' || state === 'FAIL';
  return (
    <ol>
      <Step number={1} title="Criteria" done>
        <p className="text-muted">
          <span className="text-ink">
            Exactly {plural(requiredItemCount, 'item')} in <code>{outputLanguage}</code>
            {minSourceCount > 0 && `, with at least ${plural(minSourceCount, 'distinct source')}`}.
          </span>{' '}
          Signed, with the hash <code>{shortHash(acceptanceSpec.acceptanceSpecHash)}</code>.{' '}
          <TransactionLink correlationId={correlationId}>See the ledger</TransactionLink>.
        </p>
      </Step>
      <Step
        number={2}
        title={
          <>
            Acknowledgement <Badge tone="warn">Experimental</Badge>
          </>
        }
        done={ack !== undefined}
      >
        <Acknowledgement deal={deal} />
      </Step>
      <Step number={3} title="Delivery" done={delivery !== undefined}>
        {delivery && <Delivered delivery={delivery} />}
        {state === 'DECLINED' && <p className="text-muted">A declined deal takes no delivery.</p>}
        {!delivery && state !== 'DECLINED' && <DeliveryForm deal={deal} delivering={delivering} />}
        <OperationOutcome operation={useFreshOutcome(delivering, state)} />
      </Step>
      <Step number={4} title="Verification" done={verified}>
        {verified || verifying ? (
          <Verdict dealId={dealId} />
        ) : delivery ? (
          <Button variant="primary" onClick={() => setVerifying(true)}>
            Verify
          </Button>
        ) : (
          <p className="text-muted">Five checks run on a delivery. Sources are counted, never fetched.</p>
        )}
      </Step>
    </ol>
  );
}

export function Deal({ dealId }: { dealId: string }): ReactNode {
  const reading = useReading('deals', 'get_deal', { dealId }, { live: true, credential: 'anonymous' });
  const state = reading.data?.output?.state;
  const actions = state && (
    <>
      <Badge mono tone={TONES[state]}>
        {state}
      </Badge>
      <CopyButton text={dealId}>Copy id</CopyButton>
    </>
  );
  return (
    <Card title="Deal" actions={actions}>
      <ReadingView reading={reading} what="the deal">
        {(deal) => <Steps deal={deal} />}
      </ReadingView>
    </Card>
  );
}

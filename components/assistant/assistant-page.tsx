'use client';

import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { QueryView } from '@/components/ui/states';
import type { AssistantOffer } from '@/lib/runtime/page-types';
import { Chat } from './chat';
import { MCP_PATH } from './use-conversation';
import { forgetConversation } from './use-kept-entries';

function whyScripted({ model, withheld }: AssistantOffer): string {
  if (model) return '';
  return withheld ? 'The operator has not opened their model to guests.' : 'The operator can connect a model instead.';
}

function Assistant({ offer }: { offer: AssistantOffer }): ReactNode {
  const [preferScript, setPreferScript] = useState(false);
  const [restarts, setRestarts] = useState(0);
  const { sandbox } = useSandbox();
  function restart(): void {
    forgetConversation(sandbox.id);
    setRestarts(restarts + 1);
  }
  const driver = offer.model && !preferScript ? 'model' : 'script';
  const description =
    driver === 'model' ? (
      <>
        <Badge tone="accent">Model</Badge> <code>{offer.model}</code> chooses the calls, and is sent this conversation.
      </>
    ) : (
      <>
        <Badge>Scripted agent</Badge> It has no language model, so your words fill in a card for you to confirm.{' '}
        {whyScripted(offer)}
      </>
    );
  const actions = (
    <>
      {offer.model && (
        <Button
          small
          onClick={() => {
            restart();
            setPreferScript(!preferScript);
          }}
        >
          {preferScript ? 'Use the model' : 'Use the script'}
        </Button>
      )}
      <Button small icon={RotateCcw} onClick={restart}>
        Start again
      </Button>
    </>
  );
  return (
    <Card flush title="Conversation" description={description} actions={actions}>
      <Chat key={`${driver} ${restarts}`} driver={driver} />
    </Card>
  );
}

export function AssistantPage(): ReactNode {
  const query = useOwned('GET /assistant', {});
  return (
    <Page
      title="Assistant"
      lead={
        <>
          Ask in your own words, and watch an agent call <code>{MCP_PATH.split('?')[0]}</code>. It holds only an agent
          token, so it can neither pay nor change a booking until you approve.
        </>
      }
    >
      <div className="max-w-4xl">
        <OwnerOnly to="talk to its assistant">
          <QueryView query={query} what="the assistant">
            {(offer) => <Assistant offer={offer} />}
          </QueryView>
        </OwnerOnly>
      </div>
    </Page>
  );
}

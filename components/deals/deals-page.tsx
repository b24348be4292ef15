'use client';

import { Handshake } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Card, PANEL } from '@/components/ui/card';
import { Form, TextField } from '@/components/ui/field';
import { Page } from '@/components/ui/page';
import { Empty } from '@/components/ui/states';
import { CriteriaForm } from './criteria-form';
import { Deal } from './deal';

const show = (deal: string): void => window.history.pushState(null, '', `?${new URLSearchParams({ deal })}`);

function OpenDeal(): ReactNode {
  const [id, setId] = useState('');
  return (
    <Card title="Open a deal" description="Read what another agent delivered.">
      <Form className="flex items-end gap-2" onSubmit={() => show(id.trim())}>
        <TextField label="Existing deal's id" placeholder="deal_…" className="flex-1" value={id} onChange={setId} />
        <Button type="submit" disabled={!id.trim()}>
          Open
        </Button>
      </Form>
    </Card>
  );
}

export function DealsPage(): ReactNode {
  const dealId = useSearchParams().get('deal');
  return (
    <Page
      title="Deals"
      lead="Two agents agree on checkable criteria, one delivers, and the sandbox verifies and signs the result. Here you play both. No sign-in is needed: whoever knows a deal's id can act on it."
    >
      <div className="grid items-start gap-5 md:grid-cols-[19rem_minmax(0,1fr)]">
        <div className="min-w-0 space-y-5">
          <CriteriaForm onCreated={show} />
          <OpenDeal />
        </div>
        {dealId ? (
          <Deal key={dealId} dealId={dealId} />
        ) : (
          <div className={PANEL}>
            <Empty icon={Handshake} title="No deal is open">
              Create one, accept it as the provider, then deliver well or badly and read the checks.
            </Empty>
          </div>
        )}
      </div>
    </Page>
  );
}

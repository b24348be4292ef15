import { useMutation } from '@tanstack/react-query';
import { SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { useLive } from '@/components/api/queries';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { type Credential, usePost } from '@/components/api/use-operation';
import { CredentialSelect } from '@/components/mandates/credential-select';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form } from '@/components/ui/form';
import { Empty, Failure, Loading, QueryView } from '@/components/ui/states';
import type { AgentListing, OperationListing } from '@/lib/runtime/page-types';
import { type Draft, draftOf, inputOf, type Schema } from './draft';
import { OperationSelect } from './operation-select';
import { SchemaFields } from './schema-fields';

function OperationForm({ operation, credential }: { operation: OperationListing; credential: Credential }): ReactNode {
  const schema: Schema = operation.input_schema;
  const [draft = draftOf(schema, operation.example), setDraft] = useState<Draft>();
  const post = usePost();
  const call = useMutation({ mutationFn: () => post(operation.path, inputOf(schema, draft), credential) });
  return (
    <div className="grid gap-6 p-4 xl:grid-cols-2">
      <Form aria-label={operation.title} className="min-w-0 space-y-4" onSubmit={() => call.mutate()}>
        <p className="text-muted">{operation.description}</p>
        <SchemaFields schema={schema} draft={draft} onChange={setDraft} />
        <Button type="submit" variant="primary" busy={call.isPending}>
          Send
        </Button>
      </Form>
      <div className="min-w-0 space-y-3">
        {call.isIdle && (
          <div className="grid h-full items-center rounded-md border border-dashed">
            <Empty icon={SquareTerminal} title="Nothing sent yet">
              The answer appears here, with its request and a curl to copy.
            </Empty>
          </div>
        )}
        {call.isPending && <Loading what="the answer" />}
        <Failure title="The call failed" error={call.error} />
        <RefusalNotice refusal={call.data?.refusal} />
        {call.data && <ExchangeView open exchange={call.data} />}
      </div>
    </div>
  );
}

function OperationPicker({ agents }: { agents: AgentListing[] }): ReactNode {
  const { isOwner } = useSandbox();
  const [path, setPath] = useState<string>();
  const [credential, setCredential] = useState<Credential>('page');
  const operations = agents.flatMap((agent) => agent.operations);
  const operation = operations.find((listed) => listed.path === path) ?? operations[0];
  const agent = agents.find((listed) => operation && listed.operations.includes(operation));
  if (!agent || !operation) {
    return (
      <Empty icon={SquareTerminal} title="No operations">
        This server lists no agents.
      </Empty>
    );
  }
  return (
    <>
      <div className="grid gap-x-6 gap-y-3 border-b p-4 sm:grid-cols-2">
        <OperationSelect agents={agents} agent={agent} operation={operation} onChange={setPath} />
        {isOwner ? (
          <CredentialSelect label="Call with" value={credential} onChange={setCredential} />
        ) : (
          <p className="self-end py-2 text-muted">Your calls carry no credential.</p>
        )}
      </div>
      <OperationForm key={operation.path} operation={operation} credential={credential} />
    </>
  );
}

export function Console(): ReactNode {
  // The examples' dates follow the sandbox's clock, which the owner can move.
  const query = useLive('/api/agents');
  return (
    <Card flush title="Try an operation" description="Each form is built from the schema that agents are given.">
      <QueryView query={query} what="the operations">
        {({ agents }) => <OperationPicker agents={agents} />}
      </QueryView>
    </Card>
  );
}

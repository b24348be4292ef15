import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { SquareTerminal } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import type { Path } from '@/components/api/http';
import { useLive } from '@/components/api/queries';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { type Credential, usePost } from '@/components/api/use-operation';
import { CredentialSelect } from '@/components/mandates/credential-select';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyButton } from '@/components/ui/copy-button';
import { Form } from '@/components/ui/field';
import { Empty, Failure, Loading, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import { isRecord } from '@/lib/base/json';
import type { AgentListing, OperationListing } from '@/lib/runtime/page-types';
import { type Draft, draftOf, inputOf, type Schema } from './draft';
import { OperationSelect } from './operation-select';
import { isCredentialName, SchemaFields } from './schema-fields';

/** The screen masks these, and the next call needs them whole. */
function Credentials({ output }: { output: unknown }): ReactNode {
  const found = Object.entries(isRecord(output) ? output : {}).filter(([name]) => isCredentialName(name));
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {found.map(([name, value]) => (
        <CopyButton key={name} text={String(value)}>
          Copy {name === 'token' ? 'consent token' : name}
        </CopyButton>
      ))}
    </div>
  );
}

function OperationForm({ operation, credential }: { operation: OperationListing; credential: Credential }): ReactNode {
  const schema: Schema = operation.input_schema;
  const [draft = draftOf(schema, operation.example), setDraft] = useState<Draft>();
  const post = usePost();
  const sending = useMutation({ mutationFn: (path: Path) => post(path, inputOf(schema, draft), credential) });
  // An answer from one venue is not shown under another.
  const call = sending.variables === operation.path ? sending : undefined;

  // A long form, or a narrow screen, puts the answer out of sight.
  const answer = useRef<HTMLDivElement>(null);
  const ending = call?.data ?? call?.error;
  useEffect(() => {
    if (ending) answer.current?.scrollIntoView({ block: 'nearest' });
  }, [ending]);

  return (
    <div className="grid gap-6 p-4 xl:grid-cols-2">
      <Form aria-label={operation.title} className="min-w-0 space-y-4" onSubmit={() => sending.mutate(operation.path)}>
        <p className="text-muted">{operation.description}</p>
        <SchemaFields schema={schema} draft={draft} onChange={setDraft} />
        <Button type="submit" variant="primary" busy={sending.isPending}>
          Send
        </Button>
      </Form>
      <div ref={answer} className={clsx('min-w-0 space-y-3', call && 'self-start')}>
        {!call && (
          <div className="grid h-full items-center rounded-md border border-dashed">
            <Empty icon={SquareTerminal} title="Nothing sent yet">
              The answer appears here, with its request and a curl to copy.
            </Empty>
          </div>
        )}
        {call?.isPending && <Loading what="the answer" />}
        <Failure title="The call failed" error={call?.error ?? null} />
        <RefusalNotice open refusal={call?.data?.refusal} />
        <Credentials output={call?.data?.output} />
        {call?.data && <ExchangeView open exchange={call.data} />}
      </div>
    </div>
  );
}

function OperationPicker({ agents }: { agents: AgentListing[] }): ReactNode {
  const { isOwner } = useSandbox();
  const address = useAddress();
  const [credential, setCredential] = useState<Credential>('page');
  const operations = agents.flatMap((agent) => agent.operations);
  const operation = operations.find((listed) => listed.path === address.get('operation')) ?? operations[0];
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
        <OperationSelect
          agents={agents}
          agent={agent}
          operation={operation}
          onChange={(path) => address.amend({ operation: path })}
        />
        {isOwner ? (
          <CredentialSelect label="Call with" value={credential} onChange={setCredential} />
        ) : (
          <p className="self-end py-2 text-muted">Your calls carry no credential.</p>
        )}
      </div>
      {/* Venues share their operations, so what was typed stays when only the venue changes. */}
      <OperationForm key={operation.name} operation={operation} credential={credential} />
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

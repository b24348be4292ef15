import { type ReactNode, useState } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { IssuedNotice } from '@/components/mandates/issued-notice';
import { MandateForm } from '@/components/mandates/mandate-form';
import { SubjectField, subjectOf } from '@/components/mandates/subject-field';
import { notIssued, useIssue } from '@/components/mandates/use-issue';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form } from '@/components/ui/form';
import { Failure } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import type { IssuedToken } from '@/lib/runtime/page-types';

interface Props {
  issued: IssuedToken | undefined;
  onIssued(issued: IssuedToken): void;
}

function TokenForm({ onIssued }: Pick<Props, 'onIssued'>): ReactNode {
  const [subject, setSubject] = useState(DEFAULT_SUBJECT);
  const issuing = useIssue('POST /tokens');
  return (
    <Form
      className="grid gap-3"
      onSubmit={() => issuing.mutate({ subject: subjectOf(subject) }, { onSuccess: (issued) => onIssued(issued) })}
    >
      <p className="text-muted">It says which agent is calling and lifts the limit on searches. It cannot buy.</p>
      <SubjectField value={subject} onChange={setSubject} />
      <Failure title={notIssued('token', issuing.error)} error={issuing.error} />
      <Button type="submit" variant="primary" busy={issuing.isPending}>
        Issue token
      </Button>
    </Form>
  );
}

export function GetToken({ issued, onIssued }: Props): ReactNode {
  return (
    <Card title="1. Get a token" description="The agent sends it as its bearer.">
      <OwnerOnly to="issue tokens">
        {' '}
        <Tabs
          label="Kinds of token"
          tabs={[
            { title: 'No spending power', content: <TokenForm onIssued={onIssued} /> },
            { title: 'With a mandate', content: <MandateForm onIssued={onIssued} /> },
          ]}
        />
      </OwnerOnly>
      {issued && <IssuedNotice issued={issued} />}
    </Card>
  );
}

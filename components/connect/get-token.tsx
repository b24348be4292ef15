import { type ReactNode, useState } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { IssueForm, useIssue } from '@/components/mandates/issue-form';
import { IssuedNotice } from '@/components/mandates/issued-notice';
import { MandateForm } from '@/components/mandates/mandate-form';
import { SubjectField, subjectOf } from '@/components/mandates/subject-field';
import { Card } from '@/components/ui/card';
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
    <IssueForm
      what="token"
      issuing={issuing}
      className="grid gap-3"
      onSubmit={() => issuing.mutate({ subject: subjectOf(subject) }, { onSuccess: (issued) => onIssued(issued) })}
    >
      <p className="text-muted">It says which agent is calling and lifts the limit on searches. It cannot buy.</p>
      <SubjectField value={subject} onChange={setSubject} />
    </IssueForm>
  );
}

export function GetToken({ issued, onIssued }: Props): ReactNode {
  return (
    <Card title="1. Get a token" description="The agent sends it as its bearer.">
      <OwnerOnly to="issue tokens">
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

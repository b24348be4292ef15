import { type ReactNode, useState } from 'react';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { IssueForm, useIssue } from './issue-form';
import { SubjectField, subjectOf } from './subject-field';
import { BUDGET_GRID, useBudgetFields } from './use-budget-fields';
import type { IssuedMandate } from './use-mandates';

export function MandateForm({ onIssued }: { onIssued(mandate: IssuedMandate): void }): ReactNode {
  const [subject, setSubject] = useState(DEFAULT_SUBJECT);
  const budget = useBudgetFields();
  const issuing = useIssue('POST /mandates');

  function issue(): void {
    const terms = budget.read();
    if (terms)
      issuing.mutate(
        { ...terms, subject: subjectOf(subject) },
        { onSuccess: (mandate) => onIssued({ ...mandate, terms }) },
      );
  }

  return (
    <IssueForm what="mandate" issuing={issuing} className={BUDGET_GRID} onSubmit={issue}>
      {budget.fields}
      <SubjectField className="col-span-2" value={subject} onChange={setSubject} />
    </IssueForm>
  );
}

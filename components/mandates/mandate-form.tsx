import { type ReactNode, useState } from 'react';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Failure } from '@/components/ui/states';
import { SubjectField, subjectOf } from './subject-field';
import { BUDGET_GRID, useBudgetFields } from './use-budget-fields';
import { notIssued, useIssue } from './use-issue';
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
    <Form className={BUDGET_GRID} onSubmit={issue}>
      {budget.fields}
      <SubjectField className="col-span-2" value={subject} onChange={setSubject} />
      <div className="col-span-2 grid gap-3">
        <Failure title={notIssued('mandate', issuing.error)} error={issuing.error} />
        <Button type="submit" variant="primary" busy={issuing.isPending}>
          Issue mandate
        </Button>
      </div>
    </Form>
  );
}

import type { UseMutationResult } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { NoAnswer } from '@/components/api/http';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Failure } from '@/components/ui/states';

interface Props extends ComponentProps<typeof Form> {
  what: 'token' | 'mandate' | 'open mandate';
  issuing: Pick<UseMutationResult, 'error' | 'isPending'>;
}

export function IssueForm({ what, issuing: { error, isPending }, children, ...form }: Props): ReactNode {
  const notIssued =
    error instanceof NoAnswer
      ? `It is not known whether the ${what} was issued. Asking again for the same one issues no second`
      : `The ${what} was not issued`;
  return (
    <Form {...form}>
      {children}
      <div className="col-span-full grid gap-3">
        <Failure title={notIssued} error={error} />
        <Button type="submit" variant="primary" busy={isPending}>
          Issue {what}
        </Button>
      </div>
    </Form>
  );
}

import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { NoAnswer } from '@/components/api/http';
import { useControl } from '@/components/api/queries';
import { keepInTab, keptInTab } from '@/components/api/tab-storage';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/field';
import { Failure } from '@/components/ui/states';
import type { ControlArguments, ControlInput, ControlOutput } from '@/lib/runtime/page-types';

const STORE = 'issuing';
const MAX_RETRIES = 2;

/** Also in memory, since a browser may withhold the storage. */
let unanswered: string | undefined;

/** Issues a credential once. Until an answer has come, each try has the same key, even after a reload. */
export function useIssue<Route extends 'POST /tokens' | 'POST /mandates' | 'POST /open-mandates'>(
  route: Route,
): UseMutationResult<ControlOutput<Route>, Error, ControlInput<Route>> {
  const control = useControl();
  return useMutation({
    async mutationFn(terms) {
      unanswered ??= (keptInTab(STORE) as string | undefined) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
      keepInTab(STORE, unanswered);
      const issued = await control(
        route,
        ...([{ ...terms, idempotency_key: unanswered }] as ControlArguments<Route, [AbortSignal?]>),
      );
      unanswered = undefined;
      keepInTab(STORE, undefined);
      return issued;
    },
    retry: (failures, error) => error instanceof NoAnswer && failures < MAX_RETRIES,
  });
}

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
